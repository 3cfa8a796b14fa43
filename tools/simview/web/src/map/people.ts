import { type People, states } from "../data/frame";
import type { Positions } from "./motion";
import { packed, type Palette } from "./palette";
import type { Raster } from "./raster";
import type { Placing } from "./surface";

const bodyRadiusMetres = 0.22;

export interface Crowd {
  people: People;
  positions: Positions;
  metresPerPixel: number;
}

export const isThrong = (people: People): boolean => people.key.length > 3000;

/** All but the passengers of the chosen flight are faded, unless the frame does not say who flies with which. */
export function paintPeople(
  raster: Raster,
  at: Placing,
  crowd: Crowd,
  palette: Palette,
  flightId: string | undefined,
): void {
  const { state, flight, flightIds } = crowd.people;
  const { x, y } = crowd.positions;
  const { left, top, scale, ratio } = at;
  const colours = states.map((name) => packed(palette.states[name]));
  const fades = flightId !== undefined && flightIds.length > 0;
  const chosen = flightIds.indexOf(flightId ?? "");
  const leastPixels = isThrong(crowd.people) || at.isNarrow ? 1.2 : 1.8;
  const radius = Math.max((bodyRadiusMetres / crowd.metresPerPixel) * scale, leastPixels * ratio);
  for (let i = 0; i < state.length; ++i) {
    const alpha = !fades || flight[i] === chosen ? 255 : 60;
    raster.disc(left + (x[i] ?? 0) * scale, top + (y[i] ?? 0) * scale, radius, colours[state[i] ?? 0] ?? 0, alpha);
  }
}
