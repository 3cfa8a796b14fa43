import { type Box, middleOf, type Point } from "../data/layout";

/** What the map shows. Screen positions are CSS pixels from its top left corner. */
export interface View {
  /** The layout point in the middle of the screen. */
  x: number;
  y: number;
  /** Screen pixels for each layout pixel. */
  scale: number;
  width: number;
  height: number;
}

const flightMilliseconds = 450;
const fitMargin = 32;

export const toScreen = (view: View, { x, y }: Point): Point => ({
  x: (x - view.x) * view.scale + view.width / 2,
  y: (y - view.y) * view.scale + view.height / 2,
});

export const toLayout = (view: View, { x, y }: Point): Point => ({
  x: (x - view.width / 2) / view.scale + view.x,
  y: (y - view.height / 2) / view.scale + view.y,
});

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** Moves the view, and keeps the layout within reach. */
export class Camera {
  /** A new object after every move. */
  view: View = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
  private showsAll = true;
  private flight: { from: View; to: View; began: number } | undefined;

  constructor(
    private readonly bounds: Box,
    private readonly metresPerPixel: number,
  ) {}

  resize(width: number, height: number): void {
    this.view = { ...this.view, width, height };
    if (this.showsAll) {
      this.flight = undefined;
      this.view = this.framing(this.bounds);
    }
  }

  pan(right: number, down: number): void {
    const { x, y, scale } = this.view;
    this.move(x - right / scale, y - down / scale, scale);
  }

  /** The layout point under `fixed` stays there. */
  zoom(factor: number, fixed: Point = { x: this.view.width / 2, y: this.view.height / 2 }): void {
    const whole = this.framing(this.bounds).scale;
    const scale = clamp(this.view.scale * factor, whole / 2, Math.max(150 * this.metresPerPixel, 4 * whole));
    const before = toLayout(this.view, fixed);
    const after = toLayout({ ...this.view, scale }, fixed);
    this.move(this.view.x + before.x - after.x, this.view.y + before.y - after.y, scale);
  }

  showAll(): void {
    this.flyTo(this.framing(this.bounds));
    this.showsAll = true;
  }

  /** Brings a shape to the middle, with some of its surroundings. */
  show(box: Box): void {
    const margin = 45 / this.metresPerPixel;
    const { left, top, right, bottom } = box;
    const to = this.framing({ left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin });
    this.flyTo({ ...to, scale: Math.max(to.scale, this.framing(this.bounds).scale) });
    this.showsAll = false;
  }

  /** Carries any flight on. */
  tick(): void {
    if (!this.flight) {
      return;
    }
    const { from, to, began } = this.flight;
    const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const done = instant ? 1 : Math.min((performance.now() - began) / flightMilliseconds, 1);
    const eased = done * done * (3 - 2 * done);
    const mix = (a: number, b: number) => a + (b - a) * eased;
    const scale = 1 / mix(1 / from.scale, 1 / to.scale);
    this.view = { ...this.view, x: mix(from.x, to.x), y: mix(from.y, to.y), scale };
    if (done === 1) {
      this.flight = undefined;
    }
  }

  private flyTo(to: View): void {
    this.flight = { from: this.view, to, began: performance.now() };
  }

  private move(x: number, y: number, scale: number): void {
    const { left, top, right, bottom } = this.bounds;
    this.view = { ...this.view, x: clamp(x, left, right), y: clamp(y, top, bottom), scale };
    this.showsAll = false;
    this.flight = undefined;
  }

  private framing(box: Box): View {
    const room = (screen: number) => Math.max(screen - 2 * Math.min(fitMargin, screen / 16), 1);
    const across = room(this.view.width) / (box.right - box.left || 1);
    const down = room(this.view.height) / (box.bottom - box.top || 1);
    return { ...this.view, ...middleOf(box), scale: Math.min(across, down) };
  }
}
