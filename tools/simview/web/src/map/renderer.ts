import type { Frame } from "../data/frame";
import { gatesKey } from "../data/layout";
import type { Moment } from "../data/player";
import type { Header } from "../data/source";
import type { Town } from "../data/town";
import type { View } from "./camera";
import { Crowding } from "./crowding";
import { drawGates } from "./gates";
import { positionsAt } from "./motion";
import { drawOverlay } from "./overlay";
import type { Palette } from "./palette";
import { isThrong, paintPeople } from "./people";
import { Raster } from "./raster";
import { drawScenery } from "./scenery";
import { selectedFlight, selectedShapes, selectedSquares, type Selection } from "./selection";
import { Surface } from "./surface";
import { paintHazard, paintMarks, paintShelters, paintStreets } from "./town";

export const passengersKey = "passengers";
export const crowdingKey = "crowding";

/** A throng gives up some sharpness to keep moving smoothly. */
const throngRatio = 1.5;
const throngCrowdingRatio = 0.25;
/** Below this zoom, in screen pixels for a metre, a town's coloured streets stand for its walkers. */
const leastWalkerMetrePixels = 0.5;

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
  private readonly town: Surface | undefined;
  private readonly people: Surface;
  private readonly gates: Surface | undefined;
  private readonly overlay: Surface;
  private readonly townRaster = new Raster();
  private readonly peopleRaster = new Raster();
  private readonly metresPerPixel: number;
  private readonly hasStreets: boolean;
  private readonly crowdingMap: Crowding | undefined;

  constructor(
    parent: HTMLElement,
    private readonly header: Header,
  ) {
    const { layout, town } = header;
    this.scenery = new Surface(parent, "scenery");
    this.crowding = new Surface(parent, "crowding");
    this.town = town && new Surface(parent, "town");
    this.people = new Surface(parent, "people");
    this.gates = layout.gates.size > 0 ? new Surface(parent, "gates") : undefined;
    this.overlay = new Surface(parent, "overlay");
    this.metresPerPixel = layout.metresPerPixel ?? 1;
    this.hasStreets = (town?.streets.length ?? 0) > 0;
    this.crowdingMap =
      layout.metresPerPixel && !this.hasStreets ? new Crowding(layout, layout.metresPerPixel) : undefined;
  }

  draw(view: View, moment: Moment | undefined, look: Look): void {
    if (view.width < 1 || view.height < 1) {
      return;
    }
    const { layout, town } = this.header;
    const { hidden, selection, palette } = look;
    const frame = moment?.frame;
    const ratio = Math.min(devicePixelRatio, 2);
    const throng = frame !== undefined && isThrong(frame.people);
    this.scenery.update(view, ratio, [hidden, palette], () => drawScenery(this.scenery, view, layout, hidden, palette));
    if (this.crowdingMap) {
      const people = hidden.has(crowdingKey) ? undefined : frame?.people;
      this.crowding.update(view, throng ? throngCrowdingRatio : 1, [people], () =>
        this.crowdingMap?.draw(this.crowding, view, people),
      );
    }
    if (town && this.town) {
      const surface = this.town;
      surface.update(view, 1, [frame, hidden, palette], () => this.drawTown(surface, view, town, frame, look));
    }
    this.drawPeople(view, throng ? Math.min(ratio, throngRatio) : ratio, moment, look);

    // Most frames change no label, and text is slow to draw.
    const planes = JSON.stringify(
      [...(frame?.occupants ?? [])].map(([gate, { name, delayed }]) => [gate, name, delayed]),
    );
    const { gates } = this;
    gates?.update(view, ratio, [planes, hidden, palette], () => {
      gates.clear();
      if (!hidden.has(gatesKey)) {
        drawGates(gates, view, layout.gates, frame?.occupants, palette);
      }
    });
    const selected = selectedShapes(selection, layout, frame);
    const squares = town && frame ? selectedSquares(selection, view, town, frame.seconds, this.metresPerPixel) : [];
    const figures = JSON.stringify([frame?.checkpoints, frame?.shelters, frame?.counts?.["no-room"], squares]);
    const inputs = [planes, figures, hidden, palette, selected[0]];
    this.overlay.update(view, town ? Math.min(ratio, throngRatio) : ratio, inputs, () =>
      drawOverlay(this.overlay, view, { layout, town, frame, hidden, palette }, selected, squares),
    );
  }

  private drawTown(
    surface: Surface,
    view: View,
    town: Town,
    frame: Frame | undefined,
    { hidden, palette }: Look,
  ): void {
    const [raster, at] = [this.townRaster, surface.placing(view)];
    raster.begin(surface.context.canvas);
    if (frame && town.hazard) {
      paintHazard(raster, at, town.hazard, frame.seconds, palette);
    }
    if (frame && !hidden.has(crowdingKey)) {
      paintStreets(raster, at, town, frame, this.metresPerPixel, palette);
    }
    if (frame && !hidden.has(passengersKey)) {
      paintMarks(raster, at, town, frame.seconds, this.metresPerPixel, palette);
      paintShelters(raster, at, town, frame, palette);
    }
    raster.show(surface.context);
  }

  private drawPeople(
    view: View,
    ratio: number,
    moment: Moment | undefined,
    { hidden, selection, palette }: Look,
  ): void {
    const { people: surface, peopleRaster: raster, metresPerPixel } = this;
    const isFar = this.hasStreets && view.scale / metresPerPixel < leastWalkerMetrePixels;
    const shown = hidden.has(passengersKey) || isFar ? undefined : moment;
    const flightId = selection?.kind === "flight" ? selection.flight.id : selectedFlight(selection, shown?.frame)?.id;
    surface.update(view, ratio, [shown?.frame, shown?.next, shown?.share, palette, flightId], () => {
      raster.begin(surface.context.canvas);
      if (shown) {
        const crowd = { people: shown.frame.people, positions: positionsAt(shown), metresPerPixel };
        // A town's legend counts those who are held up as walking.
        const states = this.header.town ? { ...palette.states, queueing: palette.states.walking } : palette.states;
        paintPeople(raster, surface.placing(view), crowd, { ...palette, states }, flightId);
      }
      raster.show(surface.context);
    });
  }
}
