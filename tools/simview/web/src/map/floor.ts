// The floor in squares of one metre, measured as crowdsim --density measures it. Lengths here are metres.
import { contains, type Layout, obstaclesOf, piecesOf, type Point, signedArea } from "../data/layout";

const samplesPerMetre = 5;
const blockMetres = 16;
const blockSamples = blockMetres * samplesPerMetre;
/** Small integers are a Map's fast keys. They repeat only after 32 km. */
const keyOf = (column: number, row: number) => row * 2 ** 15 + column;

interface Wall {
  from: Point;
  to: Point;
  /** What crossing it from the left adds: 1 inside the contour, and 2 inside each obstacle. The floor is at 1. */
  winding: number;
}

interface Block {
  /** The sum of windings at each sample. */
  samples: Int16Array;
  walls: Wall[];
}

export interface Square {
  column: number;
  row: number;
  floorArea: number;
  /** The point of floor that is nearest to its middle. */
  floorPoint: Point;
  /** Itself and those of its eight neighbours that no wall hides. */
  window: Square[] | undefined;
  windowArea: number;
  people: number;
}

const side = (a: Point, b: Point, c: Point) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
const hides = ({ from, to }: Wall, a: Point, b: Point) =>
  side(from, to, a) !== side(from, to, b) && side(a, b, from) !== side(a, b, to);

/** Measures only where people come, and remembers it. */
export class Floor {
  private readonly wallsByBand = new Map<number, Wall[]>();
  private readonly blocks = new Map<number, Block>();
  private readonly squares = new Map<number, Square>();

  constructor(
    layout: Layout,
    private readonly metresPerPixel: number,
  ) {
    const holes: Point[][] = [];
    for (const piece of piecesOf(layout)) {
      const [corner] = piece.contour;
      // An island in a hole undoes the hole.
      this.addWalls(piece.contour, corner && holes.some((hole) => contains(hole, corner)) ? -2 : 1);
      for (const hole of piece.holes) {
        this.addWalls(hole, 2);
        holes.push(hole);
      }
    }
    obstaclesOf(layout).forEach((outline) => this.addWalls(outline, 2));
  }

  /** Tells the people for each square metre of floor in the window of each square that has any. */
  densities(x: Float32Array, y: Float32Array, visit: (square: Square, density: number) => void): void {
    const touched: Square[] = [];
    for (let i = 0; i < x.length; ++i) {
      const own = this.square(
        Math.floor((x[i] ?? 0) * this.metresPerPixel),
        Math.floor((y[i] ?? 0) * this.metresPerPixel),
      );
      for (const square of this.windowOf(own)) {
        if (square.people++ === 0) {
          touched.push(square);
        }
      }
    }
    for (const square of touched) {
      this.windowOf(square);
      // A scrap of floor in a corner would make a crowd of one person.
      visit(square, square.people / Math.max(square.windowArea, 1));
      square.people = 0;
    }
  }

  private addWalls(pixels: Point[], weight: number): void {
    const outline = pixels.map(({ x, y }) => ({ x: x * this.metresPerPixel, y: y * this.metresPerPixel }));
    const turn = Math.sign(signedArea(outline));
    outline.forEach((to, i) => {
      const from = outline.at(i - 1) ?? to;
      const wall = { from, to, winding: weight * turn * Math.sign(from.y - to.y) };
      const last = Math.floor((Math.max(from.y, to.y) + 1) / blockMetres);
      const first = Math.max(Math.floor((Math.min(from.y, to.y) - 1) / blockMetres), last - 2 ** 11);
      for (let band = first; band <= last; ++band) {
        const walls = this.wallsByBand.get(band) ?? [];
        walls.push(wall);
        this.wallsByBand.set(band, walls);
      }
    });
  }

  private blockOf(column: number, row: number): Block {
    const [across, band] = [Math.floor(column / blockMetres), Math.floor(row / blockMetres)];
    let block = this.blocks.get(keyOf(across, band));
    if (!block) {
      block = measureBlock(this.wallsByBand.get(band) ?? [], across * blockMetres, band * blockMetres);
      this.blocks.set(keyOf(across, band), block);
    }
    return block;
  }

  private square(column: number, row: number): Square {
    let square = this.squares.get(keyOf(column, row));
    if (!square) {
      square = measureSquare(this.blockOf(column, row), column, row);
      this.squares.set(keyOf(column, row), square);
    }
    return square;
  }

  private windowOf(square: Square): Square[] {
    if (!square.window) {
      const { walls } = this.blockOf(square.column, square.row);
      const isSeen = (other: Square) =>
        other.floorArea > 0 && !walls.some((wall) => hides(wall, square.floorPoint, other.floorPoint));
      const around = [-1, 0, 1].flatMap((down) =>
        [-1, 0, 1].map((right) => this.square(square.column + right, square.row + down)),
      );
      square.window = square.floorArea > 0 ? around.filter(isSeen) : [];
      square.windowArea = square.window.reduce((sum, other) => sum + other.floorArea, 0);
    }
    return square.window;
  }
}

function measureBlock(band: Wall[], left: number, top: number): Block {
  const samples = new Int16Array(blockSamples ** 2);
  const firstFrom = (metres: number) => Math.min(Math.max(Math.ceil(metres * samplesPerMetre - 0.5), 0), blockSamples);
  const toTheLeft = band.filter(({ from, to }) => Math.min(from.x, to.x) < left + blockMetres + 1);
  for (const { from, to, winding } of toTheLeft) {
    const end = firstFrom(Math.max(from.y, to.y) - top);
    for (let row = firstFrom(Math.min(from.y, to.y) - top); row < end; ++row) {
      const share = (top + (row + 0.5) / samplesPerMetre - from.y) / (to.y - from.y);
      const column = firstFrom(from.x + share * (to.x - from.x) - left);
      if (column < blockSamples) {
        samples[row * blockSamples + column] = (samples[row * blockSamples + column] ?? 0) + winding;
      }
    }
  }
  for (let at = 0; at < samples.length; ++at) {
    samples[at] = (samples[at] ?? 0) + (at % blockSamples > 0 ? (samples[at - 1] ?? 0) : 0);
  }
  return { samples, walls: toTheLeft.filter(({ from, to }) => Math.max(from.x, to.x) > left - 1) };
}

function measureSquare({ samples }: Block, column: number, row: number): Square {
  const start = (metre: number) => (metre - Math.floor(metre / blockMetres) * blockMetres) * samplesPerMetre;
  let [onFloor, nearest, floorPoint] = [0, Infinity, { x: column, y: row }];
  for (let down = 0; down < samplesPerMetre; ++down) {
    for (let right = 0; right < samplesPerMetre; ++right) {
      if (samples[(start(row) + down) * blockSamples + start(column) + right] === 1) {
        const [x, y] = [(right + 0.5) / samplesPerMetre, (down + 0.5) / samplesPerMetre];
        const fromMiddle = (x - 0.5) ** 2 + (y - 0.5) ** 2;
        ++onFloor;
        if (fromMiddle < nearest) {
          [nearest, floorPoint] = [fromMiddle, { x: column + x, y: row + y }];
        }
      }
    }
  }
  return {
    column,
    row,
    floorArea: onFloor / samplesPerMetre ** 2,
    floorPoint,
    window: undefined,
    windowArea: 0,
    people: 0,
  };
}
