// What the details say of each kind of selection.
import type { ReactNode } from "react";
import { type Checkpoint, type Flight, type Frame, remoteStand } from "../data/frame";
import { type Layer, type Layout, type Shape, signedArea } from "../data/layout";
import { type Mark, type Shelter, shelterState, totalAt, whereabouts } from "../data/town";
import { selectedFlight, type Selection } from "../map/selection";
import {
  countedText,
  countText,
  delayText,
  phaseText,
  routeText,
  shelterStateNames,
  statusText,
  timeText,
  whereaboutsNames,
} from "./words";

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
  const onward = flight.onward && (frame?.flights.find(({ id }) => id === flight.onward?.id) ?? flight.onward);
  const inbound = frame?.flights.find((other) => other.onward?.id === flight.id);
  const timedLink = (other: Flight) =>
    link(
      `${other.name} at ${timeText(other.expected ?? other.scheduled, frame)}`,
      { kind: "flight", flight: other },
      onFind,
    );
  return {
    title: flight.name,
    subtitle: [routeText(flight), phaseText(flight)].filter(Boolean).join(" · "),
    facts: Object.entries({
      Status: statusOf(flight),
      Scheduled: timeText(flight.scheduled, frame),
      Expected: timeText(flight.expected, frame),
      Gate: flight.gate && link(flight.gate, { kind: "gate", id: flight.gate }, onFind),
      "Planned gate": flight.plannedGate,
      "Leaves as": onward && timedLink(onward),
      Arrival: inbound && timedLink(inbound),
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

function parkingCard(frame: Frame | undefined): Card {
  const parked = [...(frame?.parked ?? [])].sort((a, b) => (a.due ?? 0) - (b.due ?? 0));
  return {
    title: "Parking stands",
    subtitle: `${countText(parked.length)} aircraft`,
    facts: parked.map(({ name, underTow, nextGate, due }) => [
      `${name}, ${underTow ? "under tow" : "parked"}`,
      `to ${nextGate} at ${timeText(due, frame)}`,
    ]),
  };
}

function gateCard(id: string, frame: Frame | undefined, onFind: Find): Card {
  const flight = frame?.occupants.get(id);
  const dueOf = ({ gateIn, expected }: Flight) => gateIn ?? expected;
  // The departure of a turnaround is at the gate already, and so comes before all that wait for it.
  const urgency = ({ phase }: Flight) => ["holding", "at-gate"].indexOf(phase);
  const isToCome = ({ phase, type }: Flight) => (phase === "at-gate" ? type === "departure" : phase !== "done");
  const [next] = (frame?.flights ?? [])
    .filter((other) => other.gate === id && isToCome(other) && other.id !== flight?.id)
    .sort(
      (a, b) => urgency(b) - urgency(a) || (dueOf(a) ?? 0) - (dueOf(b) ?? 0) || (a.expected ?? 0) - (b.expected ?? 0),
    );
  const when = next?.phase === "holding" ? ", waiting" : ` at ${timeText(next && dueOf(next), frame)}`;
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

function checkpointCard(checkpoints: Checkpoint[]): Card {
  return {
    title: checkpoints.map(({ name }) => name).join(", "),
    subtitle: "Checkpoint",
    facts: checkpoints.flatMap(({ name, queue, servers, waitMinutes }) =>
      Object.entries({
        "In line": countText(queue),
        Wait: servers > 0 ? delayText(waitMinutes) : "closed",
        Open: countText(servers),
      }).map(([fact, value]): Card["facts"][number] => [checkpoints.length > 1 ? `${fact}, ${name}` : fact, value]),
    ),
  };
}

/** Those whose goal has this area. Several goals may share one. */
function checkpointsAt({ outline }: Shape, { layers }: Layout, frame: Frame | undefined): Checkpoint[] {
  const area = JSON.stringify(outline);
  const isThere = ({ shapes }: Layer) => shapes.some((shape) => JSON.stringify(shape.outline) === area);
  return (frame?.checkpoints ?? []).filter(({ goal }) =>
    layers.some((layer) => layer.kind === "goal" && layer.name === goal && isThere(layer)),
  );
}

function shelterCard(shelter: Shelter, people: number, seconds: number): Card {
  const { name, capacity, destroyed } = shelter;
  const outside = totalAt(shelter.outside, seconds);
  return {
    title: name,
    subtitle: `Shelter · ${shelterStateNames[shelterState(shelter, people)]}`,
    facts: Object.entries({
      Inside: countText(people),
      Capacity: !destroyed && (capacity === undefined ? "no limit" : countText(capacity)),
      "Outside, with no room": outside > 0 && countText(outside),
    }),
  };
}

function marksCard(marks: Mark[], seconds: number): Card {
  const total = totalAt(marks, seconds);
  return {
    title: total === 1 ? "1 person" : `${countText(total)} people`,
    subtitle: "At this place now",
    facts: whereabouts.map((name) => {
      const people = totalAt(
        marks.filter(({ state }) => state === name),
        seconds,
      );
      return [whereaboutsNames[name], people > 0 && countText(people)];
    }),
  };
}

export function cardOf(selection: Selection, layout: Layout, frame: Frame | undefined, onFind: Find): Card {
  switch (selection.kind) {
    case "shape": {
      const checkpoints = checkpointsAt(selection.shape, layout, frame);
      return checkpoints.length > 0 ? checkpointCard(checkpoints) : shapeCard(selection.layer, selection.shape, layout);
    }
    case "shelter":
      return shelterCard(selection.shelter, frame?.shelters[selection.index] ?? 0, frame?.seconds ?? 0);
    case "marks":
      return marksCard(selection.marks, frame?.seconds ?? 0);
    case "parking":
      return parkingCard(frame);
    case "gate":
      return selection.id === remoteStand ? remoteCard(frame, onFind) : gateCard(selection.id, frame, onFind);
    case "flight": {
      const flight = selectedFlight(selection, frame);
      const { name, scheduled } = selection.flight;
      return flight
        ? flightCard(flight, frame, onFind)
        : { title: name, subtitle: "Not on the board now", facts: [["Scheduled", timeText(scheduled, frame)]] };
    }
  }
}
