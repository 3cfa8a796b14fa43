import { type Box, planesKey, type Shape } from "../data/layout";
import type { View } from "./camera";
import { drawLabels, type Scene } from "./labels";
import { pathOf } from "./scenery";
import type { Surface } from "./surface";

/** What stands above the people: planes at their gates, the selection and the labels. */
export function drawOverlay(surface: Surface, view: View, scene: Scene, selected: Shape[], squares: Box[]): void {
  const { layout, frame, hidden, palette } = scene;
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
  surface.inScreenPixels().lineWidth = 2;
  for (const { left, top, right, bottom } of squares) {
    context.strokeRect(left - 3, top - 3, right - left + 6, bottom - top + 6);
  }
  drawLabels(context, view, scene);
}
