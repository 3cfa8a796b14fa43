import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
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

export function reportTests(): void {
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
