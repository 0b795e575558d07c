import { h, icon, type Markup } from "../../ui/dom.ts";
import { formatClock, formatNumber, has, t } from "../../ui/i18n.ts";
import type { Honour, RatingChange, Tally } from "./model.ts";

const ICONS: Record<string, string> = {
  rusher: "charge",
  technologist: "flask",
  turtle: "shield",
  economist: "wheat",
  scout: "eye",
  swarm: "users",
  firstBlood: "drop",
  mapMaster: "map",
  economicMiracle: "rise",
  indomitable: "flag",
  lightningVictory: "bolt",
  fortress: "castle",
  damageDealer: "swords",
  harvestKing: "crown",
  triad: "gem",
  endurance: "clock",
  headHunter: "target",
  builder: "hammer",
};

export function honourIcon(name: string): Markup {
  return icon(ICONS[name] ?? "star");
}

export function medal(name: string): Markup {
  return h("span", { class: "medal" }, honourIcon(name));
}

/** Says which numbers earned a style or an award. */
export function reason({ name, figures }: Honour): string {
  const numbers = Object.entries(figures).map(([key, value]) => [key, formatNumber(value)]);
  return t(`honour.${name}.why`, { ...Object.fromEntries(numbers), time: formatClock(figures.seconds ?? 0) });
}

/** One bar for each style. The longest is full, unless all are under `least`. */
export function styleBars(values: [style: string, value: number][], least: number): Markup {
  const full = Math.max(least, ...values.map(([, value]) => value));
  const row = ([style, value]: [string, number]) => {
    const bar = h("span", { class: "bar", style: { "--share": value / full } });
    const name = h("span", { title: t(`honour.${style}.rule`) }, honourIcon(style), " ", t(`honour.${style}`));
    return h("li", null, name, bar, h("span", { class: "number" }, formatNumber(value)));
  };
  return h("ul", { class: "bars" }, values.toSorted((a, b) => b[1] - a[1]).map(row));
}

export function praiseBadges(received: Tally[]): Markup[] {
  return received
    .filter(({ count }) => count > 0)
    .map(({ name, count }) =>
      h("span", { class: "badge praise" }, icon("heart"), t(`praise.${name}`), count > 1 && ` ×${formatNumber(count)}`),
    );
}

export function ratingChange({ before, after }: RatingChange): Markup {
  const [sign, tint] = after < before ? ["−", "bad"] : ["+", "good"];
  return h("b", { class: `rating-change ${tint}` }, `${sign}${Math.abs(after - before)}`);
}

export function modeName(mode = "", rated = ""): string {
  return [has(`result.mode.${mode}`) && t(`result.mode.${mode}`), rated].filter(Boolean).join(" ");
}
