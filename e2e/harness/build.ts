import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

/** Builds the program once for the whole run, unless REJEU_BINARY already names one. */
export default function build(): void {
  if (process.env.REJEU_BINARY) return;
  process.env.REJEU_BINARY = resolve(".cache/rejeu");
  execFileSync("go", ["build", "-o", process.env.REJEU_BINARY, "./cmd/rejeu"], { stdio: "inherit" });
}
