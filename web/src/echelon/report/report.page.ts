import { type Child, find, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { render } from "../../ui/render.ts";
import { teamLabel, terrainIcon, terrainMark } from "../shared/art.ts";
import { money, points, rating, share } from "../shared/format.ts";
import { aptitude, at, divisions, terrains } from "../shared/model.ts";
import { type Career, type CareerTeam, showCareer } from "./model.ts";
import { showReplay } from "./replay.ts";

interface Measure {
  heading: Child;
  value(team: CareerTeam): number;
  cell(team: CareerTeam, rivals: CareerTeam[]): Markup;
}

const warmestTint = 5;

/** Its tint says how a team ranks among its rivals, whose strengths are all close. */
function strength(heading: Child, value: (team: CareerTeam) => number): Measure {
  const cell = (team: CareerTeam, rivals: CareerTeam[]) => {
    const weaker = rivals.filter((rival) => value(rival) < value(team)).length;
    const tint = Math.floor((warmestTint * weaker) / Math.max(rivals.length - 1, 1));
    return h("td", { class: `aptitude heat-${tint}` }, points(value(team)));
  };
  return { heading, value, cell };
}

function spending(team: CareerTeam): Markup {
  const ratio = team.payroll / team.draftBudget;
  const filled = h("i", { class: ratio > 1 && "over", style: { right: `${Math.max(0, 100 - 100 * ratio)}%` } });
  return h(
    "td",
    null,
    h(
      "span",
      { class: "spending" },
      h("span", { class: "bar" }, filled),
      h("span", { class: ratio > 1 && "bad" }, share(ratio)),
    ),
  );
}

const measures: Measure[] = [
  strength(
    t("echelon.report.overall"),
    (team) => team.strength.reduce((sum, tenths) => sum + tenths) / terrains.length / 10,
  ),
  ...terrains.map((terrain, index) =>
    strength([terrainIcon(terrain), t(`echelon.terrain.${terrain}.short`)], (team) => at(team.strength, index) / 10),
  ),
  {
    heading: t("echelon.report.spent"),
    value: (team) => team.payroll,
    cell: (team) => h("td", { class: "centred" }, money(team.payroll)),
  },
  { heading: t("echelon.report.ofBudget"), value: (team) => team.payroll / team.draftBudget, cell: spending },
];

function standings(label: string, headings: Child, rows: Child): Markup {
  return scroller("riders-scroll", "region", label, tableOf({ class: "riders standings" }, headings, rows));
}

function showTeams(career: Career, division: string, by = at(measures, 0)): void {
  const names = divisions
    .filter((name) => career.teams.some((team) => team.division === name))
    .map((name): Choice<string> => [name, t(`echelon.division.${name}`)]);
  const chooser = dropdown({ "aria-label": t("echelon.setup.division") }, names, division, (name) =>
    showTeams(career, name),
  );
  const ranked = career.teams.filter((team) => team.division === division).sort((a, b) => by.value(b) - by.value(a));
  const heading = (measure: Measure) =>
    h(
      "th",
      { scope: "col", "aria-sort": measure === by ? "descending" : undefined },
      h("button", { onclick: () => showTeams(career, division, measure) }, measure.heading),
    );
  const row = (team: CareerTeam, place: number) =>
    h(
      "tr",
      { class: team === career.teams[career.own] && "own" },
      h("td", { class: "centred muted" }, place + 1),
      h("th", { scope: "row", title: team.person }, teamLabel(team, true)),
      measures.map((measure) => measure.cell(team, ranked)),
    );
  const plain = ["place", "team"].map((key) =>
    h("th", { scope: "col", class: `plain ${key}` }, t(`echelon.column.${key}`)),
  );
  const title = t("echelon.report.teams");
  const table = standings(title, [plain, measures.map(heading)], ranked.map(row));
  render(find("#teams"), h("div", { class: "spread" }, h("h2", null, title), chooser), table);
}

function bargains(career: Career): Child {
  const headings = ["name", "team", "pick", "best", "salary", "worth"].map((key, index) =>
    h("th", { scope: "col", class: `plain ${index > 1 ? "number" : ""}` }, t(`echelon.column.${key}`)),
  );
  const rows = career.bargains.map(({ rider: index, worth }) => {
    const rider = at(career.riders, index);
    return h(
      "tr",
      { class: rider.team === career.own && "own" },
      h("th", { scope: "row" }, h("bdi", null, rider.name)),
      h("td", null, teamLabel(at(career.teams, rider.team))),
      h("td", { class: "number" }, formatNumber(career.picks.findIndex((pick) => pick.rider === index) + 1)),
      h("td", { class: "number" }, terrainMark(rider.best), " ", rating(aptitude(rider, rider.best))),
      h("td", { class: "number" }, money(rider.salary)),
      h("td", { class: "number good" }, money(worth)),
    );
  });
  const title = t("echelon.report.bargains");
  return [
    h("h2", null, title),
    h("p", { class: "muted" }, t("echelon.report.bargains.hint")),
    rows.length > 0 && standings(title, headings, rows),
  ];
}

await showCareer((career, isFirst) => {
  showTeams(career, at(career.teams, career.own).division);
  render(find("#bargains"), bargains(career));
  if (isFirst) showReplay(find("#replay"), career);
});
