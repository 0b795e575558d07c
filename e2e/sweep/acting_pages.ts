import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SOURCES = "web/src";
/** What every page has, and the sweep meets in each. */
const SHARED = /^(api|ui)\//;
const IMPORT = /^import (?!type )(?:[^"]* from )?"(\.[^"]+\.ts)"/gm;
/** A call that changes something, or the socket of a match. */
const ACTION = /["`](POST|PUT|PATCH|DELETE) \/api\/|ensureGuest\(|new (Connection|WebSocket)\b/;

function acts(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file) || SHARED.test(file)) return false;
  seen.add(file);
  const source = readFileSync(join(SOURCES, file), "utf8");
  return ACTION.test(source) || [...source.matchAll(IMPORT)].some(([, path]) => acts(join(dirname(file), path), seen));
}

/** Lists the scripts of pages, and those of every page, that act on the server, themselves or through what they import. */
export function actingPages(): string[] {
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" });
  return files.filter((file) => /\.(page|global)\.ts$/.test(file) && acts(file)).sort();
}
