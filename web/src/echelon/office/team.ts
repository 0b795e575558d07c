// A team's page. The person's own is the Squad tab.

import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { ordinal } from "../season/format.ts";
import { jersey } from "../shared/art.ts";
import { countryName, money, points } from "../shared/format.ts";
import { riderLink } from "../shared/links.ts";
import { terrains } from "../shared/model.ts";
import { radar } from "../shared/radar.ts";
import { yearChart } from "./chart.ts";
import { type Order, riderList, sorted } from "./list.ts";
import type { Card, Desk, Office } from "./model.ts";
import { card, table } from "./parts.ts";

type History = Schemas["circuit.TeamHistory"];

/** How many of a squad's best riders make its strength on a terrain. */
const STRENGTH_RIDERS = 3;

const order: Order = { sort: "level", reverse: false };

export function teamFile({ id, fetched }: Office, team: number) {
  return fetched.get(`team ${team}`, false, () => api("GET /api/echelon/drafts/{id}/teams/{team}", { id, team }));
}

export function teamPage(office: Office, team: number): Child {
  const { desk } = office;
  const file = teamFile(office, team);
  if (!file) return null;
  const present = file.squad.filter(({ contract }) => contract?.team === team);
  const coming = file.squad.filter(({ contract }) => contract?.team !== team);
  const list = (title: string, riders: Card[]) =>
    riders.length > 0 && card(title, riderList(office, title, sorted(riders, order), order, "salary"));
  const ranking = file.history.seasons.map(({ year, points }): [number, number] => [year, points]);
  const overview = banner(desk, team, file.country, present);
  const { year } = desk.office.now;
  return [
    team !== desk.team && overview,
    list(t("office.ridersOf", { year }), present),
    list(t("office.signedFor", { year: year + 1 }), coming),
    team === desk.team && overview,
    seasons(file.history),
    h(
      "div",
      { class: "grid halves" },
      yearChart(t("office.pointsChart"), t("office.column.points"), [{ name: "", points: ranking }]),
      victories(desk, file.history),
    ),
  ];
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);

function banner({ teams, managers }: Desk, index: number, country: string, squad: Card[]): Markup {
  const team = teams[index];
  const strength = terrains.map((_, terrain) => {
    const guesses = squad.map(({ aptitudes }) => (aptitudes[terrain].low + aptitudes[terrain].high) / 2);
    return mean(guesses.sort((a, b) => b - a).slice(0, STRENGTH_RIDERS));
  });
  const manager = managers.find((someone) => someone.team === index)?.name;
  const facts = [team.code, countryName(country), t(`echelon.division.${team.division}`), manager];
  const payroll = squad.reduce((sum, { contract }) => sum + (contract?.salary ?? 0), 0);
  return h(
    "section",
    { key: "banner", class: "row banner card" },
    jersey(team),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        null,
        h("h2", null, h("bdi", null, team.name)),
        h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      h(
        "div",
        { class: "row figures" },
        stat(squad.length, t("echelon.career.signed")),
        stat(points(mean(squad.map(({ age }) => age))), t("office.meanAge")),
        stat(money(payroll), t("season.account.salaries")),
      ),
    ),
    radar(t("echelon.strength"), [{ values: strength, class: "" }], strength),
  );
}

function seasons({ seasons }: History): Markup {
  const rows = seasons.toReversed().map(({ year, division, division_rank, points, wins, sponsor, best }) =>
    h(
      "tr",
      null,
      [year, t(`echelon.division.${division}`), best && riderLink(best)].map((cell) => h("td", null, cell)),
      [points > 0 ? ordinal(division_rank) : "–", formatNumber(points), wins, money(sponsor)].map((cell) =>
        h("td", { class: "number" }, cell),
      ),
    ),
  );
  const title = t("office.seasons");
  return card(title, table(title, ["year", "division", "bestRider", "#rank", "#points", "#wins", "#sponsor"], rows));
}

function victories({ races }: Desk, { victories }: History): Child {
  const rows = victories
    .toSorted((a, b) => b.year - a.year || b.race - a.race)
    .map(({ year, race, rider }) =>
      h(
        "tr",
        null,
        [year, races[race], riderLink(rider)].map((cell) => h("td", null, cell)),
      ),
    );
  const title = t("office.victories");
  return (
    rows.length > 0 && card(title, h("div", { class: "long-table" }, table(title, ["year", "race", "name"], rows)))
  );
}
