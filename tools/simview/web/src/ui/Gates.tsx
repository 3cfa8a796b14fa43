import { useMemo } from "react";
import { type Frame, remoteStand } from "../data/frame";
import type { Layout } from "../data/layout";
import type { Selection } from "../map/selection";
import { byName, countedText } from "./words";

interface Props {
  layout: Layout;
  frame: Frame | undefined;
  selection: Selection | undefined;
  onFind: (selection: Selection) => void;
}

export function Gates({ layout, frame, selection, onFind }: Props) {
  const ids = useMemo(() => [...layout.gates.keys()].sort(byName), [layout]);
  const remote = frame?.flights.filter(({ gate, phase }) => gate === remoteStand && phase === "at-gate").length ?? 0;
  const parked = frame?.parked.length ?? 0;
  return (
    <div className="gates scroll">
      {remote > 0 && (
        <button className="occupied" onClick={() => onFind({ kind: "gate", id: remoteStand })}>
          <b>{remoteStand}</b> <small>{countedText(remote, "flight")}</small>
        </button>
      )}
      {parked > 0 && (
        <button className="occupied" onClick={() => onFind({ kind: "parking" })}>
          <b>parking</b> <small>{parked} aircraft</small>
        </button>
      )}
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
