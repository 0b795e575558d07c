import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { checkbox } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { exactMoney } from "../shared/format.ts";
import { ledger } from "../shared/ledger.ts";
import { officeAddress, riderLink, teamLink } from "../shared/links.ts";
import { dates, month, ordinal } from "./format.ts";
import type { Actions, Choices, Overview, Race } from "./model.ts";
import { card, numberCell, podium, table, teamName, teamRow } from "./parts.ts";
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
        teamLink(index, teamName(season, index)),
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
      h("td", null, riderLink(rider), h("small", null, teamName(season, rider.team))),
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
  return h("div", { class: "split" }, squadRecord(season), card(t("season.tab.accounts"), ledger(season.ledger)));
}

function squadRecord(season: Overview): Markup {
  const rows = season.squad
    .toSorted((a, b) => b.points - a.points)
    .map((rider) =>
      h(
        "tr",
        null,
        h("td", null, riderLink(rider)),
        [exactMoney(rider.salary), rider.race_days, rider.wins, rider.points].map(numberCell),
      ),
    );
  return card(
    t("season.squadRecord"),
    table(t("season.squadRecord"), ["rider", "#salary", "#raceDays", "#wins", "#points"], rows),
  );
}

/** What stands in place of the next race once there is none. */
export function review(season: Overview, actions: Actions): Child {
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
      onward(season, actions),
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

function onward({ now, year, people }: Overview, actions: Actions): Markup {
  // With friends, the office shows who is awaited.
  if (now.phase !== "racing" || people.length > 1) {
    return h(
      "p",
      null,
      h(
        "a",
        { class: "button primary", href: officeAddress("inbox") },
        t("season.prepare", { year: year + 1 }),
        icon("arrow"),
      ),
    );
  }
  const toStaff = async () => {
    if (await confirmDialog(t("office.confirmWinter"), t("office.winterToStaff"))) await actions.goOn("winter");
  };
  return h(
    "div",
    { class: "row" },
    h("button", { class: "primary", onclick: () => actions.goOn("step") }, t("office.close.racing"), icon("arrow")),
    h("button", { class: "quiet", onclick: toStaff }, t("office.winterToStaff")),
  );
}
