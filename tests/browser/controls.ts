import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { atAirport, box, details, near, onPage, phone, play, reads, recordingOf } from "./fixture";
import { eventually } from "./support";
import { clock, ink, labelled, mapBox, rest, seek, showsTime } from "./viewer";

const focused = (page: Page) =>
  page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);

export function controlTests(): void {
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
    await page.getByLabel("Speed").selectOption("5");
    await page.getByLabel("Play", { exact: true }).click();
    await eventually(async () => assert.ok((await clock(page)) > "08:20:02"));
    await page.getByLabel("Pause").click();
    await rest(page);
    assert.notEqual((await ink(page, "people")).hash, paused.hash);

    await seek(page, "08:50:00");
    await labelled(page, "EZ2");
    await seek(page, "08:20:00");
    await eventually(async () => assert.equal((await ink(page, "people")).hash, paused.hash));
    await page.getByLabel("Back to the start").click();
    const first = JSON.parse(readFileSync("day.frames", "utf8").split("\n")[1] ?? "") as { timestamp: string };
    await showsTime(page, first.timestamp.slice(11));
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

  atAirport("steps by buttons, and loses no step at key-repeat speed", async (page) => {
    await page.getByLabel("One frame on").click();
    await showsTime(page, "08:20:10");
    await page.getByLabel("One frame back").click();
    await showsTime(page, "08:20:00");
    await page.evaluate(() => {
      for (const key of ".".repeat(20) + ",".repeat(2)) {
        window.dispatchEvent(new KeyboardEvent("keydown", { key, repeat: true }));
      }
    });
    await rest(page);
    assert.equal(await clock(page), "08:23:00");
  });

  atAirport("pauses on Space wherever the focus is", async (page) => {
    await page.getByLabel("Speed").selectOption("0.5");
    for (const control of [
      page.getByLabel("Back to the start"),
      page.getByRole("tab", { name: "Gates" }),
      page.getByLabel("Speed"),
    ]) {
      await page.getByLabel("Play", { exact: true }).click();
      await control.focus();
      await page.keyboard.press(" ");
      await page.getByLabel("Play", { exact: true }).waitFor();
    }
    assert.ok((await clock(page)) >= "08:20:00");
    assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "Flights");
  });

  atAirport("makes the timetable one Tab stop, and returns the focus on Escape", async (page) => {
    const press = async (...keys: string[]) => {
      for (const key of keys) {
        await page.keyboard.press(key);
      }
    };
    await page.getByLabel("Search flights").focus();
    await press("Tab", "Tab");
    assert.equal(await focused(page), "Back to the start");
    await press("Shift+Tab", "ArrowDown", "ArrowDown", "Enter");
    await reads(details(page), /AB1/);
    await page.getByLabel("Close details").focus();

    await page.getByLabel("Open a recording").click();
    await page.getByRole("dialog").waitFor();
    await press("Escape");
    await eventually(async () => assert.match((await focused(page)) ?? "", /^Open a recording/));
    assert.deepEqual([await page.getByRole("dialog").count(), await details(page).count()], [0, 1]);
    await page.getByRole("button", { name: "AB1" }).focus();
    await page.getByLabel("Close details").focus();
    await press("Escape");
    await eventually(async () => assert.equal(await focused(page), "AB1"));
    assert.equal(await details(page).count(), 0);
  });

  onPage("shows a shape's name, and never its hash", async (page) => {
    const shop = { ids: ["Bakery", "0123456789abcdef".repeat(2)], points: [box(0, 0, 100, 40), box(100, 0, 200, 40)] };
    await play(
      page,
      recordingOf("crowd", [{ passengers: [] }], { layout: { contour: box(0, 0, 200, 40), objects: { shop } } }),
    );
    const map = await mapBox(page);
    await page.mouse.click(map.x + map.width / 4, map.y + map.height / 2);
    await reads(details(page), /^Bakery\s+shop/);
    await page.mouse.click(map.x + (3 * map.width) / 4, map.y + map.height / 2);
    await reads(details(page), /^shop\s+2 of 2/);
    assert.doesNotMatch(await details(page).innerText(), /0123/);
  });

  atAirport(
    "fits a phone, with whole names and large targets, and follows its theme",
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      assert.ok(await page.getByRole("list", { name: "Crowding levels" }).isVisible());
      const faults = await page.locator("button, select, input").evaluateAll((controls) =>
        controls
          .filter((control) => {
            const { width, height } = control.getBoundingClientRect();
            return (
              (width > 0 && Math.min(width, height) < 44) ||
              (control.matches(".name") && control.scrollWidth > control.clientWidth)
            );
          })
          .map((control) => control.ariaLabel ?? control.textContent),
      );
      assert.deepEqual(faults, []);
      await labelled(page, "AB1");
      const covered = await page.evaluate(() => window.labels.filter((label) => label.covers));
      assert.deepEqual(covered, []);
      await page.getByRole("row", { name: "AB1" }).tap();
      await reads(details(page), /to Riga/);

      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), "rgb(20, 27, 39)");
      await page.getByLabel("Switch between light and dark").tap();
      await eventually(async () => assert.equal(await background(), "rgb(255, 255, 255)"));
    },
    { ...phone, colorScheme: "dark" },
  );

  onPage(
    "names the day of a long run on the clock and the ticks, on a phone too",
    async (page) => {
      const days = ["28T06", "29T12", "30T18"].map((time, i) => ({
        timestamp: `2025-07-${time}:00:00`,
        seconds: 21_600 + 108_000 * i,
        passengers: [],
      }));
      await play(page, recordingOf("airport", days));
      await seek(page, "36:00:00", "12:00:00");
      await reads(page.locator(".clock"), /29 Jul 2025/);
      await reads(page.locator(".ticks"), /28 Jul 12:00\s+29 Jul 12:00/);
    },
    phone,
  );
}
