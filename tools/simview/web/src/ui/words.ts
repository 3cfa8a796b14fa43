import type { Checkpoint, Flight, State } from "../data/frame";
import type { Whereabouts } from "../data/town";

export const daySeconds = 86_400;
const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const dayFormat = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const countFormat = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 });
const collator = new Intl.Collator("en", { numeric: true });

export const byName = (a: string, b: string): number => collator.compare(a, b);

/** HH:MM:SS on the simulated wall clock. */
export function clockText(seconds: number): string {
  const ofDay = ((Math.floor(seconds + 1e-4) % daySeconds) + daySeconds) % daySeconds;
  return new Date(ofDay * 1000).toISOString().slice(11, 19);
}

export const minuteText = (seconds: number | undefined): string =>
  seconds === undefined ? "" : clockText(seconds).slice(0, 5);

/** A run without dates counts its days. */
export const dayText = (seconds: number, hasDate: boolean, format = dayFormat): string =>
  hasDate ? format.format(seconds * 1000) : `Day ${Math.floor(seconds / daySeconds) + 1}`;

export const dateText = (seconds: number, hasDate: boolean): string => dayText(seconds, hasDate, dateFormat);

/** Whether a time of day alone could mean two moments, other than at the very ends of one day's run. */
export const isSeveralDays = (start: number, end: number): boolean => end - start > 1.25 * daySeconds;

export const countText = (count: number): string => countFormat.format(Math.round(count) + 0);

export const countedText = (count: number, noun: string): string =>
  `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;

export const delayText = (minutes: number): string =>
  minutes > 0 && minutes < 1 ? `${Math.round(minutes * 60)} s` : `${countText(minutes)} min`;

export const stateNames: Record<State, string> = {
  walking: "Walking",
  queueing: "Queueing",
  "to-gate": "To gate",
  waiting: "Waiting",
  "to-exit": "To exit",
};

export const whereaboutsNames: Record<Whereabouts, string> = {
  stayed: "Need not leave",
  indoors: "Indoors",
  walking: "Walking",
  safe: "Safe",
  "cut-off": "Cut off",
  trapped: "Trapped or hurt",
  "no-room": "No room",
  caught: "Caught",
};

export const queueText = ({ queue, servers, waitMinutes }: Checkpoint): string =>
  `${countText(queue)} in line, ${servers > 0 ? delayText(waitMinutes) : "closed"}`;

export const fillText = (people: number, capacity: number | undefined): string =>
  capacity === undefined ? `${countText(people)} safe` : `${countText(people)} of ${countText(capacity)}`;

export const statusText = (flight: Flight): string => (flight.delayed ? "Delayed" : "On Time");

export function phaseText({ phase, type }: Flight): string {
  const done = type === "arrival" ? "Arrived" : "Departed";
  return phase === "holding" ? "Awaits gate" : phase === "at-gate" ? "At gate" : phase === "done" ? done : "";
}

export function routeText({ type, from, to }: Flight): string {
  if (type === "arrival") {
    return from ? `from ${from}` : "Arrival";
  }
  if (type === "departure") {
    return to ? `to ${to}` : "Departure";
  }
  return [from, to].filter(Boolean).join(" → ");
}
