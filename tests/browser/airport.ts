import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import {
  atAirport,
  box,
  details,
  lists,
  markup,
  near,
  onPage,
  play,
  reads,
  recordingOf,
  rows,
  watching,
} from "./fixture";
import { eventually, shell, source } from "./support";
import { clock, ink, labelled, mapBox, seek } from "./viewer";

const gates = { ids: ["1", "14"], points: [box(20, 0, 30, 4), box(120, 0, 130, 4)] };
const planes = { ids: ["1", "14"], points: [box(10, -40, 40, -5), box(110, -40, 140, -5)] };
const layout = {
  "metres-per-pixel": 0.5,
  contour: box(0, 0, 200, 40),
  gates,
  items: { planes },
  goals: { lanes: [box(60, 20, 70, 30)] },
};
const flight = (id: string, gateNum: string, phase: string, time: string, more: object = {}) => ({
  id,
  gateNum,
  phase,
  departure: `2021-01-12T${time}:00`,
  ...more,
});
/** W1 holds gate 14. D26 has waited for it longer than A25, though its own time is later. */
const busyGate = {
  passengers: [],
  flights: [
    flight("W1", "14", "at-gate", "03:40", { type: "departure", from: "MDW", dest: "BWI" }),
    flight("A25", "14", "holding", "03:45", {
      type: "arrival",
      from: "BWI",
      dest: "MDW",
      gateIn: "2021-01-12T04:10:00",
    }),
    flight("D26", "14", "holding", "04:10", { gateIn: "2021-01-12T03:40:00" }),
    flight("A11", "1", "scheduled", "05:00"),
    flight("R1", "remote", "at-gate", "05:10"),
    flight("R2", "remote", "at-gate", "05:20"),
  ],
  gates: [{ gateId: "14", flightId: "W1" }],
  checkpoints: [{ name: "Security", goal: "lanes", queue: 41, servers: 3, wait: 6.2 }],
  parked: [{ name: "N12", underTow: true, nextGate: "1", due: "2021-01-12T06:15:00" }],
};
const atBusyGate = recordingOf("airport", [busyGate], { layout });

