import { type Box, boxOf, type Layout, piecesOf, planesKey, type Point } from "../data/layout";
import { toLayout, type View } from "./camera";
import { layerColours, type Palette } from "./palette";
import type { Surface } from "./surface";

const mostEdged = 10_000;
const traced = new WeakMap<Point[], { path: Path2D; box: Box }>();

function trace(outline: Point[]): { path: Path2D; box: Box } {
  let known = traced.get(outline);
  if (!known) {
    traced.set(outline, (known = { path: new Path2D(), box: boxOf(outline) }));
    for (const { x, y } of outline) {
      known.path.lineTo(x, y);
    }
    known.path.closePath();
  }
  return known;
}

export const pathOf = (outline: Point[]): Path2D => trace(outline).path;

/** The floor and the layers: all that does not change with time. */
export function drawScenery(
  surface: Surface,
  view: View,
  layout: Layout,
  hidden: ReadonlySet<string>,
  palette: Palette,
) {
  surface.clear();
  const context = surface.inLayoutPixels(view);
  const first = toLayout(view, { x: 0, y: 0 });
  const last = toLayout(view, { x: view.width, y: view.height });
  const inSight = (outlines: Point[][]) =>
    outlines
      .map(trace)
      .filter(({ box }) => box.right >= first.x && box.left <= last.x && box.bottom >= first.y && box.top <= last.y)
      .map(({ path }) => path);
  const paint = (paths: Path2D[], fill: string | undefined, edge: string, edgePixels: number) => {
    context.fillStyle = fill ?? edge;
    context.strokeStyle = edge;
    context.lineWidth = edgePixels / view.scale;
    // The edges of a whole city's buildings would hide its streets, and take most of the time to draw.
    const edged = paths.length < mostEdged;
    for (const path of paths) {
      if (fill) {
        context.fill(path);
      }
      if (!fill || edged) {
        context.stroke(path);
      }
    }
  };

  context.lineJoin = "round";
  for (const piece of piecesOf(layout)) {
    paint([pathOf(piece.contour)], palette.floor, palette.wall, 1);
    // A hole may cross the contour or another hole, so all are filled after all are edged.
    const holes = inSight(piece.holes);
    context.globalCompositeOperation = "source-atop";
    paint(holes, undefined, palette.wall, 2);
    context.globalCompositeOperation = "destination-out";
    holes.forEach((hole) => context.fill(hole));
    context.globalCompositeOperation = "source-over";
  }

  for (const layer of layout.layers.filter(({ key, kind }) => kind !== "gate" && !hidden.has(key))) {
    const paths = inSight(layer.shapes.map((shape) => shape.outline));
    const { fill, edge } = layerColours(layer, palette);
    if (layer.key === planesKey) {
      // An empty stand is only hinted at; the overlay draws the planes that are there.
      context.globalAlpha = 0.45;
      paint(paths, undefined, palette.wall, 1);
      context.globalAlpha = 1;
    } else {
      paint(paths, fill, edge, layer.kind === "goal" ? 3 : 0.75);
    }
  }
}
