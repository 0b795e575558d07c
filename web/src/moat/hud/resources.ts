import { h } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { Income } from "../income.ts";
import { Cover, RESOURCES, type Resource } from "../view.ts";
import type { World } from "../world.ts";
import { glyph } from "./glyphs.ts";
import { setText } from "./parts.ts";
import { tooltipTitle, withTooltip } from "./tooltip.ts";

export function resourceBar(game: Game): HTMLElement {
  const { world } = game;
  const income = new Income();
  const counter = (name: Resource | "population") => {
    const [amount, note, hands] = [h("b"), h("small"), h("span")];
    const label = h("span", { class: "visually-hidden" }, t(`resource.${name}`));
    const crew = h("span", { class: "crew", "aria-hidden": true }, glyph("population"), hands);
    const element = h("div", { class: "resource", "data-resource": name }, glyph(name), label, amount, crew, note);
    withTooltip(element, () => [
      tooltipTitle(t(`resource.${name}`)),
      h("p", null, t(`moat.help.resource.${name}`)),
      Boolean(hands.textContent) && h("p", null, t("moat.gatherers", { count: Number(hands.textContent) })),
    ]);
    return { element, amount, note, hands };
  };
  const stocks = RESOURCES.map((resource) => ({ resource, ...counter(resource) }));
  const people = counter("population");
  const bar = h(
    "section",
    { class: "resources panel", "aria-label": t("moat.resources") },
    stocks.map(({ element }) => element),
    people.element,
  );

  game.on("view", (view) => {
    if (view.opening) income.forget();
    income.record(
      world.tick,
      world.standings.map((standing) => standing.gathered),
    );
  });
  game.on("refresh", () => {
    const standing = world.standings[game.focusSide];
    bar.hidden = !standing;
    if (!standing) return;
    const gatherers = countGatherers(world, standing.side);
    for (const { resource, amount, note, hands } of stocks) {
      const rate = income.perMinute(standing.side, resource);
      setText(amount, formatNumber(standing.stock?.[resource] ?? 0));
      setText(hands, String(gatherers[resource] ?? ""));
      setText(note, rate > 0 ? t("moat.perMinute", { rate }) : "");
    }
    const { population = 0, population_cap: cap = 0 } = standing;
    const capped = world.value("economy.population") > 0;
    setText(people.amount, capped ? `${population}/${cap}` : String(population));
    people.amount.classList.toggle("lacking", capped && population >= cap);
  });
  return bar;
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
