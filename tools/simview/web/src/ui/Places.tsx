import type { Frame } from "../data/frame";
import { type Box, boxOf, type Layout } from "../data/layout";
import type { Town } from "../data/town";
import type { Selection } from "../map/selection";
import { countText, queueText, shelterText } from "./words";

const mostRows = 100;

/** What a click on a row selects, and where that is. */
export interface Target {
  selection: Selection;
  box: Box;
}

function goalTarget({ layers }: Layout, goal: string): Target | undefined {
  const layer = layers.find(({ kind, name }) => kind === "goal" && name === goal);
  const shape = layer?.shapes[0];
  return layer && shape && { selection: { kind: "shape", layer, shape }, box: shape.box };
}

/** A checkpoint or a shelter. `load` is how full its bar is, up to 1. */
export interface Place {
  name: string;
  figures: string;
  load: number;
  target: Target | undefined;
}

/** The bar is full at a wait of half an hour. */
export const checkpointPlaces = (layout: Layout, frame: Frame | undefined): Place[] =>
  (frame?.checkpoints ?? []).map((checkpoint) => ({
    name: checkpoint.name,
    figures: `${queueText(checkpoint)} · ${countText(checkpoint.servers)} open`,
    load: checkpoint.waitMinutes / 30,
    target: goalTarget(layout, checkpoint.goal),
  }));

/** Too many to list are sorted, the fullest first. */
export function shelterPlaces({ shelters }: Town, frame: Frame | undefined): Place[] {
  const fullest = (frame?.shelters ?? []).reduce((most, people) => Math.max(most, people), 1);
  const filled = shelters.map((shelter, index) => {
    const people = frame?.shelters[index] ?? 0;
    return { shelter, index, people, load: people / ((shelter.capacity ?? fullest) || 1) };
  });
  return (filled.length > mostRows ? filled.sort((a, b) => b.load - a.load).slice(0, mostRows) : filled).map(
    ({ shelter, index, people, load }) => ({
      name: shelter.name,
      figures: shelterText(shelter, people, frame?.seconds ?? 0),
      load,
      target: { selection: { kind: "shelter", shelter, index }, box: boxOf([shelter]) },
    }),
  );
}

export function Places({ places, of, onShow }: { places: Place[]; of: number; onShow: (target: Target) => void }) {
  return (
    <div className="places scroll">
      {places.map(({ name, figures, load, target }, i) => (
        <button key={i} onClick={() => target && onShow(target)}>
          <b>{name}</b> <small>{figures}</small>
          <i style={{ width: `${Math.round(100 * Math.min(load, 1))}%` }} />
        </button>
      ))}
      {of > places.length && <p className="hint">These are the fullest of {countText(of)}.</p>}
    </div>
  );
}
