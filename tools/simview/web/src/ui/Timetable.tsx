import { type KeyboardEvent, memo, useState } from "react";
import type { Flight, Frame } from "../data/frame";
import type { Selection } from "../map/selection";
import { type Row, rowsOf } from "./board";
import { searchFor } from "./search";
import { byName, countText } from "./words";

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
  row: Row;
  selected: boolean;
  onFind: (selection: Selection) => void;
}

const FlightRow = memo(
  function FlightRow({ row: { flight, isListed, texts }, selected, onFind }: RowProps) {
    return (
      <tr
        className={flight.phase === "done" ? "done" : undefined}
        aria-current={selected}
        onClick={(event) => {
          event.currentTarget.querySelector("button")?.focus();
          onFind(isListed ? { kind: "flight", flight } : { kind: "parking" });
        }}
      >
        <td>
          {texts.time}
          {texts.day && <small>{texts.day}</small>}
          {texts.expected && <small className={flight.delayed ? "late" : undefined}>{texts.expected}</small>}
        </td>
        <td>
          <button className="name" tabIndex={-1}>
            {flight.name}
          </button>
          <small>{texts.route}</small>
        </td>
        <td>
          {flight.gate}
          {texts.change && <small className="late">{texts.change}</small>}
        </td>
        <td>
          {texts.status && <span className={flight.delayed ? "status delayed" : "status"}>{texts.status}</span>}
          <small>{texts.progress}</small>
        </td>
      </tr>
    );
  },
  // Each frame brings new objects for flights that have not changed.
  (a, b) => a.selected === b.selected && a.onFind === b.onFind && JSON.stringify(a.row) === JSON.stringify(b.row),
);

interface Props {
  frame: Frame | undefined;
  selectedId: string | undefined;
  onFind: (selection: Selection) => void;
}

export const Timetable = memo(function Timetable({ frame, selectedId, onFind }: Props) {
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<{ column: Column; sign: number }>({ column: "Time", sign: 1 });
  const [hasFocus, setHasFocus] = useState(false);
  const rows = (frame ? rowsOf(frame) : []).filter(({ isListed }) => isListed || search.trim() !== "");
  const found = rows
    .filter(searchFor(search))
    .sort(({ flight: a }, { flight: b }) => order.sign * orders[order.column](a, b) || byTime(a, b));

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
            {found.slice(0, mostRows).map((row) => (
              <FlightRow key={row.flight.id} row={row} selected={row.flight.id === selectedId} onFind={onFind} />
            ))}
          </tbody>
        </table>
        {found.length === 0 && (
          <p className="hint">
            {rows.length > 0 ? "No flight on the board matches." : "No flights are on the board now."}
          </p>
        )}
        {found.length > mostRows && (
          <p className="hint">{countText(found.length - mostRows)} more: search to find them.</p>
        )}
      </div>
    </>
  );
});
