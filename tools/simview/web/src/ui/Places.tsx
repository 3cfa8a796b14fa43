import type { Frame } from "../data/frame";
import type { Box, Layout } from "../data/layout";
import type { Town } from "../data/town";
import { countText, fillText, queueText } from "./words";

const mostRows = 100;

/** A checkpoint or a shelter. `load` is how full its bar is, up to 1. */
export interface Place {
  name: string;
  figures: string;
  load: number;
  box: Box | undefined;
}

/** The bar is full at a wait of half an hour. */
export const checkpointPlaces = (layout: Layout, frame: Frame | undefined): Place[] =>
  (frame?.checkpoints ?? []).map((checkpoint) => ({
    name: checkpoint.name,
    figures: `${queueText(checkpoint)} · ${countText(checkpoint.servers)} open`,
    load: checkpoint.waitMinutes / 30,
    box: layout.layers.find(({ kind, name }) => kind === "goal" && name === checkpoint.goal)?.shapes[0]?.box,
  }));

/** Too many to list are sorted, the fullest first. */
export function shelterPlaces({ shelters }: Town, frame: Frame | undefined): Place[] {
  const fullest = (frame?.shelters ?? []).reduce((most, people) => Math.max(most, people), 1);
  const filled = shelters.map((shelter, i) => {
    const people = frame?.shelters[i] ?? 0;
    return { shelter, people, load: people / ((shelter.capacity ?? fullest) || 1) };
  });
  return (filled.length > mostRows ? filled.sort((a, b) => b.load - a.load).slice(0, mostRows) : filled).map(
    ({ shelter: { name, x, y, capacity }, people, load }) => ({
      name,
      figures: fillText(people, capacity),
      load,
      box: { left: x, top: y, right: x, bottom: y },
    }),
  );
}

export function Places({ places, of, onShow }: { places: Place[]; of: number; onShow: (box: Box) => void }) {
  return (
    <div className="places scroll">
      {places.map(({ name, figures, load, box }, i) => (
        <button key={i} onClick={() => box && onShow(box)}>
          <b>{name}</b> <small>{figures}</small>
          <i style={{ width: `${Math.round(100 * Math.min(load, 1))}%` }} />
        </button>
      ))}
      {of > places.length && <p className="hint">These are the fullest of {countText(of)}.</p>}
    </div>
  );
}
