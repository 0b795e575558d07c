import { type Child, h, type Markup } from "../../ui/dom.ts";
import { radio } from "../../ui/fields.ts";
import { type Params, t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { jersey } from "../shared/art.ts";
import { teamLink } from "../shared/links.ts";
import type { Desk } from "./model.ts";

export function card(title: string, ...content: Child[]): Markup {
  return h("section", { key: title, class: "card stack" }, h("h2", null, title), content);
}

export function columns(main: Child, aside: Child): Markup {
  return h("div", { class: "split" }, h("div", { class: "stack" }, main), h("div", { class: "stack aside" }, aside));
}

/** Headings are keys under "office.column". One that starts with # is for numbers. */
export function table(label: string, headings: string[], rows: Child): Markup {
  const cells = headings.map((key) =>
    h("th", { scope: "col", class: key.startsWith("#") && "number" }, t(`office.column.${key.replace("#", "")}`)),
  );
  return scroller("table-scroll", "group", label, tableOf(null, cells, rows));
}

export function teamName({ teams }: Desk, index: number): Child {
  const team = teams[index];
  if (!team) return h("span", { class: "muted" }, t("office.noTeam"));
  return h("span", { class: "team-label" }, jersey(team), teamLink(index, h("bdi", null, team.name)));
}

/** A text in which some placeholders stand for markup. */
export function sentence(key: string, params: Params, parts: Record<string, Child>): Child {
  return t(key, params)
    .split(/\{(\w+)\}/)
    .map((piece, index) => (index % 2 === 0 ? piece : parts[piece]));
}

export function fact(label: string, value: Child): Markup {
  return h("li", null, h("span", { class: "grow muted" }, label), h("b", null, value));
}

/** A group of radio buttons, each with what `describe` gives. */
export function options<T>(
  { name, legend, disabled = false }: { name: string; legend: string; disabled?: boolean },
  values: readonly T[],
  chosen: T,
  describe: (value: T) => Child,
  choose: (value: T) => unknown,
): Markup {
  const option = (value: T) =>
    h(
      "label",
      null,
      radio({ name, disabled }, value === chosen, () => choose(value)),
      describe(value),
    );
  return h("fieldset", { class: `choices options of-${name}` }, h("legend", null, legend), values.map(option));
}
