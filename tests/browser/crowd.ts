import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { box, details, near, onPage, play, reads, recordingOf, watching } from "./fixture";
import { shell, source } from "./support";
import { colourAt, ink, labelled, seek, toEnd } from "./viewer";

const legend = (page: Page) => page.getByRole("list", { name: "People" });
const countOf = async (page: Page, name: string) =>
  Number(new RegExp(`${name}\\s+([\\d,]+)`).exec(await legend(page).innerText())?.[1]?.replace(",", ""));

export function crowdTests(): void {
  onPage("draws people between frames, to scale, and marks a crowd and a change of gate", async (page) => {
    const walker = (x: number) => [{ id: "a", x, y: 20 }];
    const huddle = Array.from({ length: 16 }, (_, id) => ({ id, x: 100 + (id % 4), y: 20 + (id >> 2) }));
    const flights = [{ id: "1", flightNum: "W1", gateNum: "7", plannedGate: "3", status: "On Time" }];
    const frames = [walker(50), walker(150), huddle].map((passengers, i) => ({ seconds: 10 * i, passengers, flights }));
    await play(page, recordingOf("airport", frames));
    await toEnd(page);
    assert.ok((await ink(page, "crowding")).count > 0);
    assert.match(await page.getByRole("row", { name: "W1" }).innerText(), /7\s+was 3/);

    const xAt = async (time: string) => {
      await seek(page, time);
      return (await ink(page, "people")).x;
    };
    const [start, end] = [await xAt("00:00:00"), await xAt("00:00:10")];
    near(await xAt("00:00:03"), start + 0.3 * (end - start), 0.5);
    assert.equal((await ink(page, "crowding")).count, 0);
    const bar = page.locator(".scale-bar");
    const pixelsPerMetre = ((await bar.boundingBox())?.width ?? 0) / parseFloat(await bar.innerText());
    near(end - start, 50 * pixelsPerMetre, 1);
  });

  onPage("shows crowdsim's frames without the airport's panels, and an empty floor as empty", async (page) => {
    writeFileSync(
      "hall.json",
      JSON.stringify({ "metres-per-pixel": 1, contour: box(0, 0, 60, 9), goals: { door: [box(58, 0, 60, 9)] } }),
    );
    writeFileSync("agents.csv", "x,y,goal,start\n2,2,door,0\n2,5,door,0\n4,7,door,0\n2,2,door,200\n");
    await watching(page, "<(pathfield hall.json | crowdsim --agents agents.csv --format frames)", async () => {
      await seek(page, "00:00:10");
      await reads(legend(page), /Walking\s+3/);
      assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Layers"]);
      assert.equal(await page.getByText("Delay").count(), 0);
      const door = await labelled(page, "door");
      await page.getByRole("img", { name: "Map" }).click({ position: { x: door.x, y: door.y - 30 } });
      await reads(details(page), /door.*18\.0 m²/s);
      await seek(page, "00:03:00");
      assert.deepEqual([await countOf(page, "Walking"), (await ink(page, "people")).count], [0, 0]);
      await toEnd(page);
      assert.deepEqual([await countOf(page, "Walking"), (await ink(page, "people")).count], [0, 0]);
    });
  });

  onPage("shows one level at a time, and counts the people on each", async (page) => {
    shell(`layoutgen -q '${source}/maps/office/office.geojson' | pathfield |
      crowdsim --fill level:2=30 --fill level:1=7 --reaction 0 --max-time 2 --format frames > office.frames`);
    await watching(page, "office.frames", async () => {
      await toEnd(page);
      const levels = page.getByRole("group", { name: "Levels" });
      await reads(levels, /2\s+30\s+1\s+7\s+0\s+0/);
      const dots = async (name: string) => {
        await levels.getByRole("button", { name }).click();
        await labelled(page, "west stairs");
        return (await ink(page, "people")).count;
      };
      const [ground, first, second] = [await dots("Level 0"), await dots("Level 1"), await dots("Level 2")];
      assert.ok(ground === 0 && first > 0 && second > 2 * first, `${ground}, ${first}, ${second}`);
    });
  });

  onPage("measures crowding over the floor alone, and never through or over a wall", async (page) => {
    // A corridor of 1 m with 3 people on each metre, level F, beside an empty room behind a thin wall.
    const layout = { "metres-per-pixel": 1, contour: box(0, 0, 20, 6), holes: [box(0, 1, 20, 1.2)] };
    const passengers = Array.from({ length: 60 }, (_, id) => ({ id, x: (id + 0.5) / 3, y: 0.5 }));
    await play(page, recordingOf("crowd", [{ passengers }], { layout }));
    const middle = await ink(page, "people");
    const bar = page.locator(".scale-bar");
    const metre = ((await bar.boundingBox())?.width ?? 0) / parseFloat(await bar.innerText());
    const at = (y: number) => colourAt(page, "crowding", middle.x, middle.y + (y - 0.5) * metre);
    const [red = 0, green = 0] = await at(0.5);
    near(red, 0xc8, 2);
    near(green, 0x14, 2);
    for (const y of [-0.2, 1.1, 1.5]) {
      assert.equal((await at(y))[3], 0, `at y = ${y}`);
    }
  });

  for (const [tool, command] of Object.entries({
    crowdsim:
      "layoutgen -q --map town --gisini gisini.txt --damage damage.csv | pathfield -q | crowdsim -q --map town --fps 0.2",
    evacsim: "evacsim -q town",
  })) {
    onPage(`accounts for everybody of a town that ${tool} evacuates`, async (page) => {
      shell(`cp -rT '${source}/tests/samples/town' town; cp town/gisini.txt .
      printf 'replication,kind,id,state,width\\n1,person,1,trapped,\\n1,building,2,collapsed,\\n1,road,9,blocked,0\\n' > damage.csv
      ${command} --gisini gisini.txt --damage damage.csv --format frames > town.frames`);
      const people = Number(shell("grep -c ^Civilian gisini.txt"));
      await watching(page, "town.frames", async () => {
        const counts = () =>
          Promise.all(["Indoors", "Walking", "Safe", "Cut off", "Trapped or hurt"].map((name) => countOf(page, name)));
        await seek(page, "00:00:00");
        const [indoors = 0, ...others] = await counts();
        assert.ok(indoors > 0 && (await ink(page, "town")).count > 0);
        assert.equal(
          others.reduce((sum, count) => sum + count, indoors),
          people,
        );
        await reads(page.getByRole("list", { name: "Damage" }), /Collapsed buildings\s+1\s+Blocked streets\s+1/);
        await toEnd(page);
        const [left, walking, safe = 0, cutOff = 0, trapped] = await counts();
        assert.deepEqual([left, walking, trapped, safe + cutOff], [0, 0, 1, people - 1]);
        await reads(page.getByRole("tabpanel"), new RegExp(`${safe} safe`));
      });
    });
  }

  onPage("tints the ground as a hazard reaches it, and counts the caught", async (page) => {
    const layout = { "metres-per-pixel": 1, contour: box(0, 0, 400, 100) };
    const town = { hazard: { x: 0, y: 0, side: 100, columns: 4, times: [10, 20, 20, null] } };
    const frames = [0, 10, 20].map((seconds) => ({ seconds, passengers: [], walking: 0, caught: seconds }));
    await play(page, recordingOf("crowd", frames, { layout, town }));
    const tintAt = async (time: string) => {
      await seek(page, time);
      return (await ink(page, "town")).count;
    };
    assert.equal(await tintAt("00:00:00"), 0);
    const first = await tintAt("00:00:10");
    near((await tintAt("00:00:20")) / first, 3, 0.05);
    await reads(legend(page), /Caught\s+20/);
  });

  onPage("plays a city as coloured streets, with shelters that fill", async (page) => {
    const layout = { "metres-per-pixel": 1, contour: box(0, 0, 10_000, 4000) };
    const town = {
      streets: [
        [0, 2000, 10_000, 2000],
        [0, 500, 10_000, 500],
      ],
      shelters: [{ name: "Park", x: 900, y: 3000, capacity: 500 }],
    };
    const frame = {
      passengers: [{ id: 1, x: 5000, y: 2000 }],
      walking: 900_000,
      safe: 120,
      streets: "F.",
      shelters: [{ people: 120 }],
    };
    await play(page, recordingOf("crowd", [frame], { layout, town }));
    await reads(legend(page), /Walking\s+900,000/);
    const park = await labelled(page, "120 of 500");
    const painted = await ink(page, "town");
    assert.equal((await ink(page, "people")).count, 0);
    await page.getByRole("tab", { name: "Layers" }).click();
    await page.getByRole("checkbox", { name: "Walkers" }).uncheck();
    const street = await ink(page, "town");
    assert.ok(street.count < painted.count && street.y < park.y);
    near((await colourAt(page, "town", street.x, street.y))[0] ?? 0, 0xc8, 2);
  });
}
