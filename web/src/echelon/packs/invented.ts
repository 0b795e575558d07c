import { h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
import { formatNumber, has, t } from "../../ui/i18n.ts";
import { tableOf } from "../../ui/parts.ts";
import { allCountries, countryName } from "../shared/format.ts";
import { type Choices, type Choose, fieldName, type List, type Preview } from "./upload.ts";

interface Line {
  fields: string[];
  from: string;
  count: number;
}

const countries = allCountries().map((code): Choice<string> => [code, countryName(code)]);

/** What a list lacked and how it was made up, with the choices that bear on all its riders. */
export function inventedCard(preview: Preview, list: List, choices: Choices, choose: Choose): Markup {
  const lines = linesOf(list);
  const headings = ["what", "count", "how"].map((key) => h("th", { scope: "col" }, t(`packs.invented.${key}`)));
  const drawAgain = () => choose({ seed: (choices.seed ?? 1) + 1 });
  const teams = h("input", {
    value: String(choices.teams || list.teams),
    inputmode: "numeric",
    "aria-invalid": preview.faults.some((fault) => fault.field === "teams"),
    onchange: (event) => choose({ teams: Math.min(Number.parseInt(event.currentTarget.value, 10) || 0, 1e6) }),
  });
  const country = dropdown(
    { "aria-label": t("packs.fillCountry") },
    [["", t("packs.from.seed")], ...countries],
    choices.fill?.country ?? "",
    (code) => choose({ fill: { country: code } }),
  );
  return h(
    "section",
    { key: "invented", class: "card stack", "aria-label": t("packs.invented") },
    h(
      "div",
      { class: "spread" },
      h("h3", null, t("packs.invented")),
      lines.length > 0 &&
        h("button", { class: "small", "data-repeats": true, onclick: drawAgain }, t("packs.drawAgain")),
    ),
    lines.length > 0
      ? tableOf({ class: "invented" }, headings, lines.map(row))
      : h("p", { class: "muted" }, t("packs.invented.nothing")),
    list.teamless > 0 && h("p", { class: "muted" }, t("packs.invented.teamless", { count: list.teamless })),
    quoted("packs.invented.skipped", list.skipped),
    quoted("packs.invented.namesakes", list.namesakes),
    h(
      "div",
      { key: "choices", class: "columns" },
      preview.base === "" && field(t("packs.teamCount"), teams),
      list.invented.some((invention) => invention.field === "country") && field(t("packs.fillCountry"), country),
    ),
  );
}

function quoted(key: string, { count, first }: List["skipped"]) {
  const lines = first.map(({ line, value }) => t("packs.invented.line", { line, value }));
  if (count > first.length) lines.push("…");
  return count > 0 && h("p", { class: "muted" }, t(key, { lines: lines.join(", ") }));
}

const isOfWorld = (name: string) => has(`packs.invented.field.${name}`);
const isRating = (name: string) => has(`echelon.attribute.${name}`);

/** Puts the riders' fields that have the same origin and count on one line. Ids are of no use to a player. */
function linesOf(list: List): Line[] {
  const lines = new Map<string, Line>();
  for (const { field: name, from, count } of list.invented.filter((invention) => invention.field !== "id")) {
    const key = isOfWorld(name) ? name : `${from} ${count}`;
    lines.set(key, { fields: [...(lines.get(key)?.fields ?? []), name], from, count });
  }
  return [...lines.values()];
}

function row({ fields, from, count }: Line): Markup {
  const ratings = fields.filter(isRating);
  const names = fields
    .filter((name) => ratings.length <= 3 || !isRating(name))
    .map((name) => (isOfWorld(name) ? t(`packs.invented.field.${name}`) : fieldName(name)));
  if (ratings.length > 3) names.push(t("packs.invented.ratings", { count: ratings.length }));
  return h(
    "tr",
    null,
    h("td", null, names.join(", ")),
    h("td", { class: "number" }, formatNumber(count)),
    h("td", { class: "muted" }, t(`packs.from.${from}`)),
  );
}
