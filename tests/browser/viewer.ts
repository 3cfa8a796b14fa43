// Ways to work the page and to see what it has drawn.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually } from "./support";

export interface Label {
  text: string;
  x: number;
  y: number;
  /** Whether anything, such as a plane, had been drawn where its background went. */
  covers: boolean;
}

declare global {
  interface Window {
    labels: Label[];
  }
}

/** Runs in the page: keeps the text that is on the overlay canvas in `window.labels`. */
export function recordLabels(): void {
  const prototype = CanvasRenderingContext2D.prototype;
  const watch = (
    name: "fillText" | "clearRect" | "roundRect",
    note: (this: CanvasRenderingContext2D, ...values: never[]) => void,
  ) => {
    const original = Reflect.get(prototype, name) as (...values: never[]) => void;
    Reflect.set(prototype, name, function (this: CanvasRenderingContext2D, ...values: never[]) {
      if (this.canvas.className === "overlay") {
        note.apply(this, values);
      }
      original.apply(this, values);
    });
  };
  window.labels = [];
  watch("clearRect", () => (window.labels = []));
  let covers = false;
  watch("roundRect", function (left: number, top: number, width: number, height: number) {
    covers =
      innerWidth < 500 && this.getImageData(left + 1, top + 1, width - 2, height - 2).data.some((byte) => byte > 0);
  });
  watch("fillText", (text: string, x: number, y: number) => window.labels.push({ text, x, y, covers }));
}

export const labelled = (page: Page, text: string): Promise<Label> =>
  eventually(async () => {
    const labels = await page.evaluate(() => window.labels);
    return labels.find((label) => label.text === text) ?? assert.fail(`no ${text} in ${JSON.stringify(labels)}`);
  });

/** What one canvas shows once the next frame is drawn: its painted pixels, their middle, and a hash. */
export function ink(page: Page, name: string): Promise<{ count: number; x: number; y: number; hash: number }> {
  return page.locator(`canvas.${name}`).evaluate(async (canvas: HTMLCanvasElement) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { width, height } = canvas;
    const pixels = new Uint32Array(
      canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0),
    );
    let [count, x, y, hash] = [0, 0, 0, 0];
    for (let at = 0; at < pixels.length; ++at) {
      const pixel = pixels[at] ?? 0;
      if (pixel !== 0) {
        const cover = (pixel >>> 24) / 255;
        count += cover;
        x += cover * (at % width);
        y += cover * Math.floor(at / width);
        hash = (Math.imul(hash, 31) + pixel + at) | 0;
      }
    }
    return { count, x: x / count, y: y / count, hash };
  });
}

/** Red, green, blue and alpha. */
export const colourAt = (page: Page, name: string, x: number, y: number): Promise<number[]> =>
  page
    .locator(`canvas.${name}`)
    .evaluate(
      (canvas: HTMLCanvasElement, at) => [...(canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data ?? [])],
      { x: Math.round(x), y: Math.round(y) },
    );

/** The ratio of two colours' luminances, as WCAG 2 defines it. */
export function contrast(first: number[], second: number[]): number {
  const linear = (share: number) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const luminance = (colour: number[]) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * linear((colour[i] ?? NaN) / 255), 0.05);
  return Math.max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

export const mapBox = async (page: Page): Promise<Record<"x" | "y" | "width" | "height", number>> =>
  (await page.getByRole("img", { name: "Map" }).boundingBox()) ?? assert.fail();

/** Clicks in the middle of the map, or so many pixels to the right of it. */
export async function clickMiddle(page: Page, right = 0): Promise<void> {
  await ink(page, "overlay");
  const { x, y, width, height } = await mapBox(page);
  await page.mouse.click(x + width / 2 + right, y + height / 2);
}

export const clock = (page: Page): Promise<string> => page.getByRole("timer").innerText();

export const showsTime = (page: Page, time: string): Promise<void> =>
  eventually(async () => assert.equal(await clock(page), time));

/** Waits until the page is paused, and shows the frame of its moment. */
export async function rest(page: Page): Promise<void> {
  await page.locator(".app:has([aria-label=Play]) main[aria-busy=false]").waitFor();
}

/** Waits for the whole stream, and pauses it. */
export async function settle(page: Page): Promise<void> {
  await page.getByRole("timer").waitFor();
  await page.getByText("More to come").waitFor({ state: "hidden" });
  await page.keyboard.press(".");
  await rest(page);
}

export async function toEnd(page: Page): Promise<void> {
  const timeline = page.getByLabel("Timeline");
  await timeline.fill((await timeline.getAttribute("max")) ?? "");
  await rest(page);
}

/** `time` counts its hours from the first midnight. */
export async function seek(page: Page, time: string, shown = time): Promise<void> {
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  await page.getByLabel("Timeline").fill(String(seconds));
  await showsTime(page, shown);
  await rest(page);
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([bytes], fileName));
      return transfer;
    },
    [name, text] as const,
  );
  await page.locator(".app").dispatchEvent("drop", { dataTransfer });
}
