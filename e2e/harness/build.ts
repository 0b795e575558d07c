import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

/** Builds the program once for the whole run, with seeds that tests can fix, unless REJEU_BINARY already names one. */
export default function build(): void {
  if (process.env.REJEU_BINARY) return;
  process.env.REJEU_BINARY = resolve(".cache/rejeu-fixedseeds");
  execFileSync("go", ["build", "-tags=fixedseeds", "-o", process.env.REJEU_BINARY, "./cmd/rejeu"], {
    stdio: "inherit",
  });
}
