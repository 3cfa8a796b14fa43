import { memo, useState } from "react";
import type { Flight } from "../data/frame";
import type { Selection } from "../map/selection";
import { byName, countText, delayText, minuteText, phaseText, routeText, statusText } from "./words";

const mostRows = 300;

const byTime = (a: Flight, b: Flight) => (a.scheduled ?? 0) - (b.scheduled ?? 0);
const orders = {
  Time: byTime,
  Flight: (a: Flight, b: Flight) => byName(a.name, b.name),
  Gate: (a: Flight, b: Flight) => byName(a.gate, b.gate),
  Status: (a: Flight, b: Flight) => Number(b.delayed) - Number(a.delayed) || b.delayMinutes - a.delayMinutes,
};
type Column = keyof typeof orders;

/** Every word of the search must occur somewhere in the flight's row. */
function matches(flight: Flight, words: string[]): boolean {
  const { name, from, to, type, gate, plannedGate, scheduled } = flight;
  const change = plannedGate && `changed ${plannedGate}`;
  const row = [
    name,
    from,
    to,
    type,
    "gate",
    gate,
    change,
    minuteText(scheduled),
    statusText(flight),
    phaseText(flight),
  ];
  const text = row.join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

interface RowProps {
  flight: Flight;
  selected: boolean;
  onFind: (selection: Selection) => void;
}

const isSameFlight = (a: Flight, b: Flight) => (Object.keys(a) as (keyof Flight)[]).every((key) => a[key] === b[key]);

const Row = memo(
  function Row({ flight, selected, onFind }: RowProps) {
    const [scheduled, expected] = [minuteText(flight.scheduled), minuteText(flight.expected)];
    return (
      <tr
        className={flight.phase === "done" ? "done" : undefined}
        aria-current={selected}
        onClick={() => onFind({ kind: "flight", flight })}
      >
        <td>
          {scheduled}
          {expected !== scheduled && <small className={flight.delayed ? "late" : undefined}>{expected}</small>}
        </td>
        <td>
          <button className="name">{flight.name}</button>
          <small>{routeText(flight)}</small>
        </td>
        <td>
          {flight.gate}
          {flight.plannedGate && <small className="late">was {flight.plannedGate}</small>}
        </td>
        <td>
          <span className={flight.delayed ? "status delayed" : "status"}>{statusText(flight)}</span>
          <small>
            {[phaseText(flight), flight.delayMinutes > 0 && `+${delayText(flight.delayMinutes)}`]
              .filter(Boolean)
              .join(" ")}
          </small>
        </td>
      </tr>
    );
  },
  // Each frame brings new objects for flights that have not changed.
  (a, b) => a.selected === b.selected && a.onFind === b.onFind && isSameFlight(a.flight, b.flight),
);

interface Props {
  flights: Flight[] | undefined;
  selectedId: string | undefined;
  onFind: (selection: Selection) => void;
}

export const Timetable = memo(function Timetable({ flights = [], selectedId, onFind }: Props) {
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<{ column: Column; sign: number }>({ column: "Time", sign: 1 });
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = flights
    .filter((flight) => words.length === 0 || matches(flight, words))
    .sort((a, b) => order.sign * orders[order.column](a, b) || byTime(a, b));

  return (
    <>
      <input
        type="search"
        aria-label="Search flights"
        placeholder="Search flight, place, gate or status"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="scroll">
        <table className="timetable">
          <thead>
            <tr>
              {(Object.keys(orders) as Column[]).map((column) => (
                <th
                  key={column}
                  aria-sort={column !== order.column ? undefined : order.sign > 0 ? "ascending" : "descending"}
                >
                  <button onClick={() => setOrder({ column, sign: column === order.column ? -order.sign : 1 })}>
                    {column}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.slice(0, mostRows).map((flight) => (
              <Row key={flight.id} flight={flight} selected={flight.id === selectedId} onFind={onFind} />
            ))}
          </tbody>
        </table>
        {found.length === 0 && (
          <p className="hint">
            {flights.length > 0 ? "No flight on the board matches." : "No flights are on the board now."}
          </p>
        )}
        {found.length > mostRows && (
          <p className="hint">{countText(found.length - mostRows)} more: search to find them.</p>
        )}
      </div>
    </>
  );
});
