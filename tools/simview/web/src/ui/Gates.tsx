import { useMemo } from "react";
import type { Frame } from "../data/frame";
import type { Layout } from "../data/layout";
import type { Selection } from "../map/selection";
import { byName } from "./words";

interface Props {
  layout: Layout;
  frame: Frame | undefined;
  selection: Selection | undefined;
  onFind: (selection: Selection) => void;
}

export function Gates({ layout, frame, selection, onFind }: Props) {
  const ids = useMemo(() => [...layout.gates.keys()].sort(byName), [layout]);
  return (
    <div className="gates scroll">
      {ids.map((id) => {
        const flight = frame?.occupants.get(id);
        return (
          <button
            key={id}
            className={flight ? (flight.delayed ? "delayed" : "occupied") : "free"}
            aria-pressed={selection?.kind === "gate" && selection.id === id}
            onClick={() => onFind({ kind: "gate", id })}
          >
            <b>{id}</b> <small>{flight?.name ?? "Free"}</small>
          </button>
        );
      })}
    </div>
  );
}
