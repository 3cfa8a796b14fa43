import type { Frame } from "../data/frame";
import { type Hazard, type Town, whereabouts } from "../data/town";
import { crowdingLevels, packed, type Palette } from "./palette";
import type { Raster } from "./raster";
import type { Placing } from "./surface";

const streetMetres = 2;
const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** A tint over the ground that the hazard has reached, in one box for each run of squares in a row. */
export function paintHazard(raster: Raster, at: Placing, hazard: Hazard, seconds: number, palette: Palette): void {
  const { columns, times } = hazard;
  const [left, top, side] = [at.left + hazard.x * at.scale, at.top + hazard.y * at.scale, hazard.side * at.scale];
  const colour = packed(palette.hazard);
  for (let first = 0, end = 0; first < times.length; first = Math.max(end, first + 1)) {
    const [row, column] = [Math.floor(first / columns), first % columns];
    end = first;
    while (end < (row + 1) * columns && (times[end] ?? Infinity) <= seconds) {
      ++end;
    }
    if (end > first) {
      const farColumn = column + end - first;
      raster.box(left + column * side, top + row * side, left + farColumn * side, top + (row + 1) * side, colour, 90);
    }
  }
}

/** Each street that has walkers, in the colour of its level of service. The worse level shows where two meet. */
export function paintStreets(
  raster: Raster,
  at: Placing,
  town: Town,
  frame: Frame,
  metresPerPixel: number,
  palette: Palette,
): void {
  const { left, top, scale } = at;
  const free = palette.states.walking;
  const colours = [free, free, ...crowdingLevels.map(({ colour }) => colour)].map(packed);
  const width = clamp((streetMetres / metresPerPixel) * scale, 1, 6 * at.ratio);
  const { streets } = town;
  const levels = frame.streetLevels;
  for (let i = 0; i < levels.length && 4 * i < streets.length; ++i) {
    const level = levels.charCodeAt(i) - "A".charCodeAt(0);
    if (level >= 0) {
      raster.line(
        left + (streets[4 * i] ?? 0) * scale,
        top + (streets[4 * i + 1] ?? 0) * scale,
        left + (streets[4 * i + 2] ?? 0) * scale,
        top + (streets[4 * i + 3] ?? 0) * scale,
        width,
        colours[level] ?? 0,
        level < 2 ? 130 : 240 + level,
      );
    }
  }
}

/** A square for the people who are not in the street, whose area grows with their number. */
export function paintMarks(
  raster: Raster,
  at: Placing,
  town: Town,
  seconds: number,
  metresPerPixel: number,
  palette: Palette,
): void {
  const { left, top, scale, ratio } = at;
  const colours = Object.fromEntries(whereabouts.map((name) => [name, packed(palette.whereabouts[name])]));
  const least = town.marks.length > 5000 ? 0.5 : 2 * ratio;
  for (const { x, y, state, people, from, until } of town.marks) {
    if (from <= seconds && seconds < until) {
      const half = clamp((Math.sqrt(people) / metresPerPixel) * scale, least, 9 * ratio);
      const [across, down] = [left + x * scale, top + y * scale];
      raster.box(
        across - half,
        down - half,
        across + half,
        down + half,
        colours[state] ?? 0,
        state === "indoors" || state === "stayed" ? 200 : 250,
      );
    }
  }
}

/** Half the side of a shelter's gauge, in screen pixels. */
export const gaugePixels = (town: Town): number => (town.shelters.length > 100 ? 3 : 8);

/** A gauge that fills from the bottom. A shelter without a limit is scaled to the fullest such shelter. */
export function paintShelters(
  raster: Raster,
  { left, top, scale, ratio }: Placing,
  town: Town,
  frame: Frame,
  palette: Palette,
): void {
  const [safe, full, empty] = [palette.whereabouts.safe, palette.whereabouts["no-room"], palette.floor].map(packed);
  const [half, edge] = [gaugePixels(town) * ratio, Math.ceil((gaugePixels(town) * ratio) / 5)];
  const fullest = frame.shelters.reduce((most, people) => Math.max(most, people), 1);
  town.shelters.forEach(({ x, y, capacity }, i) => {
    const share = capacity === 0 ? 1 : (frame.shelters[i] ?? 0) / (capacity ?? fullest);
    const colour = capacity !== undefined && share >= 1 ? full : safe;
    const [across, down] = [Math.round(left + x * scale), Math.round(top + y * scale)];
    const level = down + half - edge - 2 * (half - edge) * Math.min(share, 1);
    raster.box(across - half, down - half, across + half, down + half, colour ?? 0, 255);
    if (share < 1) {
      raster.box(across - half + edge, down - half + edge, across + half - edge, level, empty ?? 0, 255);
    }
  });
}
