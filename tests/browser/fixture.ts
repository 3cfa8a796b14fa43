// One browser and one small airport for all the tests, in a folder of their own.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { eventually, launchBrowser, patience, shell, type Simview, startSimview } from "./support";
import { drop, recordLabels, seek, settle } from "./viewer";

export const markup = "<img onerror=x() src=y>";

// EZ2 wants gate 2 from 8:15, but AB1 holds it until 8:30.
const schedule = `flight,type,time,gate,passengers,from,to
AB1,departure,8:30,2,40,Luton,Riga
EZ2,departure,8:45,2,40,Luton,Oslo
KL3,arrival,8:05,1,40,Porto,Luton
${markup},departure,8:35,4,10,Luton,Rome
`;

export const phone: BrowserContextOptions = { viewport: { width: 320, height: 640 }, hasTouch: true };

export const box = (left: number, top: number, right: number, bottom: number): number[][] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** By default a hall of 100 m by 20 m at half a metre a pixel. */
export function recordingOf(kind: string, frames: object[], header: object = {}): string {
  const layout = { "metres-per-pixel": 0.5, contour: box(0, 0, 200, 40) };
  return [{ "format-version": 1, kind, layout, ...header }, ...frames].map((line) => JSON.stringify(line)).join("\n");
}

export const rows = (page: Page) => page.locator("tbody .name").allInnerTexts();
export const lists = (page: Page, names: string[]) => eventually(async () => assert.deepEqual(await rows(page), names));
export const details = (page: Page) => page.getByRole("region", { name: "Details" });
export const near = (actual: number, expected: number, within: number) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);

export const reads = (part: { innerText(): Promise<string> }, pattern: RegExp) =>
  eventually(async () => assert.match(await part.innerText(), pattern));

const folder = mkdtempSync(join(tmpdir(), "simview-"));
const errors: Error[] = [];
let browser: Browser;
let usualPage: Page | undefined;
export let airport: Simview;

export async function setUp(): Promise<void> {
  process.chdir(folder);
  writeFileSync("schedule.csv", schedule);
  const layout = shell("layoutgen --generate linear --gate-count 4");
  writeFileSync("layout.json", layout.replace('"shop"', JSON.stringify(markup)));
  shell(`pathfield layout.json -o terminal.field; simview --save-page page
    gatesim -q terminal.field --schedule schedule.csv --format frames -o day.frames`);
  browser = await launchBrowser();
  airport = await startSimview("<(cat day.frames)");
}

export async function tearDown(): Promise<void> {
  await Promise.all([browser.close(), airport.stop()]);
  rmSync(folder, { recursive: true });
}

async function newPage(options: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(patience);
  // Firefox counts a refused websocket as an error of the page.
  page.on("pageerror", (error) => !String(error).includes("establish a connection") && errors.push(error));
  await page.addInitScript(recordLabels);
  return page;
}

/** A test that fails if the page throws. Opening a window is slow, so those with no options of their own share one. */
export function onPage(name: string, body: (page: Page) => Promise<void>, options?: BrowserContextOptions): void {
  void it(name, async () => {
    const page = options ? await newPage(options) : (usualPage ??= await newPage({}));
    errors.length = 0;
    try {
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await (options ? page.close() : page.goto("about:blank"));
    }
  });
}

/** A test on the airport, paused at 8:20. */
export function atAirport(name: string, body: (page: Page) => Promise<void>, options?: BrowserContextOptions): void {
  const prepared = async (page: Page) => {
    await page.goto(airport.url);
    await settle(page);
    await seek(page, "08:20:00");
    await body(page);
  };
  onPage(name, prepared, options);
}

export async function openSavedPage(page: Page): Promise<void> {
  await page.goto(pathToFileURL("page/index.html").href);
}

/** Drops a recording on the saved page, and pauses it. */
export async function play(page: Page, recording: string): Promise<void> {
  await openSavedPage(page);
  await drop(page, "test.frames", recording);
  await settle(page);
}

/** Serves frames to the page for as long as `body` runs. */
export async function watching(page: Page, frames: string, body: () => Promise<void>): Promise<void> {
  const server = await startSimview(frames);
  try {
    await page.goto(server.url);
    await settle(page);
    await body();
  } finally {
    await server.stop();
  }
}
