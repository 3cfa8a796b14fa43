import { type KeyboardEvent, memo, useState } from "react";
import type { Flight } from "../data/frame";
import type { Selection } from "../map/selection";
import { searchFor } from "./search";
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

const arrowSteps: Partial<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The table is one stop of the Tab key, and the arrows move through its headings and flights. */
function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const step = arrowSteps[event.key];
  if (step) {
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === event.target);
    const firstFlight = Object.keys(orders).length;
    buttons[at >= 0 ? at + step : step > 0 ? firstFlight : firstFlight - 1]?.focus();
  }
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
        onClick={(event) => {
          event.currentTarget.querySelector("button")?.focus();
          onFind({ kind: "flight", flight });
        }}
      >
        <td>
          {scheduled}
          {expected !== scheduled && <small className={flight.delayed ? "late" : undefined}>{expected}</small>}
        </td>
        <td>
          <button className="name" tabIndex={-1}>
            {flight.name}
          </button>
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
  const [hasFocus, setHasFocus] = useState(false);
  const found = flights
    .filter(searchFor(search))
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
        <table
          className="timetable"
          aria-label="Timetable"
          tabIndex={hasFocus ? -1 : 0}
          onKeyDown={moveFocus}
          onFocus={() => setHasFocus(true)}
          onBlur={() => setHasFocus(false)}
        >
          <thead>
            <tr>
              {(Object.keys(orders) as Column[]).map((column) => (
                <th
                  key={column}
                  aria-sort={column !== order.column ? undefined : order.sign > 0 ? "ascending" : "descending"}
                >
                  <button
                    tabIndex={-1}
                    onClick={() => setOrder({ column, sign: column === order.column ? -order.sign : 1 })}
                  >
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
