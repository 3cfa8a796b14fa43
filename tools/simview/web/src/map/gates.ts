import type { Flight } from "../data/frame";
import { type Layout, middleOf } from "../data/layout";
import type { View } from "./camera";
import type { Palette } from "./palette";
import { pathOf } from "./scenery";
import type { Surface } from "./surface";

const leastPixels = 8;

/** An occupied gate is solid, in its plane's colour, and a free one is hollow. One too small to see becomes a square. */
export function drawGates(
  surface: Surface,
  view: View,
  gates: Layout["gates"],
  occupants: ReadonlyMap<string, Flight> | undefined,
  palette: Palette,
): void {
  const context = surface.inLayoutPixels(view);
  const least = leastPixels / view.scale;
  context.lineWidth = 1 / view.scale;
  const isOccupied = (id: string) => Number(occupants?.has(id) ?? false);
  // Where squares overlap, the occupied gate shows.
  for (const [id, { outline, box }] of [...gates].sort(([a], [b]) => isOccupied(a) - isOccupied(b))) {
    const flight = occupants?.get(id);
    const colour = flight && (flight.delayed ? palette.delayed : palette.onTime);
    const isSmall = Math.max(box.right - box.left, box.bottom - box.top) < least;
    const path = isSmall ? new Path2D() : pathOf(outline);
    if (isSmall) {
      const { x, y } = middleOf(box);
      path.rect(x - least / 2, y - least / 2, least, least);
    }
    // The people on a large gate show through it.
    const globalAlpha = isSmall ? 1 : colour ? 0.6 : 0;
    Object.assign(context, { fillStyle: colour ?? palette.floor, strokeStyle: colour ?? palette.faint, globalAlpha });
    context.fill(path);
    context.globalAlpha = 1;
    context.stroke(path);
  }
}
