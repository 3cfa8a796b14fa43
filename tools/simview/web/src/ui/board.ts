import { type Flight, type Frame, type Parked, readFlight } from "../data/frame";
import { delayText, minuteText, otherDayText, phaseText, routeText, statusText, timeText } from "./words";

/** A row of the timetable. The search reads the same words as the user does. */
export interface Row {
  flight: Flight;
  /** False for a parked aircraft whose departure is still too far off for the board. */
  isListed: boolean;
  texts: Record<"day" | "time" | "expected" | "route" | "change" | "status" | "progress", string>;
}

function rowOf(flight: Flight, frame: Frame, isListed: boolean): Row {
  const { scheduled, expected, plannedGate, delayMinutes } = flight;
  const expectedText = timeText(expected, frame, scheduled);
  const texts = {
    day: otherDayText(scheduled, frame),
    time: minuteText(scheduled),
    expected: expectedText === minuteText(scheduled) ? "" : expectedText,
    route: isListed ? routeText(flight) : "due at its gate",
    change: plannedGate && `was ${plannedGate}`,
    status: isListed ? statusText(flight) : "",
    progress: [phaseText(flight), delayMinutes > 0 && `+${delayText(delayMinutes)}`].filter(Boolean).join(" "),
  };
  return { flight, isListed, texts };
}

/** A row for each flight of the board, and for each other aircraft that is parked. */
export function rowsOf(frame: Frame): Row[] {
  const phaseOf = ({ underTow }: Parked) => (underTow ? "towed" : "parked");
  const others = new Set(frame.parked);
  const listed = frame.flights.map((flight) => {
    const isComing = flight.type !== "arrival" && ["scheduled", "holding"].includes(flight.phase);
    const aircraft =
      isComing && frame.parked.find(({ name, nextGate }) => name === flight.name && nextGate === flight.gate);
    if (aircraft) {
      others.delete(aircraft);
    }
    return rowOf(
      aircraft && flight.phase === "scheduled" ? { ...flight, phase: phaseOf(aircraft) } : flight,
      frame,
      true,
    );
  });
  const parked = [...others].map((aircraft) => {
    const { name, nextGate, due } = aircraft;
    const fields = { id: `parked ${name} ${due ?? ""}`, flightNum: name, gateNum: nextGate, phase: phaseOf(aircraft) };
    return rowOf({ ...readFlight(fields), scheduled: due, expected: due }, frame, false);
  });
  return [...listed, ...parked];
}
