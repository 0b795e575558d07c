import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { checkbox } from "../../ui/fields.ts";
import { language, t } from "../../ui/i18n.ts";
import { lineupTable } from "./lineup.ts";
import type { Actions, Choices, Overview, Pace, Race, SquadRider } from "./model.ts";
import { raceHeading } from "./parts.ts";
import { roleList, routeCard, stageTitle, tactics } from "./stage.ts";

const ownPerson = (season: Overview) => season.people.find((person) => person.team === season.team);

export function ownPace(season: Overview): Pace {
  return ownPerson(season)?.pace ?? "hold";
}

/** Tells a manager whom the others went on without. */
export function awayNotice(season: Overview, actions: Actions): Child {
  if (!ownPerson(season)?.away) return null;
  const isOver = season.next === season.races.length;
  return h(
    "div",
    { class: "notice spread" },
    h("p", null, t(isOver ? "season.away.over" : "season.away")),
    !isOver && holdButton(actions),
  );
}

/** The race to be run: its next stage, the starters and their plan, and the buttons that move the season on. */
export function nextRace(season: Overview, race: Race, choices: Choices, actions: Actions): Markup {
  const invited = season.invited.includes(season.team);
  return h(
    "section",
    { key: `race-${season.next}`, class: "card stack" },
    raceHeading(race, t("season.raceOf", { number: season.next + 1, total: season.races.length }), season.stage),
    season.live
      ? underWay(season, race, actions)
      : invited
        ? starting(season, race, choices, actions)
        : watching(season, race, actions),
  );
}

function route(season: Overview, race: Race, actions: Actions): Markup {
  return routeCard(stageTitle(race, season.stage), actions.details.sheet(season.next, season.stage)?.route);
}

function underWay(season: Overview, race: Race, actions: Actions): Child {
  const href = actions.stageAddress(season.next, season.stage);
  const back = h("a", { id: "go", class: "button primary", href }, icon("bicycle"), t("season.backToRace"));
  const leave = h("button", { onclick: () => actions.pace("stage") }, t("season.leaveStage"));
  const text = h("p", null, t(season.match ? "season.underWay" : "season.underWay.others"));
  return [
    h("div", { key: "live", class: "notice spread" }, text, season.match && h("div", { class: "row" }, back, leave)),
    route(season, race, actions),
  ];
}

function starting(season: Overview, race: Race, { lineup, sortBy, plan: changed }: Choices, actions: Actions): Child {
  const isBegun = season.stage > 0;
  const picked = lineup ?? season.squad.filter((rider) => rider.starter).map((rider) => rider.rider);
  const chosen = season.chosen || lineup !== undefined;
  const ready = ownPace(season) !== "hold";
  const disabled = !isBegun && picked.length !== race.starters;
  const shown = isBegun ? undefined : chosen && !disabled ? picked : [];
  const whose = lineup ? "season.unsavedChoice" : chosen ? "season.yourChoice" : "season.staffChoice";
  const count = t(whose, { picked: picked.length, total: race.starters });
  const status = h("p", { role: "status", class: disabled ? "bad" : "muted" }, count);
  const reset = h("button", { class: "small quiet", onclick: () => actions.enter([]) }, t("season.staffChooses"));
  const box = ({ rider, busy }: SquadRider) =>
    !isBegun &&
    checkbox({ disabled: busy || ready }, picked.includes(rider), (checked) => {
      const lineup = checked ? [...picked, rider] : picked.filter((other) => other !== rider);
      actions.choose({ lineup });
      if (lineup.length === race.starters) void actions.enter(lineup);
    });
  const sheet = actions.details.sheet(season.next, season.stage);
  const plan = changed ?? sheet?.chosen ?? {};
  const role = (rider: SquadRider) => {
    if (rider.out) return h("span", { class: "badge bad" }, t("race.doing.out"));
    return (
      picked.includes(rider.rider) && roleList(sheet, plan, rider, ready || !sheet || !rider.starter, actions.plan)
    );
  };
  const squad = isBegun ? season.squad.filter(({ starter }) => starter) : season.squad;
  return [
    ready ? waiting(season, actions) : startButtons(season, race, disabled, shown, actions),
    route(season, race, actions),
    race.stages[season.stage] !== "time_trial" && tactics(sheet, plan, ready || !sheet, actions.plan),
    h(
      "div",
      { class: "spread lineup-status" },
      h("div", { class: "row" }, h("h3", null, t("season.starters")), !isBegun && status),
      chosen && !ready && !isBegun && reset,
    ),
    lineupTable(race, squad, sortBy, (sortBy) => actions.choose({ sortBy }), box, role),
    h("p", { class: "muted footnote" }, t("season.rangesHint")),
  ];
}

function startButtons(
  season: Overview,
  race: Race,
  disabled: boolean,
  riders: number[] | undefined,
  actions: Actions,
): Markup {
  const isTour = race.stages.length > 1;
  const button = (pace: Pace, label: Child, attributes = {}) =>
    h("button", { ...attributes, disabled, onclick: () => actions.pace(pace, riders) }, label);
  const ride = t(isTour ? "season.rideStage" : "season.ride", { number: season.stage + 1 });
  return h(
    "div",
    { class: "row start-buttons" },
    button("live", [icon("bicycle"), ride], { id: "go", class: "primary" }),
    isTour && button("stage", t("season.stageAtOnce")),
    button("race", t(season.stage > 0 ? "season.restAtOnce" : "season.raceAtOnce")),
    toTheEnd(actions, riders),
  );
}

function watching(season: Overview, race: Race, actions: Actions): Child {
  const tooFew = season.squad.filter((rider) => !rider.busy).length < race.starters;
  const reason = race.open ? (tooFew ? "season.tooFewFree" : "season.notInvited") : "season.otherDivision";
  return [
    h("p", { class: "notice" }, t(reason)),
    ownPace(season) === "hold"
      ? h(
          "div",
          { class: "row" },
          h(
            "button",
            { id: "go", class: "primary", onclick: () => actions.pace("skip") },
            icon("arrow"),
            t("season.skip"),
          ),
          h("button", { onclick: () => actions.pace("race") }, t("season.runOne")),
          toTheEnd(actions),
        )
      : waiting(season, actions),
  ];
}

function toTheEnd(actions: Actions, riders?: number[]): Markup {
  const question = t(riders?.length ? "season.confirmEnd.chosen" : "season.confirmEnd");
  const ask = async () => {
    if (await confirmDialog(question, t("season.toTheEnd"))) await actions.pace("end", riders);
  };
  return h("button", { class: "quiet", onclick: ask }, t("season.toTheEnd"));
}

function waiting(season: Overview, actions: Actions): Child {
  if (ownPerson(season)?.away) return null;
  const names = new Intl.ListFormat(language).format(
    season.people.filter(({ awaited }) => awaited).map(({ name }) => name),
  );
  const text = t(ownPace(season) === "end" ? "season.waiting.staff" : "season.waiting", { names });
  return h(
    "div",
    { key: "waiting", class: "notice spread" },
    h("p", null, icon("clock"), " ", text),
    holdButton(actions),
  );
}

function holdButton(actions: Actions): Markup {
  return h("button", { id: "hold", class: "small", onclick: () => actions.pace("hold") }, t("season.hold"));
}
