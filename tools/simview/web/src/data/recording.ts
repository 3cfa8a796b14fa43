import { parseLine, readFrame } from "./frame";
import { listOf, messageOf, numberOf } from "./json";
import {
  type Header,
  type Listener,
  type OpenSource,
  readHeader,
  type Request,
  type Sample,
  type Source,
} from "./source";

const chunkBytes = 2 ** 21;
const longestLineBytes = 2 ** 27;
const chartSamples = 480;
const newline = 10;

interface Line {
  number: number;
  start: number;
  end: number;
  text: string;
}

/** The lines that are not blank, a batch at a time, so that a file of any size needs little memory. */
async function* batchesOf(file: Blob): AsyncGenerator<Line[]> {
  const decoder = new TextDecoder();
  let number = 0;
  for (let offset = 0, size = chunkBytes; offset < file.size;) {
    const bytes = new Uint8Array(await file.slice(offset, offset + size).arrayBuffer());
    const whole = offset + size >= file.size ? bytes.length : bytes.lastIndexOf(newline) + 1;
    if (whole === 0 && (size *= 2) > longestLineBytes) {
      throw new Error(`line ${number + 1} is longer than the limit of ${longestLineBytes / 2 ** 20} MiB`);
    }
    const lines = [];
    for (let start = 0, end; start < whole; start = end) {
      end = bytes.indexOf(newline, start) + 1 || whole;
      const text = decoder.decode(bytes.subarray(start, end));
      lines.push({ number: ++number, start: offset + start, end: offset + end, text });
    }
    offset += whole;
    yield lines.filter((line) => line.text.trim());
  }
}

function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Plays a file while it indexes it, and reads each frame again when it is asked for. */
class RecordingSource implements Source {
  private readonly entries: (Sample & { start: number; end: number })[] = [];
  private readonly keys = new Map<string, number>();
  private header: Header | undefined;
  private faults = 0;
  /** The line of the newest frame, unless that is marked as the last or is followed by a bad line. */
  private openEnd: number | undefined;
  private firstFault = "";
  private listener: Listener | undefined;

  constructor(
    private readonly file: File,
    listener: Listener,
  ) {
    this.listener = listener;
    listener.onConnection({ state: "recording", detail: file.name });
    this.index().catch((error: unknown) => this.fail(error));
  }

  request(request: Request): void {
    this.answer(request).catch((error: unknown) => this.fail(error));
  }

  close(): void {
    this.listener = undefined;
  }

  private fail(error: unknown): void {
    this.listener?.onConnection({ state: "failed", detail: `${this.file.name}: ${messageOf(error)}` });
    this.close();
  }

  private async index(): Promise<void> {
    for await (const lines of batchesOf(this.file)) {
      if (!this.listener) {
        return;
      }
      for (const line of lines) {
        if (this.header) {
          this.add(line, this.header);
        } else {
          if (/^\s*\{./.test(line.text) && !line.text.trimEnd().endsWith("}")) {
            throw new Error("the header is cut short");
          }
          this.header = readHeader(parseOrNothing(line.text));
          this.listener.onHeader(this.header, { fps: 30, speed: undefined, loop: false });
        }
      }
      this.summarise(false);
    }
    if (this.entries.length === 0) {
      throw new Error(this.firstFault || `there is no frame to show${this.header ? ": the stream is cut short" : ""}`);
    }
    if (this.openEnd !== undefined && this.header?.marksLast) {
      this.addFault(this.openEnd + 1, "the stream is cut short: its last frame is missing");
    }
    this.summarise(true);
  }

  private add({ number, start, end, text }: Line, header: Header): void {
    try {
      const last = this.entries.at(-1);
      const { fields, seconds = last ? last.seconds + header.frameSeconds : 0 } = parseLine(text);
      if (last && seconds <= last.seconds) {
        throw new Error("this frame is no later than the one before it");
      }
      const people = numberOf(fields.walking) ?? listOf(fields.passengers).length;
      this.openEnd = fields.last === true ? undefined : number;
      this.entries.push({ start, end, seconds, people, totalDelayMinutes: numberOf(fields.totalDelay) ?? 0 });
    } catch (error) {
      const reason = error instanceof SyntaxError ? "this frame is cut short or is not valid JSON" : messageOf(error);
      this.openEnd = undefined;
      this.addFault(number, reason);
    }
  }

  private addFault(line: number, reason: string): void {
    this.firstFault ||= `line ${line}: ${reason}`;
    ++this.faults;
  }

  private summarise(complete: boolean): void {
    const stride = Math.ceil(this.entries.length / chartSamples);
    const samples = this.entries.filter((_, i) => i % stride === 0 || i === this.entries.length - 1);
    this.listener?.onSummary({ samples, complete, faults: this.faults, firstFault: this.firstFault });
  }

  private async answer(request: Request): Promise<void> {
    const seconds = "at" in request ? request.at : request.after;
    const later = this.entries.findIndex((entry) => entry.seconds > seconds);
    const entry = this.entries.at(later < 0 ? -1 : "at" in request ? Math.max(later - 1, 0) : later);
    if (entry) {
      const { fields } = parseLine(await this.file.slice(entry.start, entry.end).text());
      this.listener?.onFrame(readFrame(fields, entry.seconds, this.keys));
    }
  }
}

export const recordingSource =
  (file: File): OpenSource =>
  (listener) =>
    new RecordingSource(file, listener);
