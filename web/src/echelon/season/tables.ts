import { type Child, h, type Markup } from "../../ui/dom.ts";
import { checkbox } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { exactMoney } from "../shared/format.ts";
import { dates, month, ordinal } from "./format.ts";
import type { Actions, Choices, Overview, Race } from "./model.ts";
import { bar, card, numberCell, podium, table, teamName, teamRow } from "./parts.ts";
import { raceProfile } from "./profile.ts";

export function calendar(season: Overview, { allDivisions = false }: Choices, actions: Actions): Child {
  const shown = [...season.races.entries()].filter(([, race]) => allDivisions || race.open);
  const rows = shown.map(([index, race], at) => {
    const before = shown[at - 1]?.[1];
    const opensMonth = !before || month(before) !== month(race);
    return [
      opensMonth && h("tr", { class: "month" }, h("th", { colspan: 6 }, month(race))),
      raceRow(season, race, index),
    ];
  });
  const box = checkbox({}, allDivisions, (allDivisions) => actions.choose({ allDivisions }));
  const others = season.races.some((race) => !race.open) && h("label", { class: "row" }, box, t("season.allDivisions"));
  return h(
    "section",
    { class: "card stack calendar" },
    h("div", { class: "spread" }, h("h2", null, t("season.tab.calendar")), others),
    table(t("season.tab.calendar"), ["date", "race", "route", "#worth", "winner", "ownBest"], rows),
  );
}

function raceRow(season: Overview, race: Race, index: number): Markup {
  const [winner] = race.podium;
  const target = index === season.next ? "#next" : `#race/${index}`;
  return h(
    "tr",
    { class: winner?.team === season.team && "own" },
    h("td", { class: "muted" }, dates(race)),
    h(
      "td",
      null,
      index <= season.next ? h("a", { href: target }, race.name) : race.name,
      index === season.next && [" ", h("span", { class: "badge accent" }, t("season.upNext"))],
    ),
    h("td", null, raceProfile(race, "small")),
    numberCell(race.worth),
    h(
      "td",
      null,
      winner && [h("bdi", null, winner.name), " ", h("small", { class: "muted" }, season.teams[winner.team]?.code)],
    ),
    h(
      "td",
      null,
      race.own && [h("b", null, ordinal(race.own.place)), " ", h("bdi", { class: "muted" }, race.own.best.name)],
    ),
  );
}

export function rankedTeams(season: Overview) {
  return [...season.teams.entries()].sort(([, a], [, b]) => a.rank - b.rank);
}

export function rankings(season: Overview): Child {
  if (season.next === 0) return h("p", { class: "empty" }, t("season.noRanking"));
  const teams = rankedTeams(season).map(([index, team]) =>
    teamRow(
      season,
      index,
      numberCell(team.rank),
      h(
        "td",
        null,
        teamName(season, index),
        " ",
        h("span", { class: "badge" }, t(`echelon.division.${team.division}`)),
      ),
      numberCell(team.wins),
      numberCell(team.points),
    ),
  );
  const riders = season.ranking.map((rider) =>
    teamRow(
      season,
      rider.team,
      numberCell(rider.rank),
      h("td", null, h("bdi", null, rider.name), h("small", null, teamName(season, rider.team))),
      numberCell(rider.wins),
      numberCell(rider.points),
    ),
  );
  return h(
    "div",
    { class: "grid rankings" },
    card(t("season.teamRanking"), table(t("season.teamRanking"), ["#rank", "team", "#wins", "#points"], teams)),
    card(t("season.riderRanking"), table(t("season.riderRanking"), ["#rank", "rider", "#wins", "#points"], riders)),
  );
}

export function accounts(season: Overview): Child {
  const { accounts } = season;
  const largest = Math.max(accounts.sponsor, accounts.prizes, accounts.salaries);
  const line = (key: keyof typeof accounts, sign: number) =>
    h(
      "li",
      null,
      h("span", { class: "grow" }, t(`season.account.${key}`)),
      h("span", { class: "number" }, exactMoney(sign * accounts[key] || 0)),
      bar(0, (100 * accounts[key]) / largest, sign > 0 ? "good" : "bad"),
    );
  const balance = h(
    "li",
    null,
    h("b", { class: "grow" }, t("season.account.balance")),
    h("b", { class: accounts.balance < 0 ? "bad" : "good" }, exactMoney(accounts.balance)),
  );
  const lines = [line("sponsor", 1), line("prizes", 1), line("salaries", -1), line("running", -1), line("travel", -1)];
  return h(
    "div",
    { class: "split" },
    squadRecord(season),
    card(
      t("season.tab.accounts"),
      h("ul", { class: "list ledger" }, lines, balance),
      h("p", { class: "muted footnote" }, t("season.accountsHint")),
    ),
  );
}

function squadRecord(season: Overview): Markup {
  const rows = season.squad
    .toSorted((a, b) => b.points - a.points)
    .map((rider) =>
      h(
        "tr",
        null,
        h("td", null, h("bdi", null, rider.name)),
        [exactMoney(rider.salary), rider.race_days, rider.wins, rider.points].map(numberCell),
      ),
    );
  return card(
    t("season.squadRecord"),
    table(t("season.squadRecord"), ["rider", "#salary", "#raceDays", "#wins", "#points"], rows),
  );
}

/** What stands in place of the next race once there is none. */
export function review(season: Overview): Child {
  const own = season.teams[season.team];
  const points = (count: number) => t("season.points", { count });
  const teams = rankedTeams(season).slice(0, 3);
  const verdict = t(own?.rank === 1 ? "season.champions" : "season.finalRank", {
    place: ordinal(own?.rank ?? 0),
    teams: formatNumber(season.teams.length),
  });
  return h(
    "div",
    { class: "stack" },
    h(
      "section",
      { class: "card stack" },
      h(
        "header",
        { class: "race-heading" },
        h("h2", { id: "race-name", tabindex: -1 }, t("season.over", { year: season.year })),
        h("p", null, verdict),
      ),
      h("h3", null, t("season.teamRanking")),
      podium(
        season,
        teams.map(([team, { name, points: count }]) => ({ name, team, note: points(count) })),
      ),
      h("h3", null, t("season.riderRanking")),
      podium(
        season,
        season.ranking.slice(0, 3).map((rider) => ({ ...rider, note: points(rider.points) })),
      ),
    ),
    squadRecord(season),
  );
}
