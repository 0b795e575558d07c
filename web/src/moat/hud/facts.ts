// Words and numbers about a kind. Every number comes from the match's tuning.

import { h, type Markup } from "../../ui/dom.ts";
import { formatNumber, has, type Params, t } from "../../ui/i18n.ts";
import { costOf, isAvailable, shortfall } from "../catalogue.ts";
import type { Game } from "../game.ts";
import { raceOf } from "../render/placement.ts";
import { portrait } from "../render/portrait.ts";
import { isBuilding, isUnit, type Kind } from "../view.ts";
import type { World } from "../world.ts";
import { glyph } from "./glyphs.ts";

export function pictureOf(world: World, kind: Kind, side: number): Markup {
  return isUnit(kind) || isBuilding(kind) ? portrait(kind, raceOf(world, side), side) : glyph(kind);
}

export function priceTag({ world, focusSide }: Game, kind: Kind): Markup {
  const lacking = new Set(shortfall(world, focusSide, kind).map(([resource]) => resource));
  const amounts = costOf(world, kind).map(([resource, amount]) =>
    h("span", { class: lacking.has(resource) && "lacking" }, glyph(resource), t(`moat.amount.${resource}`, { amount })),
  );
  const time = h("span", null, glyph("time"), t("moat.seconds", { seconds: world.value(`${kind}.time`) }));
  return h("p", { class: "price" }, amounts, time);
}

/** The numbers that the help of a command may quote. */
function helpNumbers(world: World, id: string): Params {
  const effect = world.value(`${id}.effect`);
  return {
    effect,
    percent: Math.round(Math.abs(effect - 1) * 100),
    payout: world.value(`${id}.payout`),
    period: world.value("economy.pay_period"),
    hold: world.value("monument.hold_time") / 60,
    digTime: world.value("ground.dig_time"),
    cliff: world.value("ground.max_slope") + 1,
    bucket: world.value("fluid.bucket"),
    againstBuildings: world.value(`${id}.against_buildings`),
    againstWarriors: world.value(`${id}.against_melee`),
    againstExposed: world.value("ranged.against_exposed"),
    minRange: world.value(`${id}.min_range`),
    stone: world.value("ground.raise_stone"),
    wetWork: world.value("ground.wet_work"),
    cover: world.value("combat.rampart_cover"),
    coverDepth: world.value("combat.cover_depth"),
    burn: world.value("fluid.lava_damage"),
    population: world.value(`${id}.population`),
  };
}

/** The sentences that a command's help gains under some rules: each key, its command, and whether it holds. */
const ASIDES: [key: string, id: string, holds: (world: World) => boolean][] = [
  ["exposed", "ranged", (world) => world.value("ranged.against_exposed") > 1],
  ["againstWarriors", "tower", (world) => world.value("tower.against_melee") > 1],
  ["catapults", "barracks", (world) => isAvailable(world, "catapult")],
  ["population", "catapult", (world) => world.value("catapult.population") > 1],
  ["guard", "monument", (world) => world.value("monument.population") > 0],
  ["wetWork", "fill", (world) => world.value("ground.wet_work") > 1],
  ["cover", "raise", (world) => world.value("combat.rampart_cover") < 1],
  ["breakDam", "dig", (world) => world.value("flood.cells") > 0],
  ["dam", "raise", (world) => world.value("flood.cells") > 0],
  ["burns", "pour_lava", (world) => world.value("fluid.lava_damage") > 0],
];

export function helpText(world: World, id: string): string {
  const instant = id === "monument" && world.value("monument.hold_time") === 0;
  const asides = ASIDES.filter(([, of, holds]) => of === id && holds(world)).map(([key]) => `moat.aside.${key}`);
  const keys = [`moat.help.${instant ? "instantMonument" : id}`, ...asides];
  return keys.map((key) => t(key, helpNumbers(world, id))).join(" ");
}

/** What a kind beats at equal cost, and what beats it. Rules without the catapult have no such circle. */
export function counters(world: World, kind: Kind): Markup | false {
  const line = (role: string) =>
    has(`moat.${role}.${kind}`) &&
    h("span", { class: role }, h("b", null, t(`moat.${role}`)), " ", t(`moat.${role}.${kind}`));
  const known = isAvailable(world, "catapult") && has(`moat.fears.${kind}`);
  return known && h("p", { class: "counters" }, line("beats"), line("fears"));
}

export function statistics(world: World, kind: Kind, rows = ["hp", "damage", "range", "speed", "sight"]): Markup {
  const known = rows.filter((row) => world.value(`${kind}.${row}`) > 0);
  const entries = known.map((row) =>
    h("span", null, `${t(`moat.stat.${row}`)} `, h("b", null, formatNumber(world.value(`${kind}.${row}`)))),
  );
  return h("p", { class: "statistics", hidden: known.length === 0 }, entries);
}
