import type { Frame } from "./frame";
import type { Connection, Header, Listener, OpenSource, Pace, Source, Summary } from "./source";

const aheadRealSeconds = 0.3;
const mostQueued = 12;
/** The panels follow the clock at this interval; only the map is drawn at every tick. */
const publishRealSeconds = 0.1;

/** What the panels show. A new object for every change. */
export interface Snapshot {
  connection: Connection;
  header: Header | undefined;
  summary: Summary | undefined;
  frame: Frame | undefined;
  seconds: number;
  start: number;
  end: number;
  playing: boolean;
  speed: number;
}

/** The instant to draw: `share` of the way from one frame to the next. */
export interface Moment {
  frame: Frame;
  next: Frame | undefined;
  share: number;
}

/**
 * Keeps the clock, and a few frames around it. It has one request out at a time and never asks for the past, so a
 * slow link loses frames and keeps time.
 */
export class Player implements Listener {
  private source: Source | undefined;
  private connection: Connection = { state: "none", detail: "" };
  private header: Header | undefined;
  private pace: Pace = { fps: 30, speed: undefined, loop: false };
  private summary: Summary | undefined;
  private queue: Frame[] = [];
  private seconds = 0;
  private playing = true;
  private speed = 1;
  private mustSeek = true;
  private awaited: "at" | "after" | undefined;
  /** Where the clock stood when the connection was lost, until the stream has come that far again. */
  private resumeSeconds: number | undefined;
  private isReady = false;
  private sincePublished = 0;
  private published = this.describe();
  private readonly subscribers = new Set<() => void>();
  private readonly painters = new Set<(moment: Moment | undefined) => void>();

  readonly snapshot = (): Snapshot => this.published;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  };

  onTick(painter: (moment: Moment | undefined) => void): () => void {
    this.painters.add(painter);
    return () => this.painters.delete(painter);
  }

  open(openSource: OpenSource): void {
    this.source?.close();
    this.forget();
    this.source = openSource(this);
  }

  seek(seconds: number): void {
    this.resumeSeconds = undefined;
    this.moveTo(seconds);
  }

  /** To the frame after, or before, the one shown. */
  step(direction: 1 | -1): void {
    const [frame, next] = this.queue;
    if (frame && this.header) {
      this.playing = false;
      this.seek((direction > 0 ? next?.seconds : undefined) ?? frame.seconds + direction * this.header.frameSeconds);
    }
  }

  togglePlaying(): void {
    this.playing = !this.playing;
    // Fast play passes over frames, so a pause fetches the exact one.
    this.seek(this.playing && this.isFinished() ? this.start() : this.seconds);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.moveTo(this.seconds);
  }

  advance(realSeconds: number): void {
    if (this.playing && this.isReady && !this.mustSeek && this.awaited !== "at") {
      this.play(realSeconds);
    }
    this.fetch();
    const [frame, next] = this.queue;
    const share = frame && next ? (this.seconds - frame.seconds) / (next.seconds - frame.seconds) : 0;
    for (const painter of this.painters) {
      painter(frame && { frame, next, share: Math.min(Math.max(share, 0), 1) });
    }
    this.sincePublished += realSeconds;
    const changed = this.published.seconds !== this.seconds || this.published.frame !== frame;
    if (changed && this.sincePublished >= publishRealSeconds) {
      this.publish();
    }
  }

  onConnection(connection: Connection): void {
    this.connection = connection;
    this.isReady = false;
    this.awaited = undefined;
    this.publish();
  }

  onHeader(header: Header, pace: Pace): void {
    if (header === this.header && !this.isFinished()) {
      this.resumeSeconds ??= this.summary && this.seconds;
    } else {
      this.forget();
      this.header = header;
      this.speed = pace.speed ?? (header.airport ? 60 : 2);
    }
    this.pace = pace;
    this.publish();
  }

  onSummary(summary: Summary): void {
    if (summary.samples.length === 0) {
      return;
    }
    const target = this.resumeSeconds ?? (this.summary ? undefined : -Infinity);
    this.summary = summary;
    this.isReady = true;
    if (target !== undefined) {
      this.resumeSeconds = summary.complete || target <= this.end() ? undefined : target;
      this.moveTo(target);
    }
    this.publish();
  }

  onFrame(frame: Frame): void {
    if (this.awaited === "at") {
      this.queue = [frame];
      this.publish();
    } else if (!this.mustSeek && frame.seconds > (this.queue.at(-1)?.seconds ?? Infinity)) {
      this.queue.push(frame);
      this.dropPast();
    }
    this.awaited = undefined;
    this.fetch();
  }

  private forget(): void {
    this.header = this.summary = this.resumeSeconds = undefined;
    this.queue = [];
    this.playing = true;
  }

  private start(): number {
    return this.summary?.samples[0]?.seconds ?? 0;
  }

  private end(): number {
    return this.summary?.samples.at(-1)?.seconds ?? 0;
  }

  private isFinished(): boolean {
    return this.summary?.complete === true && this.seconds >= this.end();
  }

  private moveTo(seconds: number): void {
    this.seconds = Math.min(Math.max(seconds, this.start()), this.end());
    this.mustSeek = true;
    this.fetch();
    this.publish();
  }

  private play(realSeconds: number): void {
    if (!this.isFinished()) {
      this.seconds = Math.min(this.seconds + realSeconds * this.speed, this.end());
      this.dropPast();
    } else if (this.pace.loop) {
      this.moveTo(this.start());
    } else {
      this.playing = false;
      this.publish();
    }
  }

  private dropPast(): void {
    while ((this.queue[1]?.seconds ?? Infinity) <= this.seconds) {
      this.queue.shift();
    }
  }

  private fetch(): void {
    if (!this.isReady || this.awaited) {
      return;
    }
    if (this.mustSeek) {
      this.mustSeek = false;
      this.awaited = "at";
      this.source?.request({ at: this.seconds });
      return;
    }
    const last = this.queue.at(-1)?.seconds ?? Infinity;
    const speed = this.playing ? this.speed : 0;
    if (last < this.end() && last <= this.seconds + speed * aheadRealSeconds && this.queue.length < mostQueued) {
      this.awaited = "after";
      // Just short of a whole stride, so that a frame which falls exactly on it is taken.
      this.source?.request({ after: Math.max(last + (0.999 * speed) / this.pace.fps, this.seconds) });
    }
  }

  private describe(): Snapshot {
    const { connection, header, summary, seconds, playing, speed } = this;
    const [frame] = this.queue;
    return { connection, header, summary, frame, seconds, start: this.start(), end: this.end(), playing, speed };
  }

  private publish(): void {
    this.sincePublished = 0;
    this.published = this.describe();
    for (const subscriber of this.subscribers) {
      subscriber();
    }
  }
}
