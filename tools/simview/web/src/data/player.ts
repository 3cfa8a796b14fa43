import type { Frame } from "./frame";
import type { Connection, Header, Listener, OpenSource, Pace, Source, Summary } from "./source";

const aheadRealSeconds = 0.3;
const mostQueued = 12;
/** An airport opens at the first moment with so many people. */
const livelyPeople = 20;
/** Less than the time between any two frames. */
const instantSeconds = 1e-4;
/** The panels follow the clock at this interval; only the map is drawn at every tick. */
const publishRealSeconds = 0.1;

/** What the panels show. A new object for every change. */
export interface Snapshot {
  connection: Connection;
  header: Header | undefined;
  summary: Summary | undefined;
  frame: Frame | undefined;
  seconds: number;
  /** The time that `frame` is shown for. After a seek it stays behind until the new frame has come. */
  shownSeconds: number;
  start: number;
  end: number;
  playing: boolean;
  speed: number;
  /** Paused, with the frames of this moment still to come. */
  busy: boolean;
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
  private shownSeconds = 0;
  private askedSeconds = 0;
  private playing = true;
  private speed = 1;
  private mustSeek = true;
  private awaited: "at" | "after" | "step" | undefined;
  /** The steps still to take: forward if above zero. */
  private steps = 0;
  /** How far the source has read. After a reconnection that may be short of the timeline. */
  private reached = -Infinity;
  private skipsEmptyStart = true;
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
    this.skipsEmptyStart = false;
    this.steps = 0;
    this.moveTo(seconds);
  }

  /** To the frame after, or before, the one shown. */
  step(direction: 1 | -1): void {
    this.playing = this.skipsEmptyStart = false;
    this.steps += direction;
    this.fetch();
    this.publish();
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
    if (
      this.playing &&
      this.canFetch() &&
      !this.mustSeek &&
      this.awaited !== "at" &&
      this.connection.state !== "silent"
    ) {
      this.play(realSeconds);
    }
    this.fetch();
    const [frame, next] = this.queue;
    const share = frame && next ? (this.shownSeconds - frame.seconds) / (next.seconds - frame.seconds) : 0;
    for (const painter of this.painters) {
      painter(frame && { frame, next, share: Math.min(Math.max(share, 0), 1) });
    }
    this.sincePublished += realSeconds;
    const changed = this.published.seconds !== this.seconds || this.published.frame !== frame;
    if (
      (changed && (this.sincePublished >= publishRealSeconds || !this.playing)) ||
      this.published.busy !== this.isBusy()
    ) {
      this.publish();
    }
  }

  onConnection(connection: Connection): void {
    this.connection = connection;
    if (connection.state === "reconnecting" || connection.state === "failed") {
      this.reached = -Infinity;
      this.mustSeek = true;
      this.awaited = undefined;
    }
    this.publish();
  }

  onEmpty(): void {
    this.forget();
    this.publish();
  }

  onHeader(header: Header, pace: Pace): void {
    if (header !== this.header) {
      this.forget();
      this.header = header;
      this.speed = pace.speed ?? (header.airport ? 60 : header.town ? 10 : 2);
    }
    this.pace = pace;
    this.publish();
  }

  onSummary(summary: Summary): void {
    const last = summary.samples.at(-1);
    if (!last) {
      return;
    }
    const isFirst = !this.summary;
    this.reached = summary.complete ? Infinity : last.seconds;
    if (isFirst || this.reached >= this.end()) {
      this.summary = summary;
    }
    if (isFirst) {
      this.seconds = this.start();
      this.mustSeek = true;
    }
    if (this.skipsEmptyStart && this.header?.airport) {
      const firstWith = (least: number) => summary.samples.find(({ people }) => people >= least);
      const lively = firstWith(livelyPeople) ?? (summary.complete ? firstWith(1) : undefined);
      this.skipsEmptyStart = !lively;
      if (lively && lively.seconds > this.seconds) {
        this.moveTo(lively.seconds);
      }
    }
    this.fetch();
    this.publish();
  }

  onFrame(frame: Frame): void {
    const { awaited } = this;
    this.awaited = undefined;
    if (awaited === "at" || awaited === "step") {
      this.queue = [frame];
      this.seconds = awaited === "step" && !this.mustSeek ? frame.seconds : this.seconds;
      this.shownSeconds = awaited === "step" ? frame.seconds : this.askedSeconds;
    } else if (!this.mustSeek && frame.seconds > (this.queue.at(-1)?.seconds ?? Infinity)) {
      this.queue.push(frame);
      this.dropPast();
    }
    this.fetch();
    if (awaited !== "after") {
      this.publish();
    }
  }

  private forget(): void {
    this.header = this.summary = this.awaited = undefined;
    this.steps = 0;
    this.reached = -Infinity;
    this.skipsEmptyStart = true;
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

  private canFetch(): boolean {
    return this.summary !== undefined && this.seconds <= this.reached;
  }

  private isBusy(): boolean {
    return !this.playing && (this.mustSeek || this.steps !== 0 || this.awaited !== undefined);
  }

  private moveTo(seconds: number): void {
    this.seconds = Math.min(Math.max(seconds, this.start()), this.end());
    this.mustSeek = true;
    this.fetch();
    this.publish();
  }

  private play(realSeconds: number): void {
    if (!this.isFinished()) {
      this.shownSeconds = this.seconds = Math.min(this.seconds + realSeconds * this.speed, this.end());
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
    if (!this.canFetch() || this.awaited) {
      return;
    }
    if (this.mustSeek) {
      this.mustSeek = false;
      this.awaited = "at";
      this.askedSeconds = this.seconds;
      this.source?.request({ at: this.seconds });
      return;
    }
    if (this.steps !== 0) {
      const direction = Math.sign(this.steps);
      this.steps -= direction;
      this.awaited = "step";
      this.source?.request(direction > 0 ? { after: this.seconds } : { at: this.seconds - instantSeconds });
      return;
    }
    const last = this.queue.at(-1)?.seconds ?? Infinity;
    const speed = this.playing ? this.speed : 0;
    if (
      last < Math.min(this.end(), this.reached) &&
      last <= this.seconds + speed * aheadRealSeconds &&
      this.queue.length < mostQueued
    ) {
      this.awaited = "after";
      // Just short of a whole stride, so that a frame which falls exactly on it is taken.
      this.source?.request({ after: Math.max(last + (0.999 * speed) / this.pace.fps, this.seconds) });
    }
  }

  private describe(): Snapshot {
    const { connection, header, summary, seconds, shownSeconds, playing, speed } = this;
    const [frame] = this.queue;
    return {
      connection,
      header,
      summary,
      frame,
      seconds,
      shownSeconds,
      start: this.start(),
      end: this.end(),
      playing,
      speed,
      busy: this.isBusy(),
    };
  }

  private publish(): void {
    this.sincePublished = 0;
    this.published = this.describe();
    for (const subscriber of this.subscribers) {
      subscriber();
    }
  }
}
