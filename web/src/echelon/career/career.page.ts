import { api } from "../../api/client.ts";
import { type Child, find, h, icon } from "../../ui/dom.ts";
import { attempt, dialogActions, openDialog } from "../../ui/feedback.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { language, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { create, render } from "../../ui/render.ts";
import { jersey, teamLabel } from "../shared/art.ts";
import { riderCard } from "../shared/card.ts";
import { Filters } from "../shared/filters.ts";
import { collator, countryName, money } from "../shared/format.ts";
import { at, focuses } from "../shared/model.ts";
import { radar } from "../shared/radar.ts";
import { type Column, RiderTable, riderColumns } from "../shared/table.ts";
import { type Career, type CareerRider, id, showCareer } from "./career.ts";

const file = `/api/echelon/drafts/${id}/file`;

/** A browser shows no reason for a refused download, so the season is looked at first. */
async function downloadShared(event: MouseEvent): Promise<void> {
  event.preventDefault();
  const season = await attempt(() => api("GET /api/echelon/drafts/{id}/season", { id }));
  if (!season) return;
  if (season.next === season.races.length) {
    create(h("a", { href: file, download: true })).click();
    return;
  }
  openDialog(t("echelon.career.download"), h("p", null, t("error.careerShared")), dialogActions());
}

function banner(career: Career): Child {
  const team = at(career.teams, career.own);
  const strength = team.strength.map((tenths) => tenths / 10);
  const shared = career.teams.filter(({ person }) => person).length > 1;
  const facts = [
    team.code,
    countryName(team.country),
    t(`echelon.division.${team.division}`),
    t(`echelon.focus.${career.focus}`),
    career.season,
  ];
  return [
    jersey(team),
    h(
      "div",
      { class: "stack" },
      h("div", null, h("h1", null, h("bdi", null, team.name)), h("p", { class: "muted" }, facts.join(" · "))),
      h(
        "div",
        { class: "row stats" },
        stat(team.rounds, t("echelon.career.signed")),
        stat(
          money(team.payroll),
          t("echelon.career.payroll", { amount: money(team.draftBudget) }),
          team.payroll > team.draftBudget && "bad",
        ),
        team.titles?.map((title) => stat(money(title.share), title.name)) ??
          stat(money(team.budget), t("echelon.sponsorBudget")),
      ),
      h(
        "p",
        { class: "row" },
        h("a", { class: "button primary", href: `/echelon/${id}/season` }, icon("flag"), t("echelon.career.race")),
        h(
          "a",
          { class: "button", href: file, download: true, onclick: shared ? downloadShared : undefined },
          icon("download"),
          t("echelon.career.download"),
        ),
      ),
    ),
    radar(t("echelon.strength"), [{ values: strength, class: "" }], strength),
  ];
}

function card(career: Career, rider: CareerRider | undefined): Child {
  if (!rider) return h("p", { class: "empty" }, t("echelon.room.noRider"));
  const team = career.teams[rider.team];
  const date =
    rider.until && new Date(rider.until).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
  return riderCard(
    rider,
    h("span", { class: "badge" }, t("echelon.career.estimates")),
    team && teamLabel(team),
    h("p", { class: "muted" }, date ? t("echelon.career.until", { date }) : t("echelon.career.freeAgent")),
  );
}

function show(career: Career): void {
  const teams = career.teams
    .map((team, index): [number, string] => [index, team.name])
    .sort((a, b) => collator.compare(a[1], b[1]));
  let shownTeam: number | "" = career.own;
  const choices: Choice<number | "">[] = [
    ["", t("echelon.career.everyone")],
    [-1, t("echelon.career.freeAgents")],
    ...teams,
  ];
  const whose = dropdown({ class: "whose", "aria-label": t("echelon.column.team") }, choices, shownTeam, (team) => {
    shownTeam = team;
    table.restart();
  });
  const code = (rider: CareerRider) => career.teams[rider.team]?.code ?? "–";
  const columns: Column<CareerRider>[] = riderColumns();
  columns.splice(1, 0, {
    key: "team",
    heading: t("echelon.column.team"),
    value: code,
    cell: (rider) => h("td", { class: "muted by-team" }, code(rider)),
  });

  const filters = new Filters(career.riders, () => table.restart(), whose);
  const table: RiderTable<CareerRider> = new RiderTable({
    label: t("echelon.tab.career"),
    riders: career.riders,
    columns,
    sortBy: focuses[career.focus] ?? "best",
    includes: (rider) => (shownTeam === "" || rider.team === shownTeam) && filters.allows(rider),
    redraw() {
      render(find("#riders"), filters.markup, table.markup());
      render(find("#card"), card(career, table.selected));
    },
  });
  render(find("#banner"), banner(career));

  table.restart();
}

await showCareer(show);
