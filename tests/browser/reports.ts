import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright-core";
import { onPage, phone } from "./fixture";
import { shell, source } from "./support";

const day = "flightgen --gate-count 40 --flights 150";
/** The command that writes each kind of report to report.html, and words from its end and from a colour key. */
const reports = {
  gatesim: {
    command: `${day} | gatesim -q --schedule - --replications 3 --format html -o report.html`,
    words: ["Each gate", "departure"],
  },
  gateopt: {
    command: `${day} | gateopt -q --schedule - --steps 20000 --replications 3 --html report.html`,
    words: ["departure"],
  },
  evacsim: {
    command: `evacsim -q '${source}/tests/samples/town' --gisini '${source}/tests/samples/town/gisini.txt' --format html -o report.html`,
    words: ["Assum"],
  },
};

/** Two days of a dated board, whose first passengers come on the evening before. */
const board = `awk 'BEGIN { print "flight,type,time,gate,from,to"
  for (n = 0; n < 160; n++) printf "X%d,departure,2025-07-%d %d:%02d,%d,SFO,P%d\\n", n, 28 + n % 2, n % 23, n % 60, 1 + n % 3, n }' > board.csv`;

/** Whether any two of these labels touch. */
async function collide(labels: Locator): Promise<boolean> {
  return labels.evaluateAll((all) => {
    const boxes = all.map((label) => label.getBoundingClientRect()).filter((box) => box.width > 0);
    return boxes.some((a, index) =>
      boxes.slice(index + 1).some((b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 5),
    );
  });
}

function airportTests(): void {
  onPage(
    "the page of queues has clock times with their days, whole servers, and a Gantt axis that prints",
    async (page) => {
      shell(`${board}; printf 'checkpoint,stage,servers,service\\nlane,security,2,20\\n' > lanes.csv
        gatesim -q --schedule board.csv --checkpoints lanes.csv --format html -o queues.html`);
      await page.goto(pathToFileURL("queues.html").href);
      assert.equal(await page.title(), "Queues and gates: SFO, 28 to 29 July 2025");
      assert.match(await page.locator("h1 + p").innerText(), /passengers queue for [\d.]+ min/);
      const labels = page.locator('svg[aria-label^="Open servers"] text');
      const texts = (await labels.allTextContents()).join("|");
      assert.match(texts, /0:00\|28 Jul.*0:00\|29 Jul.*\|0\|1\|2\|/);
      assert.doesNotMatch(texts + (await page.locator(".roster").innerText()), /-\d|\d\.\d|(2[4-9]|[3-9]\d):/);
      assert.equal(await collide(labels), false);
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize({ width: 703, height: 1000 });
      assert.equal(await collide(page.locator(".lanes thead span")), false);
    },
    phone,
  );

  onPage(
    "a plan's page shows all of 50 changes, with their gains in view on a phone",
    async (page) => {
      shell(`${board}; gateopt -q --schedule board.csv --gate-count 20 --keep none --max-changes 50 --steps 20000 \\
        --replications 2 --html plan.html -o plan.csv`);
      await page.goto(pathToFileURL("plan.html").href);
      assert.equal(await page.title(), "New gate plan: SFO, 28 to 29 July 2025");
      const changes = Number(/^With (\d+) changes/.exec(await page.locator("h1 + p").innerText())?.[1]);
      const list = page.locator("h2:text-is('Changes') + p + .wide");
      assert.ok(changes > 30);
      assert.equal(await list.locator("tbody tr").count(), changes);
      assert.ok(await list.evaluate((box) => box.scrollHeight <= box.clientHeight));
      const gain = (await list.locator("th", { hasText: "saved" }).first().boundingBox()) ?? assert.fail();
      assert.ok(gain.x + gain.width <= 320);
    },
    phone,
  );
}

function townTests(): void {
  onPage(
    "a town's map has names that can be read on a phone, and its ranked columns are in view",
    async (page) => {
      shell(`cp -r '${source}/tests/samples/town' named; chmod -R u+w named
        evacsim -q named --gisini named/gisini.txt --format roads |
          awk -F, '{ print $1 "," (NR == 1 ? "name" : "Street " NR % 9) }' > names.csv
        mv names.csv named/roads.csv; evacsim -q named --gisini named/gisini.txt --format html -o town.html`);
      await page.goto(pathToFileURL("town.html").href);
      for (const width of [320, 600, 1100]) {
        await page.setViewportSize({ width, height: 640 });
        const labels = page.locator(".town text:visible");
        assert.match((await labels.allTextContents()).join(), /Street \d/);
        assert.equal(await collide(labels), false);
        const sizes = await labels.evaluateAll((all: SVGTextElement[]) =>
          all.map((text) => {
            const { a, b } = text.getScreenCTM() ?? new DOMMatrix();
            return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
          }),
        );
        assert.ok(Math.min(...sizes) >= 11, `${Math.min(...sizes)} px at ${width}`);
        for (const heading of ["Waiting, min", "Turned away"]) {
          const column = (await page.locator("th", { hasText: heading }).boundingBox()) ?? assert.fail();
          assert.ok(column.x + column.width <= width);
        }
      }
    },
    phone,
  );
}

export function reportTests(): void {
  airportTests();
  townTests();
  for (const [tool, { command, words }] of Object.entries(reports)) {
    onPage(
      `${tool}'s report reads on a phone, and prints whole on A4`,
      async (page) => {
        shell(command);
        await page.goto(pathToFileURL("report.html").href);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

        for (const chart of await page.locator(".wide:has(.lanes)").all()) {
          await chart.scrollIntoViewIfNeeded();
          const bar = chart.locator("tbody tr:last-child i[title]").last();
          await bar.tap();
          const shown = await bar.evaluate((element) => getComputedStyle(element, "::after").content);
          assert.match(shown, /\d:\d\d/);
          const [frame, name, times] = await Promise.all(
            [chart, chart.locator("tbody th").last(), chart.locator("thead th").last()].map(
              async (part) => (await part.boundingBox()) ?? assert.fail(),
            ),
          );
          assert.ok(await chart.evaluate((element) => element.scrollLeft > 0 && element.scrollTop > 0));
          assert.ok(
            Math.abs((name?.x ?? NaN) - (frame?.x ?? NaN)) < 1 && Math.abs((times?.y ?? NaN) - (frame?.y ?? NaN)) < 1,
          );
        }

        // A4 less its margins is 703 px wide.
        await page.emulateMedia({ media: "print" });
        await page.setViewportSize({ width: 703, height: 1000 });
        const cut = await page
          .locator("body *:not(svg *, .lanes i *)")
          .evaluateAll((parts) => parts.filter((part) => part.getBoundingClientRect().right > 704).length);
        assert.equal(cut, 0);
        const keys = await page
          .locator(".key i")
          .evaluateAll((swatches) =>
            swatches.map((swatch) => getComputedStyle(swatch).getPropertyValue("print-color-adjust")),
          );
        assert.deepEqual([...new Set(keys)], ["exact"]);
        await page.pdf({ path: "report.pdf", preferCSSPageSize: true });
        const printed = shell("pdfinfo report.pdf; pdftotext report.pdf -");
        for (const word of ["(A4)", ...words, ...(await page.locator("h2").allInnerTexts())]) {
          assert.ok(printed.includes(word), word);
        }
      },
      phone,
    );
  }
}
