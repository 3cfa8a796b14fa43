import { type Checkpoint, type Flight, type Frame, type State, undatedOffset } from "../data/frame";
import { type Shelter, type ShelterState, totalAt, type Whereabouts } from "../data/town";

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

/** The day of a flight's time. It is empty if that is the day of `base`, by default the frame's own. */
export function otherDayText(time: number | undefined, frame: Frame | undefined, base = frame?.stamp): string {
  const isOther = (a: number, b: number) => Math.floor(a / daySeconds) !== Math.floor(b / daySeconds);
  return frame?.stamp !== undefined && time !== undefined && base !== undefined && isOther(time, base)
    ? dayText(frame.hasDate ? time : time - undatedOffset, frame.hasDate)
    : "";
}

/** A flight's time, with its day where that is another. */
export const timeText = (time: number | undefined, frame: Frame | undefined, base?: number): string =>
  `${otherDayText(time, frame, base)} ${minuteText(time)}`.trim();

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

export const shelterStateNames: Record<ShelterState, string> = {
  open: "Has room",
  full: "Full",
  destroyed: "Destroyed or on fire",
};

export function shelterText({ destroyed, capacity, outside }: Shelter, people: number, seconds: number): string {
  const inside = `${countText(people)} ${capacity === undefined ? "safe" : `of ${countText(capacity)}`}`;
  const waiting = totalAt(outside, seconds);
  return (destroyed ? shelterStateNames.destroyed : inside) + (waiting > 0 ? `, ${countText(waiting)} outside` : "");
}

export const statusText = (flight: Flight): string => (flight.delayed ? "Delayed" : "On Time");

const phaseNames = new Map(
  Object.entries({ holding: "Awaits gate", "at-gate": "At gate", parked: "Parked", towed: "Under tow" }),
);

export function phaseText({ phase, type }: Flight): string {
  const done = type === "arrival" ? "Arrived" : "Departed";
  return phase === "done" ? done : (phaseNames.get(phase) ?? "");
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
