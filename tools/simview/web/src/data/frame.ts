import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from "./json";
import type { Whereabouts } from "./town";

/** In the order of their codes in the compact encoding. */
export const states = ["walking", "queueing", "to-gate", "waiting", "to-exit"] as const;
export type State = (typeof states)[number];

/** The `gate` of a flight that is served by bus. Any number can be there at once. */
export const remoteStand = "remote";

const noFlight = 0xffff;
/** A run without dates begins on this day. */
export const undatedOffset = Date.UTC(2021, 0, 12) / 1000;

/** A column for each fact, in order of key. Positions are layout pixels. */
export interface People {
  key: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  /** An index into `flightIds`. */
  flight: Uint16Array;
  state: Uint8Array;
  /** An index into the levels. It may be empty if all are on the lowest. */
  level: Uint16Array;
  flightIds: string[];
}

export interface Flight {
  id: string;
  name: string;
  type: string;
  phase: string;
  from: string;
  to: string;
  gate: string;
  /** Empty unless the gate has changed. */
  plannedGate: string;
  delayed: boolean;
  delayMinutes: number;
  /** All three in seconds from 1970, on the simulated wall clock. */
  scheduled: number | undefined;
  expected: number | undefined;
  gateIn: number | undefined;
  passengers: number | undefined;
  /** The departure that an arrival's aircraft makes next. It may not be on the board yet. */
  onward: Flight | undefined;
}

export interface Checkpoint {
  name: string;
  goal: string;
  queue: number;
  servers: number;
  waitMinutes: number;
}

/** An aircraft between two parts of its stay. */
export interface Parked {
  name: string;
  underTow: boolean;
  nextGate: string;
  due: number | undefined;
}

export interface Frame {
  seconds: number;
  /** Added to a stream's seconds, it gives the simulated wall clock. */
  clockOffset: number;
  hasDate: boolean;
  /** Its time on the clock of its flights, if it gives one. */
  stamp: number | undefined;
  totalDelayMinutes: number;
  people: People;
  flights: Flight[];
  /** The flight at each occupied gate. */
  occupants: Map<string, Flight>;
  checkpoints: Checkpoint[];
  parked: Parked[];
  /** These three are a town's. */
  counts: Record<Whereabouts, number> | undefined;
  shelters: number[];
  streetLevels: string;
}

/** Seconds from 1970. Any zone is ignored, since a simulated clock has none. */
function readTime(value: unknown): number | undefined {
  const local = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?/.exec(textOf(value));
  return local ? numberOf(Date.parse(`${local[0]}Z`) / 1000) : undefined;
}

export function readFlight(fields: Fields): Flight {
  const expected = readTime(fields.departure);
  const onward = { id: fields.onwardId, flightNum: fields.onwardNum, scheduled: fields.onwardTime };
  return {
    id: textOf(fields.id),
    name: textOf(fields.flightNum) || textOf(fields.id),
    type: textOf(fields.type),
    phase: textOf(fields.phase),
    from: textOf(fields.from),
    to: textOf(fields.dest),
    gate: textOf(fields.gateNum),
    plannedGate: textOf(fields.plannedGate),
    delayed: fields.status === "Delayed",
    delayMinutes: numberOf(fields.delay) ?? 0,
    scheduled: readTime(fields.scheduled) ?? expected,
    expected,
    gateIn: readTime(fields.gateIn),
    passengers: numberOf(fields.passengers),
    onward: textOf(onward.id) ? readFlight(onward) : undefined,
  };
}

const count = (value: unknown) => numberOf(value) ?? 0;

function readCounts({ indoors, walking, safe, cutOff, trapped, noRoom, stayed, caught }: Fields): Frame["counts"] {
  return numberOf(walking) === undefined
    ? undefined
    : {
        stayed: count(stayed),
        indoors: count(indoors),
        walking: count(walking),
        safe: count(safe),
        "cut-off": count(cutOff),
        trapped: count(trapped),
        "no-room": count(noRoom),
        caught: count(caught),
      };
}

