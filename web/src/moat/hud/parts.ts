// Small helpers for panels that are refreshed ten times a second.

import { type Attributes, type Child, fill, h } from "../../ui/dom.ts";
import { formatClock } from "../../ui/i18n.ts";
import { TICKS_PER_SECOND } from "../view.ts";

const signatures = new WeakMap<Element, string>();

/** Rebuilds an element's children only when what they show has changed, so a click in progress is not lost. */
export function rebuild(element: Element, signature: unknown, build: () => Child): void {
  const text = JSON.stringify(signature) ?? "";
  if (signatures.get(element) === text) return;
  signatures.set(element, text);
  fill(element, build());
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function meter(kind: "health" | "progress"): HTMLElement {
  return h("span", { class: `meter ${kind}` }, h("i"));
}

/** `share` is from 0 to 1. */
export function setMeter(element: HTMLElement, share: number): void {
  element.style.setProperty("--share", share.toFixed(3));
  element.classList.toggle("low", share < 0.34);
}

export function formatTicks(ticks: number): string {
  return formatClock(ticks / TICKS_PER_SECOND);
}

export function swatch(side: number): HTMLElement {
  return h("span", { class: `swatch side-${side}` });
}

export function linkButton(href: string, text: Child, attributes: Attributes = {}): HTMLAnchorElement {
  return h("a", { class: "button", href, ...attributes }, text);
}
