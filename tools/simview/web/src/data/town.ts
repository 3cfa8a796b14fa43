import { type Fields, fieldsOf, listOf, numberOf, textOf } from "./json";
import { type Layer, type Point, readLayer } from "./layout";

/** Where a town's people may be, in the order of the legend. */
export const whereabouts = ["stayed", "indoors", "walking", "safe", "cut-off", "trapped", "no-room", "caught"] as const;
export type Whereabouts = (typeof whereabouts)[number];

/** People who stay in one place from one time until another. */
export interface Mark extends Point {
  state: Whereabouts;
  people: number;
  from: number;
  until: number;
}

export interface Shelter extends Point {
  name: string;
  capacity: number | undefined;
}

/** When a hazard comes to each square of a grid, row by row from its corner. */
export interface Hazard extends Point {
  side: number;
  columns: number;
  times: number[];
}

export interface Town {
  hazard: Hazard | undefined;
  /** In drawing order: those who need help come last. */
  marks: Mark[];
  shelters: Shelter[];
  /** x and y of one end and of the other, for each street in turn. */
  streets: Float32Array;
  damage: Layer[];
}

const damageLayers = [
  { state: "damaged", name: "Damaged buildings", color: "#ead6bd" },
  { state: "collapsed", name: "Collapsed buildings", color: "#8a5a3c" },
  { state: "narrowed", name: "Narrowed streets", color: "#a9a1b8" },
  { state: "blocked", name: "Blocked streets", color: "#4c3a6b" },
];

const pointOf = ({ x, y }: Fields): Point => ({ x: numberOf(x) ?? 0, y: numberOf(y) ?? 0 });

function readMark(fields: Fields): Mark {
  const { x, y } = pointOf(fields);
  const state = whereabouts.find((name) => name === fields.state) ?? "indoors";
  const [people, from, until] = [fields.people, fields.from, fields.until].map(numberOf);
  return { x, y, state, people: people ?? 1, from: from ?? -Infinity, until: until ?? Infinity };
}

function readHazard(fields: Fields): Hazard | undefined {
  const [side = 0, columns = 0] = [fields.side, fields.columns].map(numberOf);
  const times = listOf(fields.times).map((time) => numberOf(time) ?? Infinity);
  return side > 0 && columns >= 1 ? { ...pointOf(fields), side, columns: Math.floor(columns), times } : undefined;
}

export function readTown(fields: Fields): Town {
  const items = (key: string) => listOf(fields[key]).map(fieldsOf);
  const damage = items("damage");
  return {
    hazard: readHazard(fieldsOf(fields.hazard)),
    marks: items("marks")
      .map(readMark)
      .sort((a, b) => whereabouts.indexOf(a.state) - whereabouts.indexOf(b.state)),
    shelters: items("shelters").map((shelter) => ({
      ...pointOf(shelter),
      name: textOf(shelter.name),
      capacity: numberOf(shelter.capacity),
    })),
    streets: new Float32Array(
      listOf(fields.streets).flatMap((ends) => [0, 1, 2, 3].map((i) => Number(listOf(ends)[i]))),
    ),
    damage: damageLayers
      .map(({ state, name, color }) => {
        const shapes = damage.filter((shape) => shape.state === state);
        return readLayer("damage", name, {
          color,
          points: shapes.map((s) => s.points),
          ids: shapes.map((s) => s.name),
        });
      })
      .filter((layer) => layer.shapes.length > 0),
  };
}
