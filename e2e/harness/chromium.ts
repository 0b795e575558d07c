import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Tests reach the server by this name. Like a home network's address, it is no secure context. */
export const HOST = "rejeu.test";

/** Gives the path that a variable of the environment names, or else that of the first name found on PATH. */
export function findProgram(title: string, variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[variable] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${title} is not on PATH: install it, or set ${variable} to its path`);
  return found;
}

/** The headless shell comes first: it has no interface of its own to draw for each test. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function chromiumOptions() {
  return {
    executablePath: findProgram("Chromium", "REJEU_CHROMIUM", CHROMIUMS),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // As on any machine with no graphics card. Otherwise the emulated one would compose the page too, at great cost.
      "--disable-gpu-compositing",
      "--disable-quic",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    ],
  };
}
