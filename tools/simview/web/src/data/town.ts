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
  /** A second, and the people who are there from then on, for each change in turn. Empty if all stay throughout. */
  steps: number[];
  isAtShelter: boolean;
}

export interface Shelter extends Point {
  name: string;
  capacity: number | undefined;
  destroyed: boolean;
  /** Those who found no room, and stay at its door. */
  outside: Mark[];
}

export function peopleAt({ people, from, until, steps }: Mark, seconds: number): number {
  if (seconds < from || seconds >= until) {
    return 0;
  }
  let present = people;
  for (let i = 0; i < steps.length && (steps[i] ?? 0) <= seconds; i += 2) {
    present = steps[i + 1] ?? 0;
  }
  return present;
}

export const totalAt = (marks: Mark[], seconds: number): number =>
  marks.reduce((sum, mark) => sum + peopleAt(mark, seconds), 0);

export const shelterStates = ["open", "full", "destroyed"] as const;
export type ShelterState = (typeof shelterStates)[number];

export const shelterState = ({ destroyed, capacity }: Shelter, people: number): ShelterState =>
  destroyed ? "destroyed" : people >= (capacity ?? Infinity) ? "full" : "open";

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
  { state: "damaged", name: "Damaged buildings", color: "#ead6bd", darkColour: "#57493a" },
  { state: "collapsed", name: "Collapsed buildings", color: "#8a5a3c", darkColour: "#bd8455" },
  { state: "narrowed", name: "Narrowed streets", color: "#a9a1b8", darkColour: "#655c85" },
  { state: "blocked", name: "Blocked streets", color: "#4c3a6b", darkColour: "#b9a3ff" },
];

const pointOf = ({ x, y }: Fields): Point => ({ x: numberOf(x) ?? 0, y: numberOf(y) ?? 0 });

const placeOf = ({ x, y }: Point) => `${x} ${y}`;

function readMark(fields: Fields, shelters: ReadonlyMap<string, Shelter>): Mark {
  const { x, y } = pointOf(fields);
  const state = whereabouts.find((name) => name === fields.state) ?? "indoors";
  const [people, from, until] = [fields.people, fields.from, fields.until].map(numberOf);
  return {
    x,
    y,
    state,
    people: people ?? 1,
    from: from ?? -Infinity,
    until: until ?? Infinity,
    steps: listOf(fields.steps).map((value) => numberOf(value) ?? 0),
    isAtShelter: shelters.has(placeOf({ x, y })),
  };
}

const readShelter = (fields: Fields): Shelter => ({
  ...pointOf(fields),
  name: textOf(fields.name),
  capacity: numberOf(fields.capacity),
  destroyed: fields.destroyed === true,
  outside: [],
});

function readHazard(fields: Fields): Hazard | undefined {
  const [side = 0, columns = 0] = [fields.side, fields.columns].map(numberOf);
  const times = listOf(fields.times).map((time) => numberOf(time) ?? Infinity);
  return side > 0 && columns >= 1 ? { ...pointOf(fields), side, columns: Math.floor(columns), times } : undefined;
}

export function readTown(fields: Fields): Town {
  const items = (key: string) => listOf(fields[key]).map(fieldsOf);
  const damage = items("damage");
  const shelters = items("shelters").map(readShelter);
  const byPlace = new Map(shelters.map((shelter) => [placeOf(shelter), shelter]));
  const marks = items("marks")
    .map((mark) => readMark(mark, byPlace))
    .sort((a, b) => whereabouts.indexOf(a.state) - whereabouts.indexOf(b.state));
  for (const mark of marks.filter(({ state }) => state === "no-room")) {
    byPlace.get(placeOf(mark))?.outside.push(mark);
  }
  return {
    hazard: readHazard(fieldsOf(fields.hazard)),
    marks,
    shelters,
    streets: new Float32Array(
      listOf(fields.streets).flatMap((ends) => [0, 1, 2, 3].map((i) => Number(listOf(ends)[i]))),
    ),
    damage: damageLayers
      .map(({ state, name, color, darkColour }) => {
        const shapes = damage.filter((shape) => shape.state === state);
        const layer = readLayer("damage", name, {
          color,
          points: shapes.map((s) => s.points),
          ids: shapes.map((s) => s.name),
        });
        return { ...layer, darkColour };
      })
      .filter((layer) => layer.shapes.length > 0),
  };
}
