import { h } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { RESOURCES, type Resource, type Stock, TICKS_PER_SECOND } from "../view.ts";
import { glyph } from "./glyphs.ts";
import { setText } from "./parts.ts";
import { tooltipTitle, withTooltip } from "./tooltip.ts";

const MINUTE_TICKS = 60 * TICKS_PER_SECOND;
const SAMPLE_TICKS = 5 * TICKS_PER_SECOND;
/** Over less than this, one load would pass for a fortune. */
const SHORTEST_SPAN_TICKS = 20 * TICKS_PER_SECOND;

/** What each side earned over the last minute, sampled at the pace of payouts so that it reads steadily. */
export class Income {
  private samples: { tick: number; gathered: (Stock | undefined)[] }[] = [];

  record(tick: number, gathered: (Stock | undefined)[]): void {
    const last = this.samples.at(-1);
    if (last && tick < last.tick + SAMPLE_TICKS) return;
    this.samples = [...this.samples.filter((sample) => sample.tick >= tick - MINUTE_TICKS), { tick, gathered }];
  }

  forget(): void {
    this.samples = [];
  }

  perMinute(side: number, resource: Resource): number {
    const [first, last] = [this.samples[0], this.samples.at(-1)];
    if (!first || !last) return 0;
    const earned = (last.gathered[side]?.[resource] ?? 0) - (first.gathered[side]?.[resource] ?? 0);
    return Math.round((earned * MINUTE_TICKS) / Math.max(SHORTEST_SPAN_TICKS, last.tick - first.tick));
  }
}

export function resourceBar(game: Game): HTMLElement {
  const { world } = game;
  const income = new Income();
  const counter = (name: Resource | "population") => {
    const [amount, note] = [h("b"), h("small")];
    const label = h("span", { class: "visually-hidden" }, t(`resource.${name}`));
    const element = h("div", { class: "resource", "data-resource": name }, glyph(name), label, amount, note);
    withTooltip(element, () => [tooltipTitle(t(`resource.${name}`)), h("p", null, t(`moat.help.resource.${name}`))]);
    return { element, amount, note };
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
    for (const { resource, amount, note } of stocks) {
      const rate = income.perMinute(standing.side, resource);
      setText(amount, formatNumber(standing.stock?.[resource] ?? 0));
      setText(note, rate > 0 ? t("moat.perMinute", { rate }) : "");
    }
    const { population = 0, population_cap: cap = 0 } = standing;
    const capped = world.value("economy.population") > 0;
    setText(people.amount, capped ? `${population}/${cap}` : String(population));
    people.amount.classList.toggle("lacking", capped && population >= cap);
  });
  return bar;
}
