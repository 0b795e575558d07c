// Words and numbers about a kind. Every number comes from the match's tuning.

import { h, type Markup } from "../../ui/dom.ts";
import { formatNumber, type Params, t } from "../../ui/i18n.ts";
import { costOf, shortfall } from "../catalogue.ts";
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
export function helpNumbers(world: World, id: string): Params {
  const effect = world.value(`${id}.effect`);
  return {
    effect,
    percent: Math.round(Math.abs(effect - 1) * 100),
    payout: world.value(`${id}.payout`),
    period: world.value("economy.pay_period"),
    hold: world.value("monument.hold_time"),
    digTime: world.value("ground.dig_time"),
    cliff: world.value("ground.max_slope") + 1,
    bucket: world.value("fluid.bucket"),
    againstBuildings: world.value(`${id}.against_buildings`),
  };
}

export function statistics(world: World, kind: Kind, rows = ["hp", "damage", "range", "speed", "sight"]): Markup {
  const known = rows.filter((row) => world.value(`${kind}.${row}`) > 0);
  const entries = known.map((row) =>
    h("span", null, `${t(`moat.stat.${row}`)} `, h("b", null, formatNumber(world.value(`${kind}.${row}`)))),
  );
  return h("p", { class: "statistics", hidden: known.length === 0 }, entries);
}
