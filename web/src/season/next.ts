import { type Child, h, icon } from "../ui/dom.ts";
import { confirmDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { lineupTable } from "./lineup.ts";
import type { Actions, Overview, Pace, Race } from "./model.ts";
import { raceHeading } from "./parts.ts";

export function ownPace(season: Overview): Pace {
  return season.people.find((person) => person.team === season.team)?.pace ?? "hold";
}

/** The race to be run: the starters to choose, and the buttons that move the season on. */
export function nextRace(season: Overview, race: Race, actions: Actions): HTMLElement {
  const invited = season.invited.includes(season.team);
  return h(
    "section",
    { class: "card stack" },
    raceHeading(race, t("season.raceOf", { number: season.next + 1, total: season.races.length })),
    invited ? starting(season, race, actions) : watching(season, race, actions),
  );
}

function starting(season: Overview, race: Race, actions: Actions): Child {
  const picked = new Set(season.squad.filter((rider) => rider.starter).map((rider) => rider.rider));
  const ready = ownPace(season) !== "hold";
  const label = t(season.people.length > 1 ? "season.ready" : "season.start");
  const start = h("button", { id: "go", class: "primary", onclick: () => actions.pace("race") }, icon("flag"), label);
  const status = h("p", { role: "status" });
  const reset = h("button", { class: "small quiet", onclick: () => actions.enter([]) }, t("season.staffChooses"));
  const update = (chosen: boolean) => {
    start.disabled = picked.size !== race.starters;
    reset.hidden = !chosen || ready;
    status.className = start.disabled ? "bad" : "muted";
    status.textContent = t(chosen ? "season.yourChoice" : "season.staffChoice", {
      picked: picked.size,
      total: race.starters,
    });
  };
  update(season.chosen);
  const table = lineupTable(race, season.squad, picked, ready, () => {
    update(true);
    if (!start.disabled) void actions.enter([...picked]);
  });
  return [
    ready ? waiting(actions) : h("div", { class: "row" }, start, toTheEnd(actions)),
    h(
      "div",
      { class: "spread lineup-status" },
      h("div", { class: "row" }, h("h3", null, t("season.starters")), status),
      reset,
    ),
    table,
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

function toTheEnd(actions: Actions): HTMLElement {
  const ask = async () => {
    if (await confirmDialog(t("season.confirmEnd"), t("season.toTheEnd"))) await actions.pace("end");
  };
  return h("button", { class: "quiet", onclick: ask }, t("season.toTheEnd"));
}

function waiting(actions: Actions): HTMLElement {
  return h(
    "div",
    { class: "notice spread" },
    h("p", null, icon("clock"), " ", t("season.waiting")),
    h("button", { id: "go", class: "small", onclick: () => actions.pace("hold") }, t("season.hold")),
  );
}
