import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import playwright, { type Browser, chromium } from "playwright-core";

export const source = resolve(process.env.SCENARIO_SOURCE ?? ".");
const bin = resolve(process.env.SCENARIO_BUILD ?? "build", "bin");
const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH ?? ""}` };

/** How long to wait for anything, in milliseconds. It is long because test machines are busy. */
export const patience = Number(process.env.PATIENCE ?? 60_000);

/** Runs a script, with the built tools first on PATH, and gives what it prints. */
export const shell = (script: string): string =>
  execFileSync("bash", ["-euo", "pipefail", "-c", script], { env, encoding: "utf8" });

/** Chromium, unless FIREFOX names a Firefox, which is then driven by WebDriver BiDi. */
export function launchBrowser(): Promise<Browser> {
  if (process.env.FIREFOX) {
    const firefox = Reflect.get(playwright, "_bidiFirefox");
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? shell("command -v chromium").trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-site-isolation-trials", "--renderer-process-limit=1"],
  });
}

export interface Simview {
  url: string;
  port: string;
  signal(name: NodeJS.Signals): void;
  stop(): Promise<void>;
}

/** The arguments go through the shell, so the frames may be `<(a pipeline)`. */
export async function startSimview(argumentText: string, port = "0"): Promise<Simview> {
  const child = spawn("bash", ["-c", `exec simview --port ${port} ${argumentText}`], { env });
  const exited = once(child, "exit");
  let said = "";
  child.stderr.on("data", (bytes: Buffer) => (said += bytes.toString()));
  const url = await eventually(() => /http:\S+/.exec(said)?.[0] ?? Promise.reject(new Error(said)));
  return {
    url,
    port: new URL(url).port,
    signal: (name) => void child.kill(name),
    async stop() {
      child.kill("SIGCONT");
      child.kill("SIGINT");
      await exited;
    },
  };
}

/** Tries again until `attempt` stops throwing. */
export async function eventually<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(50);
    }
  }
}
