import type { Moment } from "../data/player";

/** Where each person of a frame is at a moment, in layout pixels. */
export interface Positions {
  x: Float32Array;
  y: Float32Array;
}

/** Moves everyone in a straight line towards their place in the next frame. Whoever is not in it stands still. */
export function positionsAt({ frame, next, share }: Moment): Positions {
  const from = frame.people;
  if (!next || share === 0) {
    return from;
  }
  const to = next.people;
  const x = from.x.slice();
  const y = from.y.slice();
  for (let i = 0, j = 0; i < from.key.length && j < to.key.length;) {
    const order = (from.key[i] ?? 0) - (to.key[j] ?? 0);
    if (order === 0) {
      x[i] = (x[i] ?? 0) * (1 - share) + (to.x[j] ?? 0) * share;
      y[i] = (y[i] ?? 0) * (1 - share) + (to.y[j] ?? 0) * share;
    }
    i += order <= 0 ? 1 : 0;
    j += order >= 0 ? 1 : 0;
  }
  return { x, y };
}
