import { h, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { Cover, RESOURCES, type Resource } from "../view.ts";
import type { World } from "../world.ts";
import { glyph } from "./glyphs.ts";
import type { Panel } from "./parts.ts";
import { tooltipTitle, withTooltip } from "./tooltip.ts";

export function resourceBar(game: Game): Panel {
  const { world, income } = game;
  return () => {
    const standing = world.standings[game.focusSide];
    if (!standing) return null;
    const gatherers = countGatherers(world, standing.side);
    const stocks = RESOURCES.map((resource) => {
      const amount = h("b", null, formatNumber(standing.stock?.[resource] ?? 0));
      return counter(resource, amount, gatherers[resource], income.perMinute(standing.side, resource));
    });
    const { population = 0, population_cap: cap = 0 } = standing;
    const capped = world.value("economy.population") > 0;
    const people = h(
      "b",
      { class: capped && population >= cap && "lacking" },
      capped ? `${population}/${cap}` : population,
    );
    return h(
      "section",
      { class: "resources panel", "aria-label": t("moat.resources") },
      stocks,
      counter("population", people),
    );
  };
}

function counter(name: Resource | "population", amount: Markup, gatherers = 0, rate = 0): Markup {
  const listeners = withTooltip(() => [
    tooltipTitle(t(`resource.${name}`)),
    h("p", null, t(`moat.help.resource.${name}`)),
    gatherers > 0 && h("p", null, t("moat.gatherers", { count: gatherers })),
  ]);
  return h(
    "div",
    { class: "resource", "data-resource": name, ...listeners },
    glyph(name),
    h("span", { class: "visually-hidden" }, t(`resource.${name}`)),
    amount,
    h("span", { class: "crew", "aria-hidden": true }, glyph("population"), h("span", null, gatherers > 0 && gatherers)),
    h("small", null, rate > 0 && t("moat.perMinute", { rate })),
  );
}

function countGatherers({ pieces, ground }: World, side: number): Partial<Record<Resource, number>> {
  const counts: Partial<Record<Resource, number>> = {};
  for (const { state } of pieces.values()) {
    const task = state.tasks?.[0];
    if (state.side !== side || task?.do !== "harvest") continue;
    const resource = (ground.cover[ground.index(...task.to)] || state.load) === Cover.forest ? "wood" : "stone";
    counts[resource] = (counts[resource] ?? 0) + 1;
  }
  return counts;
}
