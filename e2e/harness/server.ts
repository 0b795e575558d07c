import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { HOST } from "./chromium.ts";

export const DEFAULT_SEED = process.env.REJEU_TEST_SEED || "1";

/** A real server process with its own data folder. */
export class Server {
  readonly data = mkdtempSync(join(tmpdir(), "rejeu-e2e-"));
  log = "";
  #port = "0";
  #process?: ChildProcess;

  /** The seed decides the map of every match, each random race and the order of every draft. */
  constructor(
    readonly flags: string[] = [],
    readonly seed = DEFAULT_SEED,
  ) {}

  /** The address for browsers. */
  get url(): string {
    return `http://${HOST}:${this.#port}`;
  }

  /** Starts it; after a kill, on the same port and data. */
  async start(): Promise<this> {
    const flags = ["--addr", `127.0.0.1:${this.#port}`, "--data", this.data, ...this.flags];
    const env = { ...process.env, REJEU_TEST_SEED: this.seed };
    const child = spawn(binary(), ["serve", ...flags], { env, stdio: ["ignore", "pipe", "pipe"] });
    this.#process = child;
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    for await (const line of createInterface(child.stdout)) {
      const port = /^listening on http:.*:(\d+)$/.exec(line)?.[1];
      if (!port) continue;
      this.#port = port;
      return this;
    }
    throw new Error(`the server did not start:\n${this.log}`);
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.#process;
    const signalled = child?.kill(signal);
    if (signalled) await once(child, "exit");
  }

  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }

  /** Runs another command on this server's data, such as run("admin", "grant", name). */
  run(...words: string[]): string {
    return execFileSync(binary(), words, { env: { ...process.env, REJEU_DATA: this.data }, encoding: "utf8" });
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

function binary(): string {
  return process.env.REJEU_BINARY as string;
}
