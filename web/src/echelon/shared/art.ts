// Jerseys and terrain profiles, drawn in code.

import { h, type Markup, svg } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { at, type Team } from "./model.ts";

export const kits: readonly [string, string][] = [
  ["#ffd23f", "#14213d"],
  ["#e63946", "#f1faee"],
  ["#2a9d8f", "#ffe8a3"],
  ["#4895ef", "#f8f9fa"],
  ["#ff7b00", "#22223b"],
  ["#f7a1c4", "#1d3557"],
  ["#8e5cf0", "#c7f9cc"],
  ["#f1faee", "#d62828"],
  ["#80d04a", "#1b1b1e"],
  ["#7fdbda", "#3d348b"],
  ["#a4243b", "#ffd166"],
  ["#2b59c3", "#ff9f1c"],
];

const torso = "M17 5 Q24 11 31 5 L44 11 L47 23 L38 25 L36 20 L36 44 Q24 47 12 44 L12 20 L10 25 L1 23 L4 11 Z";
const trims = [
  "M12 20 H36 V29 H12 Z",
  "M20 7.2 Q24 8.8 28 7.2 V45.3 Q24 45.7 20 45.3 Z",
  "M12 18 L24 25 L36 18 V25 L24 32 L12 25 Z",
  "M13 7 L4 11 L1 23 L10 25 L12 20 Z M35 7 L44 11 L47 23 L38 25 L36 20 Z",
  "M12 19 H36 V22.5 H12 Z M12 26 H36 V29.5 H12 Z M12 33 H36 V36.5 H12 Z",
  "M12 34 L36 16 V25 L12 43 Z",
  "M12 31 H36 V44 Q24 47 12 44 Z",
];

export interface Kit {
  main: string;
  trim: string;
  /** Which of the trims. */
  pattern: number;
}

type Dressed = { code: string; colours?: string[] };

/** A team of the pack has no colours, so its code chooses them, and every team's pattern. */
export function kitOf(team: Dressed): Kit {
  const hash = [...team.code].reduce((sum, letter) => (sum * 257 + letter.charCodeAt(0) * 7919) % 10007, 0);
  const [main, trim] = team.colours ?? at(kits, hash % kits.length);
  return { main, trim, pattern: hash % trims.length };
}

export function jersey(team: Dressed): Markup {
  const { main, trim, pattern } = kitOf(team);
  return svg(
    "svg",
    { class: "jersey", viewBox: "0 2 48 46", "aria-hidden": true },
    svg("path", { d: torso, fill: main }),
    svg("path", { d: at(trims, pattern), fill: trim }),
    svg("path", { d: "M17 5 Q24 11 31 5", fill: "none", stroke: trim, "stroke-width": 2.5 }),
    svg("path", { d: torso, class: "jersey-edge" }),
  );
}

const profiles: Record<string, string> = {
  flat: "M1 15 V11 H23 V15 Z",
  hilly: "M1 15 V12 Q6 3 11 11 Q17 1 23 11 V15 Z",
  medium_mountain: "M1 15 L7 6 L11 10 L16 4 L23 15 Z",
  mountain: "M1 15 L12 0 L23 15 Z",
  cobbles: "M1 10 h6 v5 h-6 Z M9 10 h6 v5 h-6 Z M17 10 h6 v5 h-6 Z M5 3 h6 v5 h-6 Z M13 3 h6 v5 h-6 Z",
  time_trial: "M12 2.5 a6.5 6.5 0 1 0 0.01 0 Z M11 4.5 h2 V8 h3 v2 h-5 Z M9.5 0 h5 v1.7 h-5 Z",
};

export function terrainIcon(terrain: string): Markup {
  return svg(
    "svg",
    { class: `terrain-icon on-${terrain}`, viewBox: "0 0 24 16", "aria-hidden": true },
    svg("path", { d: profiles[terrain], "fill-rule": "evenodd" }),
  );
}

export function terrainName(terrain: string): string {
  return t(`echelon.terrain.${terrain}`);
}

/** The icon alone, named for a pointer and for a screen reader. */
export function terrainMark(terrain: string): Markup {
  return h(
    "span",
    { role: "img", title: terrainName(terrain), "aria-label": terrainName(terrain) },
    terrainIcon(terrain),
  );
}

export function teamLabel(team: Team, withPerson = false): Markup {
  return h(
    "span",
    { class: "team-label" },
    jersey(team),
    h("bdi", { class: "clipped" }, withPerson && team.person ? `${team.name} (${team.person})` : team.name),
  );
}

/** Gives the class that tints a cell by its rating. */
export function heat(value: number): string {
  return `heat-${Math.max(0, Math.min(5, Math.floor((value - 55) / 5)))}`;
}
