import type { Row } from "./board";

type Test = (row: Row) => boolean;

const startsWord = (text: string, word: string) => ` ${text.toLowerCase()}`.includes(` ${word}`);
const hasPhase = (phase: string) => (row: Row) => row.flight.phase === phase;

/** Phrases that mean one column. They are taken out of the search in this order. */
const phrases: [RegExp, (word: string) => Test][] = [
  [/\bwas (?:at )?(?:gate )?(\S+)/, (id) => (row) => row.flight.plannedGate.toLowerCase() === id],
  [/\b(?:at )?gate (?!to |from |delayed|on time|changed)(\S+)/, (id) => (row) => row.flight.gate.toLowerCase() === id],
  [/\bat gate\b/, () => hasPhase("at-gate")],
  [/\bawaits(?: gate)?\b/, () => hasPhase("holding")],
  [/\bon time\b/, () => (row) => row.isListed && !row.flight.delayed],
  [/\bto (\S+)/, (place) => (row) => row.flight.type !== "arrival" && startsWord(row.flight.to, place)],
  [/\bfrom (\S+)/, (place) => (row) => row.flight.type !== "departure" && startsWord(row.flight.from, place)],
];

/** Any other word must be in the flight's name, or begin a word of its row. */
function hasWord({ flight, texts }: Row, word: string): boolean {
  const { name, from, to, type, gate, plannedGate } = flight;
  const row = ["gate", gate, "from", from, "to", to, type, plannedGate && "changed", ...Object.values(texts)];
  return name.toLowerCase().includes(word) || startsWord(row.join(" "), word.replace(/^\d:/, "0$&"));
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
  return (row) => tests.every((test) => test(row)) && words.every((word) => hasWord(row, word));
}
