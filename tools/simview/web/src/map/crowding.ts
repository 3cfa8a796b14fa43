import type { People } from "../data/frame";
import { type Layout, obstaclesOf, piecesOf, type Point } from "../data/layout";
import type { View } from "./camera";
import { Floor } from "./floor";
import { crowdingLevels, packed } from "./palette";
import { Raster } from "./raster";
import { pathOf } from "./scenery";
import { Surface } from "./surface";

/** Below this zoom, in screen pixels for a metre, a crowd is drawn larger than it is, so that it can still be seen. */
const leastMetrePixels = 4;
const colours = crowdingLevels.map(({ colour }) => packed(colour));

/** Colours each square metre of the floor by its level of service. */
export class Crowding {
  private readonly raster = new Raster();
  /** Opaque on the floor, short of its walls. It is not on the page. */
  private readonly mask = new Surface(document.createElement("div"), "mask");
  private floor: Floor | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly metresPerPixel: number,
  ) {}

  draw(surface: Surface, view: View, people: People | undefined): void {
    const { raster, metresPerPixel } = this;
    const isNear = view.scale / metresPerPixel >= leastMetrePixels;
    const { left, top, scale } = surface.placing(view);
    const side = scale / metresPerPixel;
    const reach = isNear ? 0 : leastMetrePixels * surface.ratio;
    raster.begin(surface.context.canvas);
    if (people) {
      this.floor ??= new Floor(this.layout, metresPerPixel);
      this.floor.densities(people.x, people.y, ({ column, row }, density) => {
        const level = crowdingLevels.findLastIndex((start) => density > start.density);
        if (level >= 0) {
          const [x, y] = [left + column * side, top + row * side];
          raster.box(x - reach, y - reach, x + side + reach, y + side + reach, colours[level] ?? 0, 155 + 20 * level);
        }
      });
    }
    raster.show(surface.context);
    if (isNear && !raster.isBlank()) {
      this.mask.update(view, surface.ratio, [], () => this.drawMask(view));
      surface.context.globalCompositeOperation = "destination-in";
      surface.context.drawImage(this.mask.context.canvas, 0, 0);
    }
  }

  private drawMask(view: View): void {
    this.mask.clear();
    const context = this.mask.inLayoutPixels(view);
    const cuts = (outlines: Point[][]) => {
      context.globalCompositeOperation = "destination-out";
      for (const path of outlines.map(pathOf)) {
        context.fill(path);
        context.stroke(path);
      }
    };
    context.lineWidth = 3 / view.scale;
    for (const { contour, holes } of piecesOf(this.layout)) {
      context.globalCompositeOperation = "source-over";
      context.fill(pathOf(contour));
      cuts(holes);
      context.stroke(pathOf(contour));
    }
    cuts(obstaclesOf(this.layout));
  }
}
