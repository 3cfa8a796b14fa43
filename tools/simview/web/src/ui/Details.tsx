import type { ReactNode } from "react";
import { type Flight, type Frame, remoteStand } from "../data/frame";
import { type Layer, type Layout, type Shape, signedArea } from "../data/layout";
import { selectedFlight, type Selection } from "../map/selection";
import { IconButton } from "./IconButton";
import { useDismissal } from "./useDismissal";
import { countedText, countText, delayText, minuteText, phaseText, routeText, statusText } from "./words";

type Find = (selection: Selection) => void;

/** A fact with no value is left out. */
interface Card {
  title: string;
  subtitle: string;
  facts: [name: string, value: ReactNode][];
}

const link = (text: string, target: Selection, onFind: Find) => (
  <button className="link" onClick={() => onFind(target)}>
    {text}
  </button>
);

const statusOf = (flight: Flight) =>
  statusText(flight) + (flight.delayMinutes > 0 ? ` ${delayText(flight.delayMinutes)}` : "");

function flightCard(flight: Flight, frame: Frame | undefined, onFind: Find): Card {
  const index = frame?.people.flightIds.indexOf(flight.id) ?? -1;
  const present = frame?.people.flight.filter((other) => other === index).length ?? 0;
  return {
    title: flight.name,
    subtitle: [routeText(flight), phaseText(flight)].filter(Boolean).join(" · "),
    facts: Object.entries({
      Status: statusOf(flight),
      Scheduled: minuteText(flight.scheduled),
      Expected: minuteText(flight.expected),
      Gate: flight.gate && link(flight.gate, { kind: "gate", id: flight.gate }, onFind),
      "Planned gate": flight.plannedGate,
      Passengers: flight.passengers !== undefined && countText(flight.passengers),
      "In the terminal": flight.passengers !== undefined && countText(present),
    }),
  };
}

function remoteCard(frame: Frame | undefined, onFind: Find): Card {
  const flights = (frame?.flights ?? []).filter(({ gate, phase }) => gate === remoteStand && phase === "at-gate");
  return {
    title: "Remote stands",
    subtitle: flights.length > 0 ? countedText(flights.length, "flight") : "Free",
    facts: flights.map((flight) => [routeText(flight), link(flight.name, { kind: "flight", flight }, onFind)]),
  };
}

function parkingCard(parked: Frame["parked"]): Card {
  return {
    title: "Parking stands",
    subtitle: `${countText(parked.length)} aircraft`,
    facts: parked.map(({ name, underTow, nextGate, due }) => [
      `${name}, ${underTow ? "under tow" : "parked"}`,
      `to ${nextGate} at ${minuteText(due)}`,
    ]),
  };
}

function gateCard(id: string, frame: Frame | undefined, onFind: Find): Card {
  const flight = frame?.occupants.get(id);
  const dueOf = ({ gateIn, expected }: Flight) => gateIn ?? expected;
  const [next] = (frame?.flights ?? [])
    .filter((other) => other.gate === id && !["done", "at-gate"].includes(other.phase) && other.id !== flight?.id)
    .sort((a, b) => Number(b.phase === "holding") - Number(a.phase === "holding") || (dueOf(a) ?? 0) - (dueOf(b) ?? 0));
  const when = next?.phase === "holding" ? ", waiting" : ` at ${minuteText(next && dueOf(next))}`;
  return {
    title: `Gate ${id}`,
    subtitle: flight ? "Occupied" : "Free",
    facts: [
      ["Flight", flight && link(flight.name, { kind: "flight", flight }, onFind)],
      ["Status", flight && statusOf(flight)],
      ["Route", flight && routeText(flight)],
      ["Next", next && link(next.name + when, { kind: "flight", flight: next }, onFind)],
    ],
  };
}

function shapeCard(layer: Layer, shape: Shape, { metresPerPixel }: Layout): Card {
  const [scale, unit] = metresPerPixel === undefined ? [1, "px"] : [metresPerPixel, "m"];
  const { left, top, right, bottom } = shape.box;
  // A shape that nobody named has a hash for its ID, and a goal's area has its number.
  const isNamed = layer.kind !== "goal" && !/^[0-9a-f]{16,}$|^[0-9a-f-]{36}$/.test(shape.id);
  return {
    title: isNamed ? shape.id : layer.name,
    subtitle: isNamed ? layer.name : `${layer.shapes.indexOf(shape) + 1} of ${countText(layer.shapes.length)}`,
    facts: Object.entries({
      Area: `${(Math.abs(signedArea(shape.outline)) * scale ** 2).toFixed(1)} ${unit}²`,
      Extent: `${((right - left) * scale).toFixed(1)} × ${((bottom - top) * scale).toFixed(1)} ${unit}`,
    }),
  };
}

interface Props {
  selection: Selection;
  layout: Layout;
  frame: Frame | undefined;
  onFind: Find;
  onClose: () => void;
}

function cardOf({ selection, layout, frame, onFind }: Props): Card {
  if (selection.kind === "shape") {
    return shapeCard(selection.layer, selection.shape, layout);
  }
  if (selection.kind === "parking") {
    return parkingCard(frame?.parked ?? []);
  }
  if (selection.kind === "gate") {
    return selection.id === remoteStand ? remoteCard(frame, onFind) : gateCard(selection.id, frame, onFind);
  }
  const flight = selectedFlight(selection, frame);
  return flight
    ? flightCard(flight, frame, onFind)
    : {
        title: selection.flight.name,
        subtitle: "Not on the board now",
        facts: [["Scheduled", minuteText(selection.flight.scheduled)]],
      };
}

export function Details(props: Props) {
  const { title, subtitle, facts } = cardOf(props);
  const panel = useDismissal(props.onClose);
  return (
    <section ref={panel} className="details" aria-label="Details">
      <header>
        <h2>{title}</h2>
        <small>{subtitle}</small>
        <IconButton icon="close" label="Close details" onClick={props.onClose} />
      </header>
      <dl>
        {facts.map(
          ([name, value], i) =>
            value && (
              <div key={i}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
