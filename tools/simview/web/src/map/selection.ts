import type { Flight, Frame } from "../data/frame";
import { type Box, contains, type Layer, type Layout, planesKey, type Point, type Shape } from "../data/layout";
import { type Mark, peopleAt, type Shelter, type Town } from "../data/town";
import type { View } from "./camera";
import { placingOf } from "./surface";
import { gaugeSquare, markSquare } from "./town";

export type Selection =
  | { kind: "flight"; flight: Flight }
  | { kind: "gate"; id: string }
  | { kind: "parking" }
  | { kind: "shelter"; shelter: Shelter; index: number }
  /** All the marks of one place. */
  | { kind: "marks"; marks: Mark[] }
  | { kind: "shape"; layer: Layer; shape: Shape };

/** The selected flight as this frame has it, or the one at the selected gate. */
export function selectedFlight(selection: Selection | undefined, frame: Frame | undefined): Flight | undefined {
  if (selection?.kind === "flight") {
    return frame?.flights.find((flight) => flight.id === selection.flight.id);
  }
  return selection?.kind === "gate" ? frame?.occupants.get(selection.id) : undefined;
}

/** Where a selection is on the map: a shape, or a gate's plane and then the gate. Another flight's plane is left out. */
export function selectedShapes(selection: Selection | undefined, layout: Layout, frame: Frame | undefined): Shape[] {
  if (selection?.kind !== "flight" && selection?.kind !== "gate") {
    return selection?.kind === "shape" ? [selection.shape] : [];
  }
  const flight = selection.kind === "flight" ? (selectedFlight(selection, frame) ?? selection.flight) : undefined;
  const gate = selection.kind === "gate" ? selection.id : (flight?.gate ?? "");
  const isThere = !flight || ["at-gate", ""].includes(flight.phase);
  return [isThere ? layout.planes.get(gate) : undefined, layout.gates.get(gate)].filter((shape) => shape !== undefined);
}

/** Where a selection in a town is, on the screen. */
export function selectedSquares(
  selection: Selection | undefined,
  view: View,
  town: Town,
  seconds: number,
  metresPerPixel: number,
): Box[] {
  const at = placingOf(view);
  if (selection?.kind === "shelter") {
    return [gaugeSquare(at, town, selection.shelter)];
  }
  return (selection?.kind === "marks" ? selection.marks : [])
    .filter((mark) => peopleAt(mark, seconds) > 0)
    .map((mark) => markSquare(at, town, mark, peopleAt(mark, seconds), metresPerPixel));
}

const distanceTo = ({ left, top, right, bottom }: Box, { x, y }: Point) =>
  Math.max(left - x, x - right, top - y, y - bottom, 0);

/** The nearest shelter or mark within `reach` of a point, both in screen pixels. Of two as near, it is the upper. */
export function pickInTown(
  town: Town,
  seconds: number,
  view: View,
  metresPerPixel: number,
  point: Point,
  reach: number,
): Selection | undefined {
  const at = placingOf(view);
  let nearest = reach;
  function isNearest(square: Box): boolean {
    const distance = distanceTo(square, point);
    nearest = Math.min(nearest, distance);
    return distance === nearest;
  }
  const mark = town.marks
    .filter((each) => {
      const people = peopleAt(each, seconds);
      return people > 0 && isNearest(markSquare(at, town, each, people, metresPerPixel));
    })
    .at(-1);
  const shelter = town.shelters.filter((each) => isNearest(gaugeSquare(at, town, each))).at(-1);
  if (shelter) {
    return { kind: "shelter", shelter, index: town.shelters.indexOf(shelter) };
  }
  return mark && { kind: "marks", marks: town.marks.filter(({ x, y }) => x === mark.x && y === mark.y) };
}

/** The topmost shape at a point. Planes and gates are hard to hit, so anything within `reach` of their box counts. */
export function pick(layout: Layout, hidden: ReadonlySet<string>, point: Point, reach: number): Selection | undefined {
  const isNear = ({ box }: Shape) => distanceTo(box, point) <= reach;
  for (const layer of layout.layers.filter(({ key }) => !hidden.has(key)).reverse()) {
    const near = layer.shapes.filter(isNear);
    const isStand = layer.kind === "gate" || layer.key === planesKey;
    const shape =
      near.find(({ outline }) => contains(outline, point)) ?? (isStand || layer.kind === "goal" ? near[0] : undefined);
    if (shape) {
      return isStand && layout.gates.has(shape.id) ? { kind: "gate", id: shape.id } : { kind: "shape", layer, shape };
    }
  }
  return undefined;
}
