import { type Attributes, type Child, h, type Markup } from "../../ui/dom.ts";
import { formatClock } from "../../ui/i18n.ts";
import { TICKS_PER_SECOND } from "../view.ts";

/** Describes a part of the HUD that has a state of its own. It is called about ten times a second. */
export type Panel = () => Child;

/** `share` is from 0 to 1. */
export function meter(kind: "health" | "progress", share: number): Markup {
  return h(
    "span",
    { class: `meter ${kind}${share < 0.34 ? " low" : ""}`, style: { "--share": share.toFixed(3) } },
    h("i"),
  );
}

export function formatTicks(ticks: number): string {
  return formatClock(ticks / TICKS_PER_SECOND);
}

export function swatch(side: number): Markup {
  return h("span", { class: `swatch side-${side}` });
}

export function linkButton(href: string, text: Child, attributes: Attributes = {}): Markup {
  return h("a", { class: "button", href, ...attributes }, text);
}
