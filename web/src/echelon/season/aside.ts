import { type Child, h } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { ridersOf } from "./classifications.ts";
import { dates, gap, ordinal } from "./format.ts";
import type { Actions, Overview } from "./model.ts";
import { card, numberCell, table, teamName, teamRow } from "./parts.ts";
import { raceProfile } from "./profile.ts";
import { jerseys } from "./result.ts";
import { rankedTeams } from "./tables.ts";

const TEAMS_SHOWN = 5;
const RACES_SHOWN = 4;

/** What stands beside the next race. */
export function aside(season: Overview, actions: Actions): Child {
  return [people(season, actions), soFar(season, actions), comingUp(season), latest(season), leaders(season)];
}

function people(season: Overview, actions: Actions): Child {
  if (season.people.length < 2 || season.next === season.races.length) return null;
  const late = season.live || season.people.some((person) => person.awaited && person.team !== season.team);
  const hurry = async () => {
    if (await confirmDialog(t(season.live ? "season.confirmHurry.live" : "season.confirmHurry"), t("season.hurry")))
      await actions.hurry();
  };
  const rows = season.people.map(({ name, team, pace, awaited }) => {
    const ready = pace === "live" ? "live" : "ready";
    const state = awaited ? "choosing" : pace === "end" ? "staff" : season.invited.includes(team) ? ready : "resting";
    const tint = { choosing: "accent", ready: "good", live: "good", staff: "", resting: "" }[state];
    return h(
      "li",
      null,
      h("bdi", { class: "grow" }, name),
      h("span", { class: `badge ${tint}` }, t(`season.person.${state}`)),
    );
  });
  return card(
    t("season.managers"),
    h("ul", { class: "list" }, rows),
    late && season.may_hurry && h("button", { class: "small", onclick: hurry }, t("season.hurry")),
  );
}

/** The race under way: its first places, and the team's best. */
function soFar(season: Overview, actions: Actions): Child {
  const result = season.stage > 0 && actions.details.result(season.next);
  if (!result) return null;
  const riders = ridersOf(result);
  const best = result.general.findIndex(({ rider }) => riders.get(rider)?.team === season.team);
  const rows = result.general.flatMap(({ rider: number, seconds }, place) => {
    const rider = riders.get(number);
    if (!rider || (place >= TEAMS_SHOWN && place !== best)) return [];
    return teamRow(
      season,
      rider.team,
      numberCell(place + 1),
      h("td", null, h("bdi", null, rider.name)),
      numberCell(gap(seconds, place)),
    );
  });
  const title = t("season.generalSoFar");
  const more = h("a", { href: `#race/${season.next}` }, t("season.allResults"));
  return [
    card(title, table(title, ["#place", "rider", "#gap"], rows), more),
    jerseys(season, result, season.stage - 1),
  ];
}

function comingUp(season: Overview): Child {
  const races = season.races.slice(season.next + 1).filter((race) => race.open);
  const rows = races
    .slice(0, RACES_SHOWN)
    .map((race) =>
      h(
        "li",
        null,
        h(
          "div",
          { class: "grow" },
          race.name,
          h("small", null, `${dates(race)} · ${t("season.points", { count: race.worth })}`),
        ),
        raceProfile(race, "small"),
      ),
    );
  return rows.length > 0 && card(t("season.comingUp"), h("ul", { class: "list" }, rows));
}

function latest(season: Overview): Child {
  const rows = season.races.flatMap(({ name, own }, index) => {
    if (!own) return [];
    const link = h("a", { href: `#race/${index}` }, name);
    const place = h("b", { class: own.place <= 3 && "accent" }, ordinal(own.place));
    return h("li", null, h("div", { class: "grow" }, link, h("small", null, own.best.name)), place);
  });
  return rows.length > 0 && card(t("season.latest"), h("ul", { class: "list" }, rows.slice(-RACES_SHOWN).reverse()));
}

function leaders(season: Overview): Child {
  const rows = rankedTeams(season)
    .filter(([index, team]) => team.rank <= TEAMS_SHOWN || index === season.team)
    .map(([index, team]) =>
      teamRow(season, index, numberCell(team.rank), h("td", null, teamName(season, index)), numberCell(team.points)),
    );
  return (
    season.next > 0 && card(t("season.teamRanking"), table(t("season.teamRanking"), ["#rank", "team", "#points"], rows))
  );
}
