import { type Attributes, type Child, h, type Markup } from "./dom.ts";

export function tableOf(attributes: Attributes | null, headings: Child, rows: Child): Markup {
  return h("table", attributes, h("thead", null, h("tr", null, headings)), h("tbody", null, rows));
}

/** A box that scrolls, within the keyboard's reach. */
export function scroller(style: string, role: "region" | "group", label: string, content: Child): Markup {
  return h("div", { class: style, tabindex: 0, role, "aria-label": label }, content);
}

/** A large figure above its label. */
export function stat(value: Child, label: Child, tint?: string | false): Markup {
  return h("p", { class: "stat" }, h("b", { class: tint }, value), h("span", null, label));
}
