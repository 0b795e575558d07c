import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { checkbox } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { lineupTable } from "./lineup.ts";
import type { Actions, Choices, Overview, Pace, Race, SquadRider } from "./model.ts";
import { raceHeading } from "./parts.ts";

export function ownPace(season: Overview): Pace {
  return season.people.find((person) => person.team === season.team)?.pace ?? "hold";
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
  const start = h("button", { id: "go", class: "primary", disabled, onclick: () => actions.pace("race") }, label);
  const count = t(chosen ? "season.yourChoice" : "season.staffChoice", { picked: picked.length, total: race.starters });
  const status = h("p", { role: "status", class: disabled ? "bad" : "muted" }, count);
  const reset = h("button", { class: "small quiet", onclick: () => actions.enter([]) }, t("season.staffChooses"));
  const box = ({ rider, busy }: SquadRider) =>
    checkbox({ disabled: busy || ready }, picked.includes(rider), (checked) => {
      const lineup = checked ? [...picked, rider] : picked.filter((other) => other !== rider);
      actions.choose({ lineup });
      if (lineup.length === race.starters) void actions.enter(lineup);
    });
  return [
    ready ? waiting(actions) : h("div", { class: "row" }, start, toTheEnd(actions)),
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
      : waiting(actions),
  ];
}

function toTheEnd(actions: Actions): Markup {
  const ask = async () => {
    if (await confirmDialog(t("season.confirmEnd"), t("season.toTheEnd"))) await actions.pace("end");
  };
  return h("button", { class: "quiet", onclick: ask }, t("season.toTheEnd"));
}

function waiting(actions: Actions): Markup {
  return h(
    "div",
    { key: "waiting", class: "notice spread" },
    h("p", null, icon("clock"), " ", t("season.waiting")),
    h("button", { id: "hold", class: "small", onclick: () => actions.pace("hold") }, t("season.hold")),
  );
}
