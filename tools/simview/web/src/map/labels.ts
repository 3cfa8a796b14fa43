import type { Frame } from "../data/frame";
import { type Box, gatesKey, type Layout, middleOf, planesKey, type Point, type Shape } from "../data/layout";
import { toScreen, type View } from "./camera";
import type { Palette } from "./palette";

const longestLabel = 24;
/** Gates are named from the zoom at which they are this wide on the screen. */
const namedGatePixels = 12;
const mostNamedGoals = 20;

export interface Scene {
  layout: Layout;
  frame: Frame | undefined;
  hidden: ReadonlySet<string>;
  palette: Palette;
}

/** Its middle is in screen pixels. */
interface Label extends Point {
  text: string;
  colour: string;
  bold?: boolean;
}

const knownGaps = new WeakMap<Layout, number>();

/** The least room between a plane and another below it, in layout pixels. */
function gapBetweenPlanes(layout: Layout): number {
  let gap = knownGaps.get(layout);
  if (gap === undefined) {
    gap = Infinity;
    for (const { box: upper } of layout.planes.values()) {
      for (const { box: lower } of layout.planes.values()) {
        if (upper.top < lower.top && upper.left < lower.right && lower.left < upper.right) {
          gap = Math.min(gap, lower.top - upper.bottom);
        }
      }
    }
    knownGaps.set(layout, gap);
  }
  return gap;
}

/** Labels that show together or not at all, the most important first. */
function groupsOf({ layout, frame, hidden, palette }: Scene, view: View, height: number): Label[][] {
  const halfHeight = ({ box }: Shape) => ((box.bottom - box.top) * view.scale) / 2;
  const outside = (shape: Shape) => halfHeight(shape) + height / 2 + 1;
  const label = (text: string, shape: Shape, down: number): Label => {
    const { x, y } = toScreen(view, middleOf(shape.box));
    return {
      text: text.length > longestLabel ? `${text.slice(0, longestLabel - 1)}…` : text,
      x,
      y: y + down,
      colour: palette.faint,
    };
  };

  const groups: Label[][] = [];
  // Where planes stand wing to wing, a label between two could be either's, so each goes over its own wing.
  const isTight = gapBetweenPlanes(layout) * view.scale < 3 * height;
  for (const [gate, flight] of hidden.has(planesKey) ? [] : (frame?.occupants ?? [])) {
    const shape = layout.planes.get(gate) ?? layout.gates.get(gate);
    if (shape) {
      const offset = isTight ? Math.max(halfHeight(shape) / 2, height / 2) : outside(shape);
      const colour = flight.delayed ? palette.delayed : palette.ink;
      groups.push([
        { ...label(flight.name, shape, -offset), colour, bold: true },
        label(`Gate ${gate}`, shape, offset),
      ]);
    }
  }
  for (const { kind, key, name, shapes } of layout.layers) {
    if (kind === "goal" && !hidden.has(key) && shapes.length <= mostNamedGoals) {
      groups.push(...shapes.map((shape) => [label(name, shape, outside(shape) + 2)]));
    }
  }
  for (const [id, gate] of hidden.has(gatesKey) ? [] : layout.gates) {
    if (Math.max(gate.box.right - gate.box.left, gate.box.bottom - gate.box.top) * view.scale >= namedGatePixels) {
      groups.push([label(id, gate, outside(gate))]);
    }
  }
  return groups;
}

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A group that would cover an earlier label is left out until the user zooms in. */
export function drawLabels(context: CanvasRenderingContext2D, view: View, scene: Scene): void {
  const size = view.width < 500 ? 9 : 11;
  const height = size + 3;
  const screen = { left: 0, top: 0, right: view.width, bottom: view.height };
  const taken: Box[] = [];
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  for (const group of groupsOf(scene, view, height)) {
    const placed = group.map((label) => {
      const font = (context.font = `${label.bold ? "bold " : ""}${size}px system-ui, sans-serif`);
      const half = context.measureText(label.text).width / 2;
      const box = { left: label.x - half, right: label.x + half, top: label.y - size / 2, bottom: label.y + size / 2 };
      return { ...label, font, box };
    });
    if (placed.some(({ box }) => taken.some((other) => overlap(box, other)))) {
      continue;
    }
    for (const { text, font, x, y, box, colour } of placed.filter((label) => overlap(label.box, screen))) {
      taken.push(box);
      Object.assign(context, { fillStyle: scene.palette.ground, globalAlpha: 0.9 });
      context.beginPath();
      context.roundRect(box.left - 3, y - height / 2, box.right - box.left + 6, height, 4);
      context.fill();
      Object.assign(context, { font, fillStyle: colour, globalAlpha: 1 });
      context.fillText(text, x, y + 0.5);
    }
  }
}
