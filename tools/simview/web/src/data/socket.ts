import { decodeFrame } from "./frame";
import { fieldsOf, listOf, messageOf, numberOf, textOf } from "./json";
import {
  type Connection,
  type Header,
  type Listener,
  type OpenSource,
  readHeader,
  type Request,
  type Source,
} from "./source";

const firstRetryMilliseconds = 250;
const longestRetryMilliseconds = 3000;
/** The server sends something every second. */
const silenceMilliseconds = 4000;

/** The server that this page came from, if it came from one. */
export function defaultAddress(): string | undefined {
  return location.protocol.startsWith("http") ? new URL(".", location.href).href : undefined;
}

/** Takes `host:port`, or an http or ws address. */
function socketUrl(address: string): URL {
  const url = new URL(address.includes("://") ? address.replace(/^http/i, "ws") : `ws://${address}`);
  url.searchParams.set("encoding", "compact");
  url.searchParams.set("heartbeat", "on");
  url.hash = "";
  return url;
}

class SocketSource implements Source {
  private socket: WebSocket | undefined;
  private readonly closing = new AbortController();
  private retry: number | undefined;
  private retryMilliseconds = firstRetryMilliseconds;
  private silence: number | undefined;
  private hasConnected = false;
  private isGreeted = false;
  private hasFrames = false;
  private told: Connection["state"] | undefined;
  private known: { text: string; header: Header } | undefined;

  constructor(
    private readonly address: string,
    private readonly listener: Listener,
  ) {
    this.tell("connecting");
    this.guarded(() => this.connect());
  }

  request(request: Request): void {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify(request));
    }
  }

  close(): void {
    this.closing.abort();
    clearTimeout(this.retry);
    clearTimeout(this.silence);
    this.socket?.close();
  }

  private tell(state: Connection["state"]): void {
    if (state !== this.told) {
      this.told = state;
      this.listener.onConnection({ state, detail: this.address });
    }
  }

  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.close();
      this.listener.onConnection({ state: "failed", detail: `${this.address}: ${messageOf(error)}` });
    }
  }

  private connect(): void {
    const socket = (this.socket = new WebSocket(socketUrl(this.address)));
    const options = { signal: this.closing.signal };
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.opened(), options);
    socket.addEventListener(
      "message",
      (event) =>
        this.guarded(() => {
          this.receive(event.data);
          this.heard();
        }),
      options,
    );
    socket.addEventListener("close", () => this.lost(), options);
  }

  private opened(): void {
    this.hasConnected = true;
    this.retryMilliseconds = firstRetryMilliseconds;
    this.isGreeted = this.hasFrames = false;
    this.heard();
  }

  private heard(): void {
    clearTimeout(this.silence);
    this.silence = window.setTimeout(() => this.tell("silent"), silenceMilliseconds);
    this.tell(this.hasFrames ? "connected" : "waiting");
  }

  private lost(): void {
    clearTimeout(this.silence);
    this.tell(this.hasConnected ? "reconnecting" : "connecting");
    this.retry = window.setTimeout(() => this.connect(), this.retryMilliseconds);
    this.retryMilliseconds = Math.min(this.retryMilliseconds * 1.5, longestRetryMilliseconds);
  }

  private receive(data: unknown): void {
    if (data instanceof ArrayBuffer) {
      this.listener.onFrame(decodeFrame(data));
      return;
    }
    const message = fieldsOf(JSON.parse(textOf(data)));
    if (message.type === "hello") {
      const text = JSON.stringify([message.run, message.header]);
      this.isGreeted = true;
      if (this.known?.text !== text) {
        this.known = { text, header: readHeader(message.header) };
      }
      const pace = { fps: numberOf(message.fps) ?? 30, speed: numberOf(message.speed), loop: message.loop === true };
      this.listener.onHeader(this.known.header, pace);
    } else if (message.type === "timeline") {
      this.hasFrames = listOf(message.samples).length > 0;
      this.listener.onSummary({
        samples: listOf(message.samples).map((sample) => {
          const [seconds = 0, people = 0, totalDelayMinutes = 0] = listOf(sample).map(numberOf);
          return { seconds, people, totalDelayMinutes };
        }),
        complete: message.complete === true,
        faults: numberOf(message.faults) ?? 0,
        firstFault: textOf(message.firstFault),
      });
    } else if (message.type === "alive") {
      if (!this.isGreeted) {
        this.known = undefined;
        this.listener.onEmpty();
      }
    } else if (!this.known) {
      throw new Error("this server sends no layout, so it is not simview");
    }
  }
}

export const socketSource =
  (address: string): OpenSource =>
  (listener) =>
    new SocketSource(address.trim(), listener);
