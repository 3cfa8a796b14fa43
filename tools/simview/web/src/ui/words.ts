import type { Flight, State } from "../data/frame";

const daySeconds = 86_400;
const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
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

export const dateText = (seconds: number): string => dateFormat.format(seconds * 1000);

export const countText = (count: number): string => countFormat.format(count);

export const delayText = (minutes: number): string =>
  minutes > 0 && minutes < 1 ? `${Math.round(minutes * 60)} s` : `${countText(minutes)} min`;

export const stateNames: Record<State, string> = {
  walking: "Walking",
  queueing: "Queueing",
  "to-gate": "To gate",
  waiting: "Waiting",
  "to-exit": "To exit",
};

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
