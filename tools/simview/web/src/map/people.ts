import { type People, states } from "../data/frame";
import { toScreen, type View } from "./camera";
import type { Positions } from "./motion";
import { crowdingLevels, packed, type Palette } from "./palette";
import type { Raster } from "./raster";

const bodyRadiusMetres = 0.22;
const haloRadiusMetres = 1.2;

export interface Crowd {
  people: People;
  positions: Positions;
  view: View;
  /** Canvas pixels for each CSS pixel. */
  ratio: number;
  metresPerPixel: number;
}

export const isThrong = (people: People): boolean => people.key.length > 3000;

/** Gives a function that paints a disc of one size on any person. */
function stamper(
  raster: Raster,
  { positions, view, ratio, metresPerPixel }: Crowd,
  metres: number,
  leastPixels: number,
) {
  const origin = toScreen(view, { x: 0, y: 0 });
  const [left, top, scale] = [origin.x * ratio, origin.y * ratio, view.scale * ratio];
  const radius = Math.max((metres / metresPerPixel) * view.scale, leastPixels) * ratio;
  const { x, y } = positions;
  return (i: number, colour: number, alpha: number) =>
    raster.disc(left + (x[i] ?? 0) * scale, top + (y[i] ?? 0) * scale, radius, colour, alpha);
}

/** If the flight has passengers here, everyone else is faded. */
export function paintPeople(raster: Raster, crowd: Crowd, palette: Palette, flightId: string | undefined): void {
  const { state, flight, flightIds } = crowd.people;
  const colours = states.map((name) => packed(palette.states[name]));
  const chosen = flightId === undefined ? -1 : flightIds.indexOf(flightId);
  const stamp = stamper(raster, crowd, bodyRadiusMetres, isThrong(crowd.people) || crowd.view.width < 500 ? 1.2 : 1.8);
  for (let i = 0; i < state.length; ++i) {
    stamp(i, colours[state[i] ?? 0] ?? 0, chosen < 0 || flight[i] === chosen ? 255 : 60);
  }
}

const knownLevels = new WeakMap<People, Uint8Array>();

/** How many crowding levels each person has reached, by the head count in the 3 m square around their square metre. */
function levelsOf(people: People, metresPerPixel: number): Uint8Array {
  let levels = knownLevels.get(people);
  if (levels) {
    return levels;
  }
  // Small integers are a Map's fast keys. They repeat only after 32 km.
  const rowLength = 2 ** 15;
  const cells = new Int32Array(people.x.length).map(
    (_, i) =>
      Math.floor((people.y[i] ?? 0) * metresPerPixel) * rowLength + Math.floor((people.x[i] ?? 0) * metresPerPixel),
  );
  const counts = new Map<number, number>();
  for (const cell of cells) {
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  const row = (cell: number) => (counts.get(cell - 1) ?? 0) + (counts.get(cell) ?? 0) + (counts.get(cell + 1) ?? 0);
  levels = new Uint8Array(cells.length).map((_, i) => {
    const cell = cells[i] ?? 0;
    const density = (row(cell - rowLength) + row(cell) + row(cell + rowLength)) / 9;
    return crowdingLevels.reduce((reached, level) => reached + (density >= level.density ? 1 : 0), 0);
  });
  knownLevels.set(people, levels);
  return levels;
}

/** A halo under everyone who is in a crowd, with the worst on top. */
export function paintCrowding(raster: Raster, crowd: Crowd): void {
  const levels = levelsOf(crowd.people, crowd.metresPerPixel);
  const colours = crowdingLevels.map(({ colour }) => packed(colour));
  const stamp = stamper(raster, crowd, haloRadiusMetres, 7);
  for (let i = 0; i < levels.length; ++i) {
    const level = levels[i] ?? 0;
    if (level > 0) {
      stamp(i, colours[level - 1] ?? 0, 135 + 20 * level);
    }
  }
}
