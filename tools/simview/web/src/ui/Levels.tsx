import type { Frame } from "../data/frame";
import type { Layout } from "../data/layout";
import { countText } from "./words";

interface Props {
  levels: Layout[];
  shown: Layout;
  frame: Frame | undefined;
  onShow: (level: Layout) => void;
}

/** A button for each level, the highest on top, with the people who are on it. */
export function Levels({ levels, shown, frame, onShow }: Props) {
  const counts = levels.map(() => 0);
  frame?.people.key.forEach((_, i) => {
    const level = frame.people.level[i] ?? 0;
    counts[level] = (counts[level] ?? 0) + 1;
  });
  const buttons = levels.map((level, i) => (
    <button key={i} aria-pressed={level === shown} aria-label={`Level ${level.name}`} onClick={() => onShow(level)}>
      <b>{level.name}</b> <small>{countText(counts[i] ?? 0)}</small>
    </button>
  ));
  return (
    <div className="levels card" role="group" aria-label="Levels">
      {buttons.reverse()}
    </div>
  );
}