function assemble(seconds: number, people: People, board: Fields): Frame {
  const flights = listOf(board.flights).map(fieldsOf).map(readFlight);
  const byId = new Map(flights.map((flight) => [flight.id, flight]));
  const occupants = new Map<string, Flight>();
  for (const gate of listOf(board.gates).map(fieldsOf)) {
    const id = textOf(gate.flightId);
    if (id) {
      occupants.set(textOf(gate.gateId), byId.get(id) ?? readFlight({ id, gateNum: gate.gateId }));
    }
  }
  const stamp = readTime(board.timestamp);
  const clockOffset = (stamp ?? seconds) - seconds;
  const hasDate = stamp !== undefined && Math.abs(clockOffset - undatedOffset) >= 1;
  const items = (key: string) => listOf(board[key]).map(fieldsOf);
  return {
    seconds,
    clockOffset: hasDate ? clockOffset : 0,
    hasDate,
    stamp,
    totalDelayMinutes: numberOf(board.totalDelay) ?? 0,
    people,
    flights,
    occupants,
    checkpoints: items("checkpoints").map(({ name, goal, queue, servers, wait }) => ({
      name: textOf(name),
      goal: textOf(goal),
      queue: count(queue),
      servers: count(servers),
      waitMinutes: count(wait),
    })),
    parked: items("parked").map(({ name, underTow, nextGate, due }) => ({
      name: textOf(name),
      underTow: underTow === true,
      nextGate: textOf(nextGate),
      due: readTime(due),
    })),
    counts: readCounts(board),
    shelters: items("shelters").map(({ people }) => count(people)),
    streetLevels: textOf(board.streets),
  };
}

/** The compact encoding of frames(5). */
export function decodeFrame(bytes: ArrayBuffer): Frame {
  const head = new DataView(bytes);
  const size = head.getUint32(8, true);
  const start = (bytesEach: number) => 12 + bytesEach * size;
  const board = fieldsOf(JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, start(15)))));
  const people = {
    key: new Uint32Array(bytes, start(0), size),
    x: new Float32Array(bytes, start(4), size),
    y: new Float32Array(bytes, start(8), size),
    flight: new Uint16Array(bytes, start(12), size),
    state: new Uint8Array(bytes, start(14), size),
    level: new Uint16Array(listOf(board.passengerLevels).map(count)),
    flightIds: listOf(board.passengerFlights).map(textOf),
  };
  return assemble(head.getFloat64(0, true), people, board);
}

/** One line of a recording. Throws if it is no frame. */
export function parseLine(line: string): { fields: Fields; seconds: number | undefined } {
  const fields: unknown = JSON.parse(line);
  if (!isFields(fields) || !Array.isArray(fields.passengers)) {
    throw new Error("this frame has no list of passengers");
  }
  const isPlaced = ({ id, x, y }: Fields) => id !== undefined && typeof x === "number" && typeof y === "number";
  if (!fields.passengers.every((passenger) => isPlaced(fieldsOf(passenger)))) {
    throw new Error("every passenger needs an id, and numbers for x and y");
  }
  return { fields, seconds: numberOf(fields.seconds) ?? readTime(fields.timestamp) };
}

/** Numbers texts in the order in which it first meets them. */
function numberFor(numbers: Map<string, number>, text: string): number {
  const number = numbers.get(text) ?? numbers.size;
  numbers.set(text, number);
  return number;
}

/** `keys` holds the keys given so far, so that a passenger has the same one in every frame. */
export function readFrame(fields: Fields, seconds: number, keys: Map<string, number>): Frame {
  const rows = listOf(fields.passengers)
    .map(fieldsOf)
    .map((row) => ({ row, key: numberFor(keys, textOf(row.id)) }))
    .sort((a, b) => a.key - b.key);
  const flights = new Map<string, number>();
  const flightOf = (id: string) => (id && flights.size < noFlight ? numberFor(flights, id) : noFlight);
  const people = {
    key: new Uint32Array(rows.map(({ key }) => key)),
    x: new Float32Array(rows.map(({ row }) => Number(row.x))),
    y: new Float32Array(rows.map(({ row }) => Number(row.y))),
    flight: new Uint16Array(rows.map(({ row }) => flightOf(textOf(row.flightId)))),
    state: new Uint8Array(rows.map(({ row }) => Math.max(0, states.indexOf(row.state as State)))),
    level: new Uint16Array(rows.map(({ row }) => count(row.level))),
    flightIds: [...flights.keys()],
  };
  return assemble(seconds, people, fields);
}

const parts = new WeakMap<Frame, { level: number; part: Frame }>();

/** The frame with only the people of one level. It is the same object for as long as the level is. */
export function onLevel(frame: Frame, level: number): Frame {
  let known = parts.get(frame);
  if (known?.level !== level) {
    const all = frame.people;
    const isThere = (_: number, i: number) => (all.level[i] ?? 0) === level;
    const people = {
      ...all,
      key: all.key.filter(isThere),
      x: all.x.filter(isThere),
      y: all.y.filter(isThere),
      flight: all.flight.filter(isThere),
      state: all.state.filter(isThere),
      level: all.level.filter(isThere),
    };
    parts.set(frame, (known = { level, part: { ...frame, people } }));
  }
  return known.part;
}

/** How many people are in each state, by its code. */
export function countStates(people: People): number[] {
  const counts = states.map(() => 0);
  for (const state of people.state) {
    counts[state] = (counts[state] ?? 0) + 1;
  }
  return counts;
}
