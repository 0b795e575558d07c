import { type Child, h, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { jersey } from "../shared/art.ts";
import { dates } from "./format.ts";
import type { Overview, Race } from "./model.ts";
import { raceProfile, routeInWords } from "./profile.ts";

/** Headings are keys under "season.column". One that starts with # is for numbers. */
export function table(label: string, headings: string[], rows: Child): Markup {
  const cells = headings.map((key) =>
    h("th", { scope: "col", class: key.startsWith("#") && "number" }, t(`season.column.${key.replace("#", "")}`)),
  );
  return scroller("table-scroll", "group", label, tableOf(null, cells, rows));
}

export function teamRow(season: Overview, team: number, ...cells: Child[]): Markup {
  return h("tr", { class: team === season.team && "own" }, cells);
}

export function numberCell(value: number | string | undefined): Markup {
  return h("td", { class: "number" }, typeof value === "number" ? formatNumber(value) : value);
}

export function teamName(season: Overview, index: number): Markup {
  const team = season.teams[index];
  const person = season.people.length > 1 && season.people.find((someone) => someone.team === index);
  return h(
    "span",
    { class: "team-name", title: team?.name },
    team && jersey(team),
    h("bdi", null, team?.name),
    person && h("bdi", { class: "badge" }, person.name),
  );
}

export function card(title: string, ...content: Child[]): Markup {
  return h("section", { class: "card stack" }, h("h2", null, title), content);
}

/** `day` is the stage to pick out. A one-day race has its true profile elsewhere on the page. */
export function raceHeading(race: Race, kicker: string, day?: number): Markup {
  const facts = [routeInWords(race), t("season.worth", { count: race.worth })];
  return h(
    "header",
    { class: "race-heading" },
    h("p", { class: "kicker" }, `${kicker} · ${dates(race)} · ${t(`echelon.division.${race.division}`)}`),
    h("h2", { id: "race-name", tabindex: -1 }, race.name),
    h("p", { class: "muted" }, facts.join(" · ")),
    race.stages.length > 1 && raceProfile(race, "large", day),
  );
}

/** A bar from low to high, both in per cent of its track. */
export function bar(low: number, high: number, kind: string): Markup {
  const clamp = (percent: number) => Math.min(Math.max(percent, 0), 100);
  const style = { left: `${clamp(low)}%`, right: `${100 - clamp(high)}%` };
  return h("span", { class: `gauge ${kind}` }, h("i", { style }));
}

export function podium(season: Overview, steps: { name: string; team: number; note?: string }[]): Markup {
  const step = ({ name, team, note }: (typeof steps)[number], place: number) =>
    h(
      "li",
      { class: team === season.team && "own" },
      h("b", null, h("bdi", null, name)),
      h("small", null, note ?? teamName(season, team)),
      h("span", { class: "step", "aria-hidden": true }, place + 1),
    );
  return h("ol", { class: "podium" }, steps.map(step));
}
