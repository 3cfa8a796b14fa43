import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { eventually, launchChromium, shell, type Simview, startSimview } from "./support";
import { clock, drop, ink, labelled, recordLabels, seek, settle, showsTime } from "./viewer";

const markup = "<img onerror=x() src=y>";

// EZ2 wants gate 2 from 8:15, but AB1 holds it until 8:30.
const schedule = `flight,type,time,gate,passengers,from,to
AB1,departure,8:30,2,40,Luton,Riga
EZ2,departure,8:45,2,40,Luton,Oslo
KL3,arrival,8:05,1,40,Porto,Luton
${markup},departure,8:35,4,10,Luton,Rome
`;
const pipeline = "gatesim terminal.field --schedule schedule.csv --format frames";

/** A hall of 100 m by 20 m at half a metre a pixel, and one line for each frame. */
function recordingOf(kind: string, frames: object[]): string {
  const layout = {
    "metres-per-pixel": 0.5,
    contour: [
      [0, 0],
      [200, 0],
      [200, 40],
      [0, 40],
    ],
  };
  return [{ "format-version": 1, kind, layout }, ...frames].map((line) => JSON.stringify(line)).join("\n");
}

const rows = (page: Page) => page.locator("tbody .name").allInnerTexts();
const lists = (page: Page, names: string[]) => eventually(async () => assert.deepEqual(await rows(page), names));
const details = (page: Page) => page.getByRole("region", { name: "Details" });
const near = (actual: number, expected: number, within: number) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);

