import type { Frame } from "../data/frame";
import { type Box, gatesKey, type Layout, middleOf, planesKey, type Shape } from "../data/layout";
import { toScreen, type View } from "./camera";
import type { Palette } from "./palette";
import { pathOf } from "./scenery";
import type { Surface } from "./surface";

const longestLabel = 24;
/** Gates are named from the zoom at which they are this wide on the screen. */
const namedGatePixels = 9;
const mostNamedGoals = 20;

interface Label {
  text: string;
  /** Of the layout; the label stands just outside it. */
  box: Box;
  side: "above" | "below";
  colour: string;
  bold?: boolean;
}

export interface Overlay {
  layout: Layout;
  frame: Frame | undefined;
  hidden: ReadonlySet<string>;
  selected: Shape[];
  palette: Palette;
}

function labelsOf({ layout, frame, hidden, palette }: Overlay, view: View): Label[][] {
  const groups: Label[][] = [];
  const below = (text: string, { box }: Shape): Label => ({ text, box, side: "below", colour: palette.faint });
  const occupants = hidden.has(planesKey) ? undefined : frame?.occupants;
  for (const [gate, flight] of occupants ?? []) {
    const shape = layout.planes.get(gate) ?? layout.gates.get(gate);
    if (shape) {
      const colour = flight.delayed ? palette.delayed : palette.ink;
      groups.push([
        { text: flight.name, box: shape.box, side: "above", colour, bold: true },
        below(`Gate ${gate}`, shape),
      ]);
    }
  }
  for (const { kind, key, name, shapes } of layout.layers) {
    if (kind === "goal" && !hidden.has(key) && shapes.length <= mostNamedGoals) {
      groups.push(...shapes.map((shape) => [below(name, shape)]));
    }
  }
  for (const [id, gate] of hidden.has(gatesKey) ? [] : layout.gates) {
    if (Math.max(gate.box.right - gate.box.left, gate.box.bottom - gate.box.top) * view.scale >= namedGatePixels) {
      groups.push([below(id, gate)]);
    }
  }
  return groups;
}

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A group that would cover an earlier label is left out until the user zooms in. */
function drawLabels(context: CanvasRenderingContext2D, view: View, groups: Label[][], palette: Palette): void {
  const size = view.width < 500 ? 9 : 11;
  const screen = { left: 0, top: 0, right: view.width, bottom: view.height };
  const taken: Box[] = [];
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 3, strokeStyle: palette.ground });
  for (const group of groups) {
    const placed = group.map((label) => {
      const text = label.text.length > longestLabel ? `${label.text.slice(0, longestLabel - 1)}…` : label.text;
      const font = (context.font = `${label.bold ? "bold " : ""}${size}px system-ui, sans-serif`);
      const above = label.side === "above";
      const edge = toScreen(view, { x: middleOf(label.box).x, y: above ? label.box.top : label.box.bottom });
      const [x, y] = [edge.x, edge.y + (above ? -1 : 1) * (size / 2 + 3)];
      const half = context.measureText(text).width / 2 + 1;
      const box = { left: x - half, right: x + half, top: y - size / 2, bottom: y + size / 2 };
      return { text, font, x, y, box, colour: label.colour };
    });
    if (placed.some(({ box }) => taken.some((other) => overlap(box, other)))) {
      continue;
    }
    for (const { text, font, x, y, box, colour } of placed.filter((label) => overlap(label.box, screen))) {
      taken.push(box);
      Object.assign(context, { font, fillStyle: colour });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }
}

/** What stands above the people: planes at their gates, the selection and the labels. */
export function drawOverlay(surface: Surface, view: View, overlay: Overlay): void {
  const { layout, frame, hidden, selected, palette } = overlay;
  surface.clear();
  const context = surface.inLayoutPixels(view);
  context.lineJoin = "round";
  for (const [gate, flight] of hidden.has(planesKey) ? [] : (frame?.occupants ?? [])) {
    const plane = layout.planes.get(gate);
    if (plane) {
      context.fillStyle = flight.delayed ? palette.delayed : palette.onTime;
      context.fill(pathOf(plane.outline));
    }
  }
  context.strokeStyle = palette.selection;
  for (const { outline } of selected) {
    for (const [pixels, alpha] of [
      [10, 0.25],
      [2.5, 1],
    ] as const) {
      Object.assign(context, { lineWidth: pixels / view.scale, globalAlpha: alpha });
      context.stroke(pathOf(outline));
    }
  }
  drawLabels(surface.inScreenPixels(), view, labelsOf(overlay, view), palette);
}
