import type { Layout } from "../data/layout";
import type { Moment } from "../data/player";
import type { View } from "./camera";
import { type Positions, positionsAt } from "./motion";
import { drawOverlay } from "./overlay";
import type { Palette } from "./palette";
import { type Crowd, isThrong, paintCrowding, paintPeople } from "./people";
import { Raster } from "./raster";
import { drawScenery } from "./scenery";
import { selectedFlight, selectedShapes, type Selection } from "./selection";
import { Surface } from "./surface";

export const passengersKey = "passengers";
export const crowdingKey = "crowding";

/** Crowding is a blur, so the browser may stretch it from a small canvas. */
const crowdingRatio = 0.25;
/** A throng gives up some sharpness to keep moving smoothly. */
const throngRatio = 1.5;

/** What the user has chosen to see. */
export interface Look {
  /** The keys of layers, and the two above. */
  hidden: ReadonlySet<string>;
  selection: Selection | undefined;
  palette: Palette;
}

/** Draws the map on a stack of canvases. */
export class Renderer {
  private readonly scenery: Surface;
  private readonly crowding: Surface;
  private readonly people: Surface;
  private readonly overlay: Surface;
  private readonly crowdingRaster = new Raster();
  private readonly peopleRaster = new Raster();

  constructor(
    parent: HTMLElement,
    private readonly layout: Layout,
  ) {
    this.scenery = new Surface(parent, "scenery");
    this.crowding = new Surface(parent, "crowding");
    this.people = new Surface(parent, "people");
    this.overlay = new Surface(parent, "overlay");
  }

  draw(view: View, moment: Moment | undefined, { hidden, selection, palette }: Look): void {
    if (view.width < 1 || view.height < 1) {
      return;
    }
    const { layout } = this;
    const frame = moment?.frame;
    const ratio = Math.min(devicePixelRatio, 2);
    const flightId = selectedFlight(selection, frame)?.id;
    let positions: Positions | undefined;

    const paintLayer = (surface: Surface, raster: Raster, key: string, paint: (crowd: Crowd) => void) => () => {
      raster.begin(surface.context.canvas);
      if (moment && !hidden.has(key)) {
        positions ??= positionsAt(moment);
        const metresPerPixel = layout.metresPerPixel ?? 1;
        paint({ people: moment.frame.people, positions, view, ratio: surface.ratio, metresPerPixel });
      }
      raster.show(surface.context);
    };
    const drawCrowding = paintLayer(this.crowding, this.crowdingRaster, crowdingKey, (crowd) =>
      paintCrowding(this.crowdingRaster, crowd),
    );
    const drawPeople = paintLayer(this.people, this.peopleRaster, passengersKey, (crowd) =>
      paintPeople(this.peopleRaster, crowd, palette, flightId),
    );

    const instant = [frame, moment?.next, moment?.share, hidden];
    // Most frames change no plane, and text is slow to draw.
    const planes = JSON.stringify(
      [...(frame?.occupants ?? [])].map(([gate, { name, delayed }]) => [gate, name, delayed]),
    );
    const selected = selectedShapes(selection, layout, frame);
    this.scenery.update(view, ratio, [hidden, palette], () => drawScenery(this.scenery, view, layout, hidden, palette));
    if (layout.metresPerPixel !== undefined) {
      this.crowding.update(view, crowdingRatio, instant, drawCrowding);
    }
    const peopleRatio = frame && isThrong(frame.people) ? Math.min(ratio, throngRatio) : ratio;
    this.people.update(view, peopleRatio, [...instant, palette, flightId], drawPeople);
    this.overlay.update(view, ratio, [planes, hidden, palette, selected[0]], () =>
      drawOverlay(this.overlay, view, { layout, frame, hidden, palette }, selected),
    );
  }
}
