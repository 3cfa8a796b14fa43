import type { Flight, Frame } from "../data/frame";
import { contains, type Layer, type Layout, planesKey, type Point, type Shape } from "../data/layout";

export type Selection =
  | { kind: "flight"; flight: Flight }
  | { kind: "gate"; id: string }
  | { kind: "parking" }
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
  if (!selection || selection.kind === "shape" || selection.kind === "parking") {
    return selection?.kind === "shape" ? [selection.shape] : [];
  }
  const flight = selection.kind === "flight" ? (selectedFlight(selection, frame) ?? selection.flight) : undefined;
  const gate = selection.kind === "gate" ? selection.id : (flight?.gate ?? "");
  const isThere = !flight || ["at-gate", ""].includes(flight.phase);
  return [isThere ? layout.planes.get(gate) : undefined, layout.gates.get(gate)].filter((shape) => shape !== undefined);
}

/** The topmost shape at a point. Planes and gates are hard to hit, so anything within `reach` of their box counts. */
export function pick(layout: Layout, hidden: ReadonlySet<string>, point: Point, reach: number): Selection | undefined {
  const isNear = ({ box }: Shape) =>
    point.x >= box.left - reach &&
    point.x <= box.right + reach &&
    point.y >= box.top - reach &&
    point.y <= box.bottom + reach;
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
