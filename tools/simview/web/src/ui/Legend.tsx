import { memo } from "react";
import { countStates, type Frame, type State, states } from "../data/frame";
import { crowdingLevels } from "../map/palette";
import { crowdingKey, type Look } from "../map/renderer";
import { countText, stateNames } from "./words";

const airportStates: State[] = ["to-gate", "waiting", "to-exit"];
const crowdStates: State[] = ["walking", "queueing"];

interface Props {
  frame: Frame;
  airport: boolean;
  hasScale: boolean;
  look: Look;
}

export const Legend = memo(function Legend({ frame, airport, hasScale, look }: Props) {
  const counts = countStates(frame.people);
  const usual = airport ? airportStates : crowdStates;
  return (
    <div className="legend">
      <ul className="card" aria-label="People">
        {states.map(
          (state, code) =>
            (usual.includes(state) || counts[code] !== 0) && (
              <li key={state}>
                <i className="dot" style={{ background: look.palette.states[state] }} />
                {stateNames[state]} <b>{countText(counts[code] ?? 0)}</b>
              </li>
            ),
        )}
      </ul>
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
