import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { formatClock, t } from "../../ui/i18n.ts";
import { accountLine } from "../race/account.ts";
import { JERSEYS, leaderJersey } from "../race/jerseys.ts";
import { fieldOf } from "../race/model.ts";
import { exactMoney } from "../shared/format.ts";
import { abandons, places, ridersOf, teamPlaces } from "./classifications.ts";
import { ordinal } from "./format.ts";
import type { Actions, Choices, Overview, Race, RaceResult } from "./model.ts";
import { card, podium, raceHeading, teamName } from "./parts.ts";
import { stageProfile } from "./profile.ts";
import { routeCard, stageTitle } from "./stage.ts";

/** A race, finished or under way, with one of its stages: the one `asked` for, or else the last. */
export function raceResult(
  season: Overview,
  index: number,
  asked: number | undefined,
  choices: Choices,
  actions: Actions,
): Child {
  const [race, result] = [season.races[index], actions.details.result(index)];
  if (!result) return null;
  const isTour = race.stages.length > 1;
  const day = Math.min(choices.stage ?? asked ?? race.stages.length, result.stages.length - 1);
  const stage = result.stages[day];
  const riders = ridersOf(result);
  const onward = t(season.next < season.races.length ? "season.continue" : "season.review");
  const watch = h(
    "a",
    { class: "button", href: actions.stageAddress(index, day) },
    icon("play"),
    t(isTour ? "season.watchStage" : "season.watch", { number: day + 1 }),
  );
  const firstThree = stage?.places.slice(0, 3).flatMap(({ rider }) => riders.get(rider) ?? []);
  const head = h(
    "section",
    { class: "grid card result-head" },
    raceHeading(
      race,
      result.finished ? t("season.result") : stageTitle(race, day) || "",
      result.finished ? undefined : day,
    ),
    podium(season, result.finished ? race.podium : firstThree),
    h(
      "div",
      { class: "spread" },
      h("p", { class: "grow" }, result.finished ? summary(race) : stageSummary(season, result, day)),
      stage?.watchable && watch,
      h("a", { id: "go", class: "button primary", href: "#next" }, onward, icon("arrow")),
    ),
  );
  if (!stage) return head;

  const showAll = choices.allPlaces ? undefined : () => actions.choose({ allPlaces: true });
  const sheet = stage.watchable ? actions.details.sheet(index, day) : undefined;
  const stageName = isTour ? t("season.stage", { number: day + 1 }) : t("season.finish");
  const panels = [
    {
      key: "stage",
      name: stageName,
      title: isTour ? `${stageName} · ${t(`echelon.terrain.${race.stages[day]}`)}` : stageName,
      draw: () => [
        stage.breakaway && h("p", { class: "muted" }, t("season.breakaway")),
        places(season, riders, isTour ? stage.places : result.general, timeOf(stage.seconds), showAll),
        stage.watchable && routeCard(false, sheet?.route),
      ],
    },
    ...JERSEYS.filter((kind) => isTour && result[kind].length > 0).map((kind) => ({
      key: kind,
      name: [h("span", { class: `leader-jersey jersey-${kind}` }), t(`season.classification.${kind}`)],
      title: t(`season.classification.${kind}`),
      draw: () => {
        const first = kind === "general" ? timeOf(result.seconds) : kind === "youth" ? "" : undefined;
        return places(season, riders, result[kind], first, showAll);
      },
    })),
    result.teams.length > 0 && titled("teams", () => teamPlaces(season, result)),
    result.abandons.length > 0 && titled("abandons", () => abandons(season, result, isTour)),
  ].filter((panel) => !!panel);
  const wanted = choices.panel ?? (result.finished && asked === undefined ? "general" : "stage");
  const open = panels.find(({ key }) => key === wanted) ?? panels[0];
  const tabs = panels.map(({ key, name }) =>
    h(
      "button",
      {
        class: "small",
        "aria-pressed": key === open.key,
        onclick: () => actions.choose({ panel: key, allPlaces: false }),
      },
      name,
    ),
  );
  const field = sheet && fieldOf(season, sheet);
  const story = stage.watchable ? actions.details.story(index, day) : undefined;
  const lines = field && story?.map((event, at) => accountLine(field, event, at));
  return [
    head,
    h(
      "div",
      { class: "split" },
      h(
        "section",
        { class: "card stack" },
        h("div", { class: "row classifications" }, tabs),
        h("h2", null, open.title),
        open.draw(),
      ),
      h(
        "div",
        { class: "stack season-aside" },
        isTour && jerseys(season, result, day),
        lines &&
          card(
            t(isTour ? "season.storyOf" : "season.story", { number: day + 1 }),
            h("ol", { class: "account" }, lines),
          ),
        isTour && stageList(season, race, result, day, actions),
      ),
    ),
  ];
}

/** A result from before stages had routes has no time. */
const timeOf = (seconds: number) => (seconds > 0 ? formatClock(seconds) : "");

function titled(key: "teams" | "abandons", draw: () => Child) {
  const name = t(`season.classification.${key}`);
  return { key, name, title: name, draw };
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

function stageSummary(season: Overview, result: RaceResult, day: number): string {
  const riders = ridersOf(result);
  const best = (order: RaceResult["general"], first: string, other: string) => {
    const place = order.findIndex(({ rider }) => riders.get(rider)?.team === season.team);
    return place < 0
      ? ""
      : t(place === 0 ? first : other, { name: riders.get(order[place].rider)?.name ?? "", place: ordinal(place + 1) });
  };
  return `${best(result.stages[day].places, "season.won", "season.best")} ${best(result.general, "season.leadsOverall", "season.overall")}`;
}

/** Who wears each jersey after a stage. */
export function jerseys(season: Overview, result: RaceResult, day: number): Child {
  const riders = ridersOf(result);
  const rows = JERSEYS.flatMap((kind) => {
    const rider = riders.get(result.stages[day].jerseys[kind]);
    if (!rider) return [];
    const name = h("bdi", { class: rider.team === season.team && "accent" }, rider.name);
    return h(
      "li",
      null,
      leaderJersey(kind),
      h("div", { class: "grow" }, name, h("small", null, teamName(season, rider.team))),
    );
  });
  return (
    rows.length > 0 && card(t("season.jerseysAfter", { number: day + 1 }), h("ul", { class: "list jerseys" }, rows))
  );
}

function stageList(season: Overview, race: Race, result: RaceResult, shown: number, actions: Actions): Markup {
  const riders = ridersOf(result);
  const items = result.stages.map(({ places }, stage) => {
    const winner = riders.get(places[0]?.rider ?? -1);
    const onclick = () => actions.choose({ panel: "stage", stage, allPlaces: false });
    const content = [
      h("span", { class: "muted" }, stage + 1),
      stageProfile(race.stages[stage]),
      h("bdi", null, winner?.name),
    ];
    return h(
      "li",
      { class: winner?.team === season.team && "own" },
      h("button", { "aria-pressed": stage === shown, onclick }, content),
    );
  });
  return card(t("season.stageWinners"), h("ol", { class: "stage-list" }, items));
}