void describe("the page", () => {
  const folder = mkdtempSync(join(tmpdir(), "simview-"));
  let browser: Browser;
  let airport: Simview;

  before(async () => {
    process.chdir(folder);
    writeFileSync("schedule.csv", schedule);
    const layout = shell("layoutgen --generate linear --gate-count 4");
    writeFileSync("layout.json", layout.replace('"shop"', JSON.stringify(markup)));
    shell("pathfield layout.json -o terminal.field; simview --save-page page");
    [browser, airport] = await Promise.all([launchChromium(), startSimview(`<(${pipeline} | tee day.frames)`)]);
  });

  after(async () => {
    await Promise.all([browser.close(), airport.stop()]);
    rmSync(folder, { recursive: true });
  });

  /** A test on a fresh page, which fails if the page throws. */
  function onPage(name: string, body: (page: Page) => Promise<void>, options: BrowserContextOptions = {}): void {
    void it(name, async () => {
      const page = await browser.newPage({
        viewport: { width: 1100, height: 640 },
        reducedMotion: "reduce",
        ...options,
      });
      const errors: Error[] = [];
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => errors.push(error));
      await page.addInitScript(recordLabels);
      try {
        await body(page);
        assert.deepEqual(errors, []);
      } finally {
        await page.close();
      }
    });
  }

  /** A test on the airport, paused at 8:20. */
  function atAirport(name: string, body: (page: Page) => Promise<void>, options?: BrowserContextOptions): void {
    const prepared = async (page: Page) => {
      await page.goto(airport.url);
      await settle(page);
      await seek(page, "08:20:00");
      await labelled(page, "AB1");
      await body(page);
    };
    onPage(name, prepared, options);
  }

  atAirport("switches each layer off and on", async (page) => {
    await page.getByRole("tab", { name: "Layers" }).click();
    const layers = { restaurant: "scenery", lines: "scenery", planes: "overlay", Passengers: "people" };
    for (const [name, canvas] of Object.entries(layers)) {
      const shown = await ink(page, canvas);
      await page.getByRole("checkbox", { name }).uncheck();
      assert.notEqual((await ink(page, canvas)).hash, shown.hash, name);
      await page.getByRole("checkbox", { name }).check();
      assert.equal((await ink(page, canvas)).hash, shown.hash, name);
    }
  });

  atAirport("moves passengers while it plays, and seeks back and forth", async (page) => {
    const paused = await ink(page, "people");
    assert.ok(paused.count > 0);
    await page.getByLabel("Play", { exact: true }).click();
    await eventually(async () => assert.ok((await clock(page)) > "08:20:30"));
    await page.getByLabel("Pause").click();
    assert.notEqual((await ink(page, "people")).hash, paused.hash);

    await seek(page, "08:50:00");
    await labelled(page, "EZ2");
    await seek(page, "08:20:00");
    await eventually(async () => assert.equal((await ink(page, "people")).hash, paused.hash));
    await page.getByLabel("Back to the start").click();
    const first = JSON.parse(readFileSync("day.frames", "utf8").split("\n")[1] ?? "") as { timestamp: string };
    await showsTime(page, first.timestamp.slice(11));
  });

  atAirport("shows a delayed flight as Delayed, and searches and sorts the timetable", async (page) => {
    assert.match(await page.getByRole("row", { name: "EZ2" }).innerText(), /08:45.*to Oslo.*Delayed/s);
    assert.match(await page.getByRole("row", { name: "KL3" }).innerText(), /08:05.*from Porto.*On Time/s);
    await lists(page, ["KL3", "AB1", markup, "EZ2"]);
    await page.getByRole("button", { name: "Gate", exact: true }).click();
    await lists(page, ["KL3", "AB1", "EZ2", markup]);
    await page.getByRole("button", { name: "Gate", exact: true }).click();
    await lists(page, [markup, "AB1", "EZ2", "KL3"]);
    await page.getByLabel("Search flights").fill("oslo delayed");
    await lists(page, ["EZ2"]);
  });

  atAirport("finds a flight's plane, with the flight above it and the gate below", async (page) => {
    await page.getByRole("row", { name: "AB1" }).click();
    assert.match(await details(page).innerText(), /AB1.*to Riga.*Gate\s+2/s);
    const map = (await page.getByRole("img", { name: "Map" }).boundingBox()) ?? assert.fail();
    const [flight, gate] = await eventually(async () => {
      const labels = [await labelled(page, "AB1"), await labelled(page, "Gate 2")] as const;
      near(labels[0].x, map.width / 2, 1);
      near(labels[1].x, map.width / 2, 1);
      return labels;
    });
    assert.ok(flight.y < map.height / 2 && map.height / 2 < gate.y);

    await page.getByLabel("Close details").click();
    await page.mouse.click(map.x + flight.x, map.y + (flight.y + gate.y) / 2);
    assert.match(await details(page).innerText(), /Gate 2.*Occupied.*AB1.*Next\s+EZ2/s);
  });

  onPage("labels every plane where they stand wing to wing", async (page) => {
    const layout: unknown = JSON.parse(shell("layoutgen --generate pier --gate-count 16"));
    const ids = Array.from({ length: 16 }, (_, i) => String(i + 1));
    const frame = { passengers: [], gates: ids.map((gateId) => ({ gateId, flightId: `W${gateId}` })) };
    await page.goto(pathToFileURL("page/index.html").href);
    await drop(page, "full.frames", `${JSON.stringify({ layout })}\n${JSON.stringify(frame)}`);
    for (const id of ids) {
      const [flight, gate] = [await labelled(page, `W${id}`), await labelled(page, `Gate ${id}`)];
      assert.ok(flight.x === gate.x && flight.y < gate.y);
    }
  });

  atAirport("keeps markup in a flight's or a layer's name as text", async (page) => {
    await labelled(page, markup);
    await page.getByRole("button", { name: markup }).click();
    await details(page).getByRole("heading", { name: markup }).waitFor();
    await page.getByRole("tab", { name: "Gates" }).click();
    await page.getByRole("button", { name: `4 ${markup}` }).waitFor();
    await page.getByRole("tab", { name: "Layers" }).click();
    await page.getByRole("checkbox", { name: markup }).waitFor();
    assert.equal(await page.locator("main img, [onerror]").count(), 0);
  });

  atAirport(
    "pans and zooms by mouse, keys and touch",
    async (page) => {
      /** Where gate 1's plane is, and how far it is from gate 2's, which measures the zoom. */
      const look = async () => {
        await ink(page, "crowding");
        const [one, two] = [await labelled(page, "Gate 1"), await labelled(page, "Gate 2")];
        return { x: one.x, span: Math.hypot(one.x - two.x, one.y - two.y) };
      };
      const home = await look();
      await page.mouse.move(300, 300);
      await page.mouse.down();
      await page.mouse.move(330, 300);
      await page.mouse.up();
      near((await look()).x, home.x + 30, 0.5);
      await page.keyboard.press("ArrowRight");
      near((await look()).x, home.x + 30 - 80, 0.5);
      await page.keyboard.press("-");
      near((await look()).span, home.span / 1.5, 0.5);
      await page.mouse.wheel(0, -100);
      await eventually(async () => assert.ok((await look()).span > home.span / 1.4));
      await page.keyboard.press("0");
      near((await look()).span, home.span, 0.5);

      const touch = await page.context().newCDPSession(page);
      const fingers = (apart: number) => [-1, 1].map((side) => ({ id: side + 1, x: 350 + (side * apart) / 2, y: 300 }));
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(200) });
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(150) });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await eventually(async () => near((await look()).span, home.span * 0.75, 0.5));
    },
    { hasTouch: true },
  );

  atAirport(
    "fits a phone, and follows its theme",
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), "rgb(20, 27, 39)");
      await page.getByLabel("Switch between light and dark").click();
      assert.equal(await background(), "rgb(255, 255, 255)");
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  );

  onPage("reconnects by itself, and keeps its place", async (page) => {
    let server = await startSimview("day.frames");
    try {
      await page.goto(server.url);
      await settle(page);
      await seek(page, "08:20:00");
      await server.stop();
      await page.getByRole("status").getByText("Reconnecting").waitFor();
      server = await startSimview("day.frames", server.port);
      await page.getByRole("status").getByText("Connected").waitFor();
      await showsTime(page, "08:20:00");
      await seek(page, "08:50:00");
      await labelled(page, "EZ2");
    } finally {
      await server.stop();
    }
  });

  onPage("runs from another host, given a websocket address", async (page) => {
    const host = createServer((request, response) => {
      const name = basename(new URL(request.url ?? "/", "http://localhost").pathname);
      response.end(readFileSync(join("page", name)));
    }).listen(0, "127.0.0.1");
    try {
      await once(host, "listening");
      await page.goto(
        `http://127.0.0.1:${(host.address() as AddressInfo).port}/index.html?ws=127.0.0.1:${airport.port}`,
      );
      await page.getByRole("row", { name: "KL3" }).waitFor({ state: "attached" });
    } finally {
      host.close();
    }
  });

  onPage("plays a dropped recording with no server, and names a bad line", async (page) => {
    await page.goto(pathToFileURL("page/index.html").href);
    await drop(page, "report.json", '{\n"metrics": {}}');
    await page.getByText("report.json: this is not a stream of frames").waitFor();
    const text = readFileSync("day.frames", "utf8");
    writeFileSync("cut.frames", text.slice(0, -20));
    await page.locator("input[type=file]").setInputFiles("cut.frames");
    await settle(page);
    await seek(page, "08:20:00");
    await labelled(page, "AB1");
    assert.match(
      await page.getByRole("alert").innerText(),
      new RegExp(`line ${text.split("\n").length - 1}: .*cut short`),
    );
  });

  onPage("draws people between frames, to scale, and marks a crowd and a change of gate", async (page) => {
    const walker = (x: number) => [{ id: "a", x, y: 20 }];
    const huddle = Array.from({ length: 16 }, (_, id) => ({ id, x: 100 + (id % 4), y: 20 + (id >> 2) }));
    const flights = [{ id: "1", flightNum: "W1", gateNum: "7", plannedGate: "3", status: "On Time" }];
    const frames = [walker(50), walker(150), huddle].map((passengers, i) => ({ seconds: 10 * i, passengers, flights }));
    await page.goto(pathToFileURL("page/index.html").href);
    await drop(page, "hall.frames", recordingOf("airport", frames));
    await page.getByLabel("Play", { exact: true }).waitFor();
    assert.ok((await ink(page, "crowding")).count > 0);
    assert.match(await page.getByRole("row", { name: "W1" }).innerText(), /7\s+was 3/);

    const xAt = async (time: string) => {
      await seek(page, time);
      await page.waitForTimeout(200);
      return (await ink(page, "people")).x;
    };
    const [start, end] = [await xAt("00:00:00"), await xAt("00:00:10")];
    await eventually(async () => near(await xAt("00:00:03"), start + 0.3 * (end - start), 0.5));
    assert.equal((await ink(page, "crowding")).count, 0);
    const bar = page.locator(".scale-bar");
    const pixelsPerMetre = ((await bar.boundingBox())?.width ?? 0) / parseFloat(await bar.innerText());
    near(end - start, 50 * pixelsPerMetre, 1);
  });

  onPage("shows crowdsim's frames without the airport's panels", async (page) => {
    const layout = {
      "metres-per-pixel": 1,
      contour: [
        [0, 0],
        [60, 0],
        [60, 9],
        [0, 9],
      ],
      goals: {
        door: [
          [
            [58, 0],
            [60, 0],
            [60, 9],
            [58, 9],
          ],
        ],
      },
    };
    writeFileSync("hall.json", JSON.stringify(layout));
    writeFileSync("agents.csv", "x,y,goal\n2,2,door\n2,5,door\n4,7,door\n");
    const server = await startSimview("<(pathfield hall.json | crowdsim --agents agents.csv --format frames)");
    try {
      await page.goto(server.url);
      await settle(page);
      await seek(page, "00:00:10");
      await eventually(async () =>
        assert.match(await page.getByRole("list", { name: "People" }).innerText(), /Walking\s+3/),
      );
      assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Layers"]);
      assert.equal(await page.getByText("Delay").count(), 0);
      const door = await labelled(page, "door");
      await page.getByRole("img", { name: "Map" }).click({ position: { x: door.x, y: door.y - 30 } });
      assert.match(await details(page).innerText(), /door.*18\.0 m²/s);
    } finally {
      await server.stop();
    }
  });
});
