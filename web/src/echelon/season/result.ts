import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { exactMoney } from "../shared/format.ts";
import { gap, ordinal } from "./format.ts";
import type { Actions, Choices, Overview, Placing, Race, RaceResult, Rider } from "./model.ts";
import { card, numberCell, raceHeading, table, teamName, teamRow } from "./parts.ts";
import { stageProfile } from "./profile.ts";

const PLACES_SHOWN = 15;
const CLASSIFICATIONS = ["general", "sprint", "climb", "youth"] as const;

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

/** A finished race: its podium, how the team did, and each classification and stage. */
export function raceResult(
  season: Overview,
  race: Race,
  result: RaceResult,
  choices: Choices,
  actions: Actions,
): Child {
  const riders = new Map(result.riders.map((rider) => [rider.rider, rider]));
  const onward = t(season.next < season.races.length ? "season.continue" : "season.review");
  const head = h(
    "section",
    { class: "grid card result-head" },
    raceHeading(race, t("season.result")),
    podium(season, race.podium),
    h(
      "div",
      { class: "spread" },
      h("p", { class: "grow" }, summary(race)),
      h("a", { id: "go", class: "button primary", href: "#next" }, onward, icon("arrow")),
    ),
  );
  if (result.general.length === 0) return head;

  const panels: (() => Child)[] = [];
  const chooser = (content: Child, title: string, draw: () => Child) => {
    const panel = panels.length;
    panels.push(() => [h("h2", null, title), draw()]);
    const onclick = () => actions.choose({ panel, allPlaces: false });
    return h("button", { "aria-pressed": panel === (choices.panel ?? 0), onclick }, content);
  };
  const showAll = choices.allPlaces ? undefined : () => actions.choose({ allPlaces: true });
  const tabs = CLASSIFICATIONS.filter((kind) => result[kind].length > 0).map((kind) => {
    const name = t(kind === "general" && race.stages.length === 1 ? "season.finish" : `season.classification.${kind}`);
    const timed = kind === "general" || kind === "youth";
    const note =
      race.stages.length === 1 && result.stages[0]?.breakaway && h("p", { class: "muted" }, t("season.breakaway"));
    return chooser([h("span", { class: `swatch jersey-${kind}` }), name], name, () => [
      note,
      places(season, riders, result[kind], timed, showAll),
    ]);
  });
  const teams = t("season.classification.teams");
  tabs.push(chooser(teams, teams, () => teamPlaces(season, result)));
  const stages = result.stages.map((stage, day) => {
    const terrain = race.stages[day] ?? "flat";
    const winner = riders.get(stage.places[0]?.rider ?? -1);
    const title = `${t("season.stage", { number: day + 1 })} · ${t(`echelon.terrain.${terrain}`)}`;
    const story = [
      stage.breakaway && t("season.breakaway"),
      t("season.leads", { name: riders.get(stage.leader)?.name ?? "" }),
    ];
    const content = [h("span", { class: "muted" }, day + 1), stageProfile(terrain), h("bdi", null, winner?.name)];
    const button = chooser(content, title, () => [
      h("p", { class: "muted" }, story.filter(Boolean).join(" ")),
      places(season, riders, stage.places, true, showAll),
    ]);
    return h("li", { class: winner?.team === season.team && "own" }, button);
  });
  const panel = h("div", { class: "stack" }, panels[choices.panel ?? 0]());
  const classification = h("section", { class: "card stack" }, h("div", { class: "row classifications" }, tabs), panel);
  if (stages.length === 1) return [head, classification];
  return [
    head,
    h(
      "div",
      { class: "split" },
      classification,
      card(t("season.stageWinners"), h("ol", { class: "stage-list" }, stages)),
    ),
  ];
}

function summary({ own, podium }: Race): string {
  if (podium.length === 0) return t("season.notHeld");
  if (!own) return t("season.didNotStart");
  return [
    t(own.place === 1 ? "season.won" : "season.best", { name: own.best.name, place: ordinal(own.place) }),
    own.stage_wins > 0 && t("season.stageWins", { count: own.stage_wins }),
    own.points > 0 && t("season.earned", { count: own.points, prize: exactMoney(own.prize) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** With `showAll`, shows the first places and the team's own riders, and a button for the rest. */
function places(
  season: Overview,
  riders: Map<number, Rider>,
  order: Placing[],
  timed: boolean,
  showAll?: () => void,
): Child {
  const rows = order.flatMap(({ rider: number, seconds, points }, place) => {
    const rider = riders.get(number);
    if (!rider || (showAll && place >= PLACES_SHOWN && rider.team !== season.team)) return [];
    return teamRow(
      season,
      rider.team,
      numberCell(place + 1),
      h("td", null, h("bdi", null, rider.name), " ", h("small", { class: "muted" }, rider.country)),
      h("td", { class: "muted of-rider" }, teamName(season, rider.team)),
      timed && numberCell(gap(seconds, place)),
      numberCell(points),
    );
  });
  const more = h("button", { class: "small", onclick: showAll }, t("season.showAll", { count: order.length }));
  const headings = ["#place", "rider", "team", ...(timed ? ["#gap"] : []), "#points"];
  return [table(t("season.result"), headings, rows), rows.length < order.length && h("div", null, more)];
}

function teamPlaces(season: Overview, result: RaceResult): Child {
  const rows = result.teams.map(({ team, seconds, points }, place) =>
    teamRow(
      season,
      team,
      numberCell(place + 1),
      h("td", null, teamName(season, team)),
      numberCell(gap(seconds, place)),
      numberCell(points),
    ),
  );
  return table(t("season.classification.teams"), ["#place", "team", "#gap", "#points"], rows);
}
