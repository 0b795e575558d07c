import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { checkbox } from "../../ui/fields.ts";
import { language, t } from "../../ui/i18n.ts";
import { lineupTable } from "./lineup.ts";
import type { Actions, Choices, Overview, Pace, Race, SquadRider } from "./model.ts";
import { raceHeading } from "./parts.ts";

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

/** The race to be run: the starters to choose, and the buttons that move the season on. */
export function nextRace(season: Overview, race: Race, choices: Choices, actions: Actions): Markup {
  const invited = season.invited.includes(season.team);
  return h(
    "section",
    { key: `race-${season.next}`, class: "card stack" },
    raceHeading(race, t("season.raceOf", { number: season.next + 1, total: season.races.length })),
    invited ? starting(season, race, choices, actions) : watching(season, race, actions),
  );
}

function starting(season: Overview, race: Race, { lineup, sortBy }: Choices, actions: Actions): Child {
  const picked = lineup ?? season.squad.filter((rider) => rider.starter).map((rider) => rider.rider);
  const chosen = season.chosen || lineup !== undefined;
  const ready = ownPace(season) !== "hold";
  const disabled = picked.length !== race.starters;
  const label = [icon("flag"), t(season.people.length > 1 ? "season.ready" : "season.start")];
  const shown = chosen && !disabled ? picked : [];
  const onclick = () => actions.pace("race", shown);
  const start = h("button", { id: "go", class: "primary", disabled, onclick }, label);
  const whose = lineup ? "season.unsavedChoice" : chosen ? "season.yourChoice" : "season.staffChoice";
  const count = t(whose, { picked: picked.length, total: race.starters });
  const status = h("p", { role: "status", class: disabled ? "bad" : "muted" }, count);
  const reset = h("button", { class: "small quiet", onclick: () => actions.enter([]) }, t("season.staffChooses"));
  const box = ({ rider, busy }: SquadRider) =>
    checkbox({ disabled: busy || ready }, picked.includes(rider), (checked) => {
      const lineup = checked ? [...picked, rider] : picked.filter((other) => other !== rider);
      actions.choose({ lineup });
      if (lineup.length === race.starters) void actions.enter(lineup);
    });
  return [
    ready ? waiting(season, actions) : h("div", { class: "row" }, start, toTheEnd(actions, shown)),
    h(
      "div",
      { class: "spread lineup-status" },
      h("div", { class: "row" }, h("h3", null, t("season.starters")), status),
      chosen && !ready && reset,
    ),
    lineupTable(race, season.squad, sortBy, (sortBy) => actions.choose({ sortBy }), box),
    h("p", { class: "muted footnote" }, t("season.rangesHint")),
  ];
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