export function airportTests(): void {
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
    const map = await mapBox(page);
    const [name, gate] = await eventually(async () => {
      const labels = [await labelled(page, "AB1"), await labelled(page, "Gate 2")] as const;
      near(labels[0].x, map.width / 2, 1);
      near(labels[1].x, map.width / 2, 1);
      return labels;
    });
    assert.ok(name.y < map.height / 2 && map.height / 2 < gate.y);

    await page.getByLabel("Close details").click();
    await page.mouse.click(map.x + name.x, map.y + (name.y + gate.y) / 2);
    assert.match(await details(page).innerText(), /Gate 2.*Occupied.*AB1.*Next\s+EZ2/s);
  });

  onPage(
    "labels every plane where they stand wing to wing",
    async (page) => {
      const layout: unknown = JSON.parse(shell("layoutgen --generate pier --gate-count 16"));
      const ids = Array.from({ length: 16 }, (_, i) => String(i + 1));
      const frame = { passengers: [], gates: ids.map((gateId) => ({ gateId, flightId: `W${gateId}` })) };
      await play(page, `${JSON.stringify({ layout })}\n${JSON.stringify(frame)}`);
      await ink(page, "overlay");
      for (const id of ids) {
        const [name, gate] = [await labelled(page, `W${id}`), await labelled(page, `Gate ${id}`)];
        assert.ok(name.x === gate.x && name.y < gate.y);
      }
    },
    { viewport: { width: 1600, height: 1000 } },
  );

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

  onPage("searches by gate, phase and place", async (page) => {
    await play(page, atBusyGate);
    const searches = {
      "gate 1": ["A11", "N12"],
      "Gate 14 awaits": ["A25", "D26"],
      "at gate": ["W1", "R1", "R2"],
      "to BWI": ["W1"],
      "from bwi": ["A25"],
      bwi: ["W1", "A25"],
    };
    for (const [typed, names] of Object.entries(searches)) {
      await page.getByLabel("Search flights").fill(typed);
      await lists(page, names);
    }
  });

  onPage("names who is next at a gate, and rings no other flight's plane", async (page) => {
    await play(page, atBusyGate);
    const ringOf = async (name: string) => {
      await page.getByRole("row", { name }).click();
      const ringed = (await ink(page, "overlay")).count;
      await page.getByLabel("Close details").click();
      return ringed - (await ink(page, "overlay")).count;
    };
    // The plane's outline is over four times as long as the gate's.
    assert.ok((await ringOf("W1")) > 2 * (await ringOf("A25")) && (await ringOf("A25")) > 0);
    await page.getByRole("tab", { name: "Gates" }).click();
    await page.getByRole("button", { name: "14 W1" }).click();
    await reads(details(page), /Next\s+D26, waiting/);
  });

  onPage("lists the remote stands, the parked aircraft and the queues", async (page) => {
    await play(page, atBusyGate);
    await labelled(page, "41 in line, 6 min");
    await page.getByRole("row", { name: "R1" }).click();
    await details(page).getByRole("button", { name: "remote" }).click();
    await reads(details(page), /2 flights.*R1.*R2/s);
    await page.getByRole("tab", { name: "Gates" }).click();
    await page.getByRole("button", { name: "parking" }).click();
    await reads(details(page), /N12, under tow\s+to 1 at 06:15/);
    await page.getByRole("tab", { name: "Queues" }).click();
    await reads(page.getByRole("tabpanel"), /Security\s+41 in line, 6 min · 3 open/);
  });

  onPage("draws a negative delay inside the chart", async (page) => {
    await play(
      page,
      recordingOf(
        "airport",
        [0, -30, 10].map((totalDelay, seconds) => ({ seconds, totalDelay, passengers: [] })),
      ),
    );
    const points = (await page.locator("polyline.delay").getAttribute("points")) ?? "";
    const [zero = 0, lowest = 0, highest = 0] = points.split(" ").map((point) => Number(point.split(",")[1]));
    assert.ok(highest >= 0 && lowest <= 100);
    near((lowest - zero) / (zero - highest), 3, 0.01);
  });

  onPage("shows the delays of a turnaround and of an overdue flight as they grow", async (page) => {
    // B1 holds the gate until 8:40, so T1 gets in 29 minutes late, and needs 25 to turn round. L1 is 200 minutes late.
    writeFileSync(
      "late.csv",
      `flight,type,time,gate,turnaround,delay,passengers
B1,departure,8:40,1,,0,1
T1,arrival,8:11,1,t,0,1
T2,departure,8:50,1,t,0,1
L1,arrival,9:30,2,,200,1
`,
    );
    await watching(page, "<(gatesim -q terminal.field --schedule late.csv --model walk --format frames)", async () => {
      await seek(page, "08:20:00");
      await reads(page.getByRole("row", { name: "T2" }), /Delayed/);
      const delayAt = async (time: string) => {
        await seek(page, time);
        return parseFloat(await page.locator(".figures .delay dd").innerText());
      };
      near((await delayAt("11:30:00")) - (await delayAt("10:30:00")), 60, 1);
    });
  });

  onPage("opens a made-up day where there are people, and with no made-up date", async (page) => {
    shell(`pathfield '${source}/maps/terminal/layout.json' -o sample.field
    flightgen --field sample.field --flights 12 --length 240 | gatesim -q sample.field --schedule - --model walk --format frames -o made-up.frames`);
    await watching(page, "made-up.frames --speed 0.001", async () => {
      assert.ok(parseFloat(await page.locator(".figures .people dd").innerText()) >= 15, await clock(page));
      assert.ok((await rows(page)).length > 0);
      assert.equal(await page.getByText("2021").count(), 0);
    });
  });
}
