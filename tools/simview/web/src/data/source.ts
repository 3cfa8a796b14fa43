import type { Frame } from "./frame";
import { fieldsOf, isFields, numberOf } from "./json";
import { type Layout, readLevels } from "./layout";
import { readTown, type Town } from "./town";

const formatVersion = 1;

export interface Header {
  airport: boolean;
  frameSeconds: number;
  /** Whether a whole stream ends with a frame that says so. */
  marksLast: boolean;
  /** The level that is nearest to the ground. */
  layout: Layout;
  levels: Layout[];
  town: Town | undefined;
}

/** How the source would like to be played. */
export interface Pace {
  fps: number;
  speed: number | undefined;
  loop: boolean;
}

export interface Sample {
  seconds: number;
  people: number;
  totalDelayMinutes: number;
}

/** What has come so far. The samples include the first frame and the last. */
export interface Summary {
  samples: Sample[];
  complete: boolean;
  faults: number;
  firstFault: string;
}

export interface Connection {
  /** A server is `waiting` until its first frame comes, and `silent` while it is connected but does not answer. */
  state: "none" | "connecting" | "waiting" | "connected" | "silent" | "reconnecting" | "recording" | "failed";
  /** The address, the file's name, or what went wrong. */
  detail: string;
}

/** The last frame at or before a time, or the first one after it. */
export type Request = { at: number } | { after: number };

export interface Listener {
  onConnection(connection: Connection): void;
  /** It comes again after a reconnection, with the same object if the run is the same. */
  onHeader(header: Header, pace: Pace): void;
  /** The server has no stream yet, so whatever is shown is of an earlier run. */
  onEmpty(): void;
  onSummary(summary: Summary): void;
  onFrame(frame: Frame): void;
}

/** Where frames come from. It answers each request with one frame, and says nothing once closed. */
export interface Source {
  request(request: Request): void;
  close(): void;
}

export type OpenSource = (listener: Listener) => Source;

export function readHeader(value: unknown): Header {
  const fields = fieldsOf(value);
  const version = numberOf(fields["format-version"]) ?? 1;
  if (version > formatVersion) {
    throw new Error(`format-version ${version} is newer than this page reads (${formatVersion})`);
  }
  if (!isFields(fields.layout)) {
    throw new Error("this is not a stream of frames: it must begin with a header that holds the layout");
  }
  const town = isFields(fields.town) ? readTown(fields.town) : undefined;
  const levels = readLevels(fields.layout, town?.damage ?? []);
  const [layout] = [...levels].reverse().sort((a, b) => Math.abs(a.elevation) - Math.abs(b.elevation));
  if (!layout) {
    throw new Error("the layout has no level");
  }
  return {
    airport: fields.kind === undefined ? levels.some(({ gates }) => gates.size > 0) : fields.kind === "airport",
    frameSeconds: numberOf(fields["frame-seconds"]) ?? 10,
    marksLast: fields["marks-last"] === true,
    layout,
    levels,
    town,
  };
}
