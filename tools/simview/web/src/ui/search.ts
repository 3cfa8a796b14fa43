import type { Flight } from "../data/frame";
import { minuteText, phaseText, statusText } from "./words";

type Test = (flight: Flight) => boolean;

const startsWord = (text: string, word: string) => ` ${text.toLowerCase()}`.includes(` ${word}`);
const hasPhase = (phase: string) => (flight: Flight) => flight.phase === phase;

/** Phrases that mean one column. They are taken out of the search in this order. */
const phrases: [RegExp, (word: string) => Test][] = [
  [/\b(?:at )?gate (?!to |from |delayed|on time|changed)(\S+)/, (id) => (flight) => flight.gate.toLowerCase() === id],
  [/\bat gate\b/, () => hasPhase("at-gate")],
  [/\bawaits(?: gate)?\b/, () => hasPhase("holding")],
  [/\bon time\b/, () => (flight) => !flight.delayed],
  [/\bto (\S+)/, (place) => (flight) => flight.type !== "arrival" && startsWord(flight.to, place)],
  [/\bfrom (\S+)/, (place) => (flight) => flight.type !== "departure" && startsWord(flight.from, place)],
];

/** Any other word must be in the flight's name, or begin a word of its row. */
function hasWord(flight: Flight, word: string): boolean {
  const { name, from, to, type, gate, plannedGate, scheduled } = flight;
  const change = plannedGate && `changed ${plannedGate}`;
  const row = [
    "gate",
    gate,
    "from",
    from,
    "to",
    to,
    type,
    change,
    minuteText(scheduled),
    statusText(flight),
    phaseText(flight),
  ];
  return name.toLowerCase().includes(word) || startsWord(row.join(" "), word);
}

export function searchFor(typed: string): Test {
  const tests: Test[] = [];
  let rest = typed.toLowerCase().split(/\s+/).join(" ");
  for (const [pattern, testOf] of phrases) {
    rest = rest.replace(pattern, (_, word: string) => {
      tests.push(testOf(word));
      return "";
    });
  }
  const words = rest.split(" ").filter(Boolean);
  return (flight) => tests.every((test) => test(flight)) && words.every((word) => hasWord(flight, word));
}
