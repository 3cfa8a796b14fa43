import type { ReactNode } from "react";
import { type Flight, type Frame } from "../data/frame";
import { type Layer, type Layout, type Shape, signedArea } from "../data/layout";
import { selectedFlight, type Selection } from "../map/selection";
import { IconButton } from "./IconButton";
import { countText, delayText, minuteText, phaseText, routeText, statusText } from "./words";

type Find = (selection: Selection) => void;

/** A fact with no value is left out. */
interface Sheet {
  title: string;
  subtitle: string;
  facts: Record<string, ReactNode>;
}

const link = (text: string, target: Selection, onFind: Find) => (
  <button className="link" onClick={() => onFind(target)}>
    {text}
  </button>
);

const statusOf = (flight: Flight) =>
  statusText(flight) + (flight.delayMinutes > 0 ? ` ${delayText(flight.delayMinutes)}` : "");

function flightSheet(flight: Flight, frame: Frame | undefined, onFind: Find): Sheet {
  const index = frame?.people.flightIds.indexOf(flight.id) ?? -1;
  const present = frame?.people.flight.filter((other) => other === index).length ?? 0;
  return {
    title: flight.name,
    subtitle: [routeText(flight), phaseText(flight)].filter(Boolean).join(" · "),
    facts: {
      Status: statusOf(flight),
      Scheduled: minuteText(flight.scheduled),
      Expected: minuteText(flight.expected),
      Gate: flight.gate && link(flight.gate, { kind: "gate", id: flight.gate }, onFind),
      "Planned gate": flight.plannedGate,
      Passengers: flight.passengers !== undefined && countText(flight.passengers),
      "In the terminal": flight.passengers !== undefined && countText(present),
    },
  };
}

function gateSheet(id: string, frame: Frame | undefined, onFind: Find): Sheet {
  const flight = frame?.occupants.get(id);
  const [next] = (frame?.flights ?? [])
    .filter((other) => other.gate === id && other.phase !== "done" && other.id !== flight?.id)
    .sort((a, b) => (a.expected ?? 0) - (b.expected ?? 0));
  return {
    title: `Gate ${id}`,
    subtitle: flight ? "Occupied" : "Free",
    facts: {
      Flight: flight && link(flight.name, { kind: "flight", flight }, onFind),
      Status: flight && statusOf(flight),
      Route: flight && routeText(flight),
      Next: next && link(`${next.name} at ${minuteText(next.expected)}`, { kind: "flight", flight: next }, onFind),
    },
  };
}

function shapeSheet(layer: Layer, shape: Shape, { metresPerPixel }: Layout, onFind: Find): Sheet {
  const [scale, unit] = metresPerPixel === undefined ? [1, "px"] : [metresPerPixel, "m"];
  const { left, top, right, bottom } = shape.box;
  return {
    title: layer.name,
    subtitle: `${layer.shapes.indexOf(shape) + 1} of ${countText(layer.shapes.length)}`,
    facts: {
      Area: `${(Math.abs(signedArea(shape.outline)) * scale ** 2).toFixed(1)} ${unit}²`,
      Extent: `${((right - left) * scale).toFixed(1)} × ${((bottom - top) * scale).toFixed(1)} ${unit}`,
      ID: link(shape.id, { kind: "shape", layer, shape }, onFind),
    },
  };
}

interface Props {
  selection: Selection;
  layout: Layout;
  frame: Frame | undefined;
  onFind: Find;
  onClose: () => void;
}

function sheetOf({ selection, layout, frame, onFind }: Props): Sheet {
  if (selection.kind === "shape") {
    return shapeSheet(selection.layer, selection.shape, layout, onFind);
  }
  if (selection.kind === "gate") {
    return gateSheet(selection.id, frame, onFind);
  }
  const flight = selectedFlight(selection, frame);
  return flight
    ? flightSheet(flight, frame, onFind)
    : {
        title: selection.flight.name,
        subtitle: "Not on the board now",
        facts: { Scheduled: minuteText(selection.flight.scheduled) },
      };
}

export function Details(props: Props) {
  const { title, subtitle, facts } = sheetOf(props);
  return (
    <section className="details" aria-label="Details">
      <header>
        <h2>{title}</h2>
        <small>{subtitle}</small>
        <IconButton icon="close" label="Close details" onClick={props.onClose} />
      </header>
      <dl>
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
