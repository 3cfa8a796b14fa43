import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium } from "playwright-core";

const bin = resolve(process.env.SCENARIO_BUILD ?? "build", "bin");
const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH ?? ""}` };

/** Runs a script, with the built tools first on PATH, and gives what it prints. */
export const shell = (script: string): string =>
  execFileSync("bash", ["-euo", "pipefail", "-c", script], { env, encoding: "utf8" });

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? shell("command -v chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export interface Simview {
  url: string;
  port: string;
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
    async stop() {
      child.kill("SIGINT");
      await exited;
    },
  };
}

/** Tries again until `attempt` stops throwing. The limit is long because test machines are busy. */
export async function eventually<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + 60_000;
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
