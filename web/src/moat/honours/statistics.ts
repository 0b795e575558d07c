import { h, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { hasAbility, lobs } from "../catalogue.ts";
import { swatch } from "../hud/parts.ts";
import { BUILDING_KINDS, RESEARCH_KINDS, RESOURCES, type SideReport, UNIT_KINDS } from "../view.ts";

type ByKind = Record<string, number>;

export interface SideStatistics extends SideReport {
  obsidian: number;
  made: ByKind;
  lost: ByKind;
  damage: number;
  filled: number;
  /** In thousandths. */
  explored: number;
}

/** Some rules lack what an optional row counts, so it is shown only if a side has some. */
type Row = [key: string, measure: (side: SideStatistics) => number, optional?: "optional"];

const WORKERS = UNIT_KINDS.filter((kind) => hasAbility(kind, "works"));
const SOLDIERS = UNIT_KINDS.filter((kind) => !hasAbility(kind, "works"));
const CATAPULTS = UNIT_KINDS.filter(lobs);
const GATES = BUILDING_KINDS.filter((kind) => hasAbility(kind, "spans"));

const sum = (counts: ByKind, kinds: string[]) => kinds.reduce((total, kind) => total + (counts[kind] ?? 0), 0);

const GROUPS: Record<string, Row[]> = {
  economy: [
    ...RESOURCES.map((resource): Row => [`resource.${resource}`, (side) => side.gathered[resource]]),
    ["result.stat.obsidian", (side) => side.obsidian],
    ["result.stat.workers", (side) => sum(side.made, WORKERS)],
    ["result.stat.buildings", (side) => sum(side.made, BUILDING_KINDS)],
    ["result.stat.researches", (side) => sum(side.made, RESEARCH_KINDS)],
  ],
  war: [
    ["result.stat.soldiers", (side) => sum(side.made, SOLDIERS)],
    ["result.stat.catapults", (side) => sum(side.made, CATAPULTS), "optional"],
    ["result.stat.damage", (side) => side.damage],
    ["result.stat.kills", (side) => side.kills],
    ["result.stat.unitsLost", (side) => sum(side.lost, UNIT_KINDS)],
    ["result.stat.razed", (side) => side.razed],
    ["result.stat.buildingsLost", (side) => sum(side.lost, BUILDING_KINDS)],
  ],
  land: [
    ["result.stat.explored", (side) => side.explored / 10],
    ["result.stat.dug", (side) => side.dug],
    ["result.stat.filled", (side) => side.filled],
    ["result.stat.raised", (side) => side.raised ?? 0, "optional"],
    ["result.stat.gates", (side) => sum(side.made, GATES), "optional"],
    ["result.stat.floods", (side) => side.floods ?? 0, "optional"],
    ["result.stat.drowned", (side) => side.drowned ?? 0, "optional"],
  ],
};

/** A table with a column for each side. */
export function statistics(sides: SideStatistics[], sideName: (side: number) => string): Markup {
  const row = ([key, measure]: Row) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, t(key)),
      sides.map((side) => h("td", { class: "number" }, formatNumber(measure(side)))),
    );
  const names = sides.map((_, side) =>
    h("th", { scope: "col", class: "number" }, swatch(side), " ", h("bdi", null, sideName(side))),
  );
  const groups = Object.entries(GROUPS).map(([group, rows]) =>
    h(
      "tbody",
      null,
      h("tr", null, h("th", { scope: "rowgroup", colspan: sides.length + 1 }, t(`result.stat.${group}`))),
      rows.filter(([, measure, optional]) => !optional || sides.some(measure)).map(row),
    ),
  );
  return h("table", { class: "statistics" }, h("thead", null, h("tr", null, h("td"), names)), groups);
}
