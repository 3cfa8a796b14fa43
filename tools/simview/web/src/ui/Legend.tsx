import { memo } from "react";
import { countStates, type Frame, type State, states } from "../data/frame";
import type { Header } from "../data/source";
import { whereabouts } from "../data/town";
import { crowdingLevels, type Palette } from "../map/palette";
import { crowdingKey, type Look } from "../map/renderer";
import { countText, stateNames, whereaboutsNames } from "./words";

const airportStates: State[] = ["to-gate", "waiting", "to-exit"];
const crowdStates: State[] = ["walking", "queueing"];

interface Entry {
  name: string;
  count: number;
  colour: string;
  isRound?: boolean;
}

function peopleOf({ people, counts: ofTown }: Frame, airport: boolean, palette: Palette): Entry[] {
  if (ofTown) {
    return whereabouts
      .filter((name) => !["no-room", "stayed", "caught"].includes(name) || ofTown[name] > 0)
      .map((name) => ({
        name: whereaboutsNames[name],
        count: ofTown[name],
        colour: palette.whereabouts[name],
        isRound: name === "walking",
      }));
  }
  const counts = countStates(people);
  return states
    .map((state, code) => ({
      state,
      name: stateNames[state],
      count: counts[code] ?? 0,
      colour: palette.states[state],
      isRound: true,
    }))
    .filter(({ state, count }) => count > 0 || (airport ? airportStates : crowdStates).includes(state));
}

const card = (label: string, entries: Entry[]) =>
  entries.length > 0 && (
    <ul className="card" aria-label={label}>
      {entries.map(({ name, count, colour, isRound }) => (
        <li key={name}>
          <i className={isRound ? "dot" : "dot square"} style={{ background: colour }} />
          {name} <b>{countText(count)}</b>
        </li>
      ))}
    </ul>
  );

export const Legend = memo(function Legend({ frame, header, look }: { frame: Frame; header: Header; look: Look }) {
  const hasScale = header.layout.metresPerPixel !== undefined;
  const damage = (header.town?.damage ?? []).filter(({ key }) => !look.hidden.has(key));
  return (
    <div className="legend">
      {card("People", peopleOf(frame, header.airport, look.palette))}
      {card(
        "Damage",
        damage.map(({ name, colour, shapes }) => ({ name, colour, count: shapes.length })),
      )}
      {header.town?.hazard && (
        <ul className="card" aria-label="Hazard">
          <li>
            <i className="dot square" style={{ background: look.palette.hazard, opacity: 0.4 }} />
            Reached by the hazard
          </li>
        </ul>
      )}
      {hasScale && !look.hidden.has(crowdingKey) && (
        <ul className="card levels" aria-label="Crowding levels">
          <li>People/m² from</li>
          {crowdingLevels.map(({ density, colour }) => (
            <li key={density}>
              <i className="swatch" style={{ background: colour }} />
              {density.toFixed(1)}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
});
