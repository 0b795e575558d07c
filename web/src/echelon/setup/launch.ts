// The last step: the draft's settings, its order, and the launch.

import { api } from "../../api/client.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
import { language, t } from "../../ui/i18n.ts";
import { tableOf } from "../../ui/parts.ts";
import { teamLabel } from "../shared/art.ts";
import { groupName, money } from "../shared/format.ts";
import { at, divisions, type Level, type Settings } from "../shared/model.ts";
import { choices } from "./fields.ts";
import { levels } from "./founding.ts";
import type { LobbyState, Offer } from "./lobby.ts";

const clockSeconds = [30, 60, 90, 120, 300, 900, 3600, 4 * 3600, 12 * 3600, 24 * 3600, 0];

export function launchStep(state: LobbyState, start: () => Promise<void>): Child {
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", null, t("echelon.setup.rules")),
      launch(state, start),
      settings(state),
    ),
    state.lobby.groups.length > 0 && h("section", { class: "card stack" }, order(state)),
  ];
}

function settings(state: LobbyState): Markup {
  const { lobby } = state;
  const set = (change: Partial<Settings>) => state.tryChange(state.configure(() => change));
  const setting = <Key extends "mode" | "order" | "policy">(key: Key, values: Settings[Key][]) =>
    choices(
      key,
      t(`echelon.setup.${key}`),
      values.map((value) => ({ value, label: t(`echelon.${key}.${value}`), hint: t(`echelon.${key}.${value}.hint`) })),
      lobby.settings[key],
      (value) => set({ [key]: value }),
    );
  const { level, clockSeconds: clock } = lobby.settings;
  const clocks = [...new Set([...clockSeconds, clock])].map((seconds): Choice<number> => [seconds, clockName(seconds)]);
  const levelNames = levels.map((value): Choice<Level> => [value, t(`echelon.level.${value}`)]);
  return h(
    "fieldset",
    { class: "stack", disabled: !state.isHost },
    setting("mode", ["mono", "pro"]),
    setting("order", ["snake", "classic"]),
    setting("policy", ["careful", "classic"]),
    h(
      "div",
      { class: "fields" },
      lobby.divisions.map((offer) => rounds(state, offer)),
      lobby.live && [
        field(
          t("echelon.setup.clock"),
          dropdown({ id: "clock" }, clocks, clock, (clockSeconds) => set({ clockSeconds })),
        ),
        field(
          t("echelon.setup.levelOfAll"),
          dropdown({ id: "level" }, levelNames, level, (level) => set({ level })),
        ),
      ],
    ),
  );
}

function clockName(seconds: number): string {
  if (seconds === 0) return t("echelon.setup.clock.none");
  const [unit, size] = seconds % 3600 === 0 ? ["hour", 3600] : seconds % 60 === 0 ? ["minute", 60] : ["second", 1];
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}

function rounds(state: LobbyState, offer: Offer): Markup {
  const counts = Array.from({ length: offer.maxRounds - offer.minRounds + 1 }, (_, step) => offer.minRounds + step);
  const changed = (count: number) => (settings: Settings) => ({
    rounds: settings.rounds.map((kept, index) => (divisions[index] === offer.division ? count : kept)),
  });
  return field(
    t("echelon.setup.rounds", { division: t(`echelon.division.${offer.division}`) }),
    dropdown(
      { id: `rounds-${offer.division}` },
      counts.map((count) => [count, `${count}`]),
      offer.rounds,
      (count) => state.tryChange(state.configure(changed(count))),
    ),
  );
}

function launch(state: LobbyState, onclick: () => Promise<void>): Child {
  const { lobby } = state;
  const unready = lobby.members.find((member) => !member.team);
  const obstacle = lobby.problem
    ? t(`error.${lobby.problem}`)
    : unready && t("error.teamMissing", { name: unready.name });
  return [
    obstacle && h("p", { class: `notice ${lobby.problem ? "bad" : ""}` }, obstacle),
    state.isHost
      ? h(
          "button",
          { id: "launch", class: "primary large", disabled: Boolean(obstacle), onclick },
          icon("flag"),
          t("echelon.setup.launch"),
        )
      : h("p", { class: "notice" }, t("echelon.setup.waiting", { name: at(lobby.members, 0).name })),
  ];
}

function order(state: LobbyState): Child {
  const { lobby } = state;
  const onclick = () => state.tryChange((id) => api("POST /api/echelon/drafts/{id}/redraw", { id }));
  const own = lobby.teams.findIndex((team) => team.id === state.member?.team);
  return [
    h(
      "div",
      { class: "spread" },
      h("h2", null, t("echelon.setup.sequence")),
      state.isHost && h("button", { id: "redraw", onclick }, icon("replay"), t("echelon.setup.redraw")),
    ),
    lobby.groups.map((group, rank) => {
      const headings = ["place", "team", "draftBudget", "rounds"].map((key, index) =>
        h("th", { scope: "col", class: index > 1 && `number ${key}` }, t(`echelon.column.${key}`)),
      );
      const rows = group.map((team, place) => row(state, team, place, team === own));
      return h(
        "details",
        { open: group.includes(own) },
        h(
          "summary",
          { id: `group-${rank}` },
          h("b", null, groupName(group, lobby.teams)),
          ` · ${t("echelon.teams", { count: group.length })}`,
        ),
        tableOf({ class: "sequence" }, headings, rows),
      );
    }),
  ];
}

function row(state: LobbyState, index: number, place: number, own: boolean): Markup {
  const team = at(state.lobby.teams, index);
  const asked = state.lobby.divisions.find((offer) => offer.division === team.division)?.rounds;
  const typed = h("input", {
    id: `place-${team.id}`,
    type: "number",
    min: 1,
    value: place + 1,
    "aria-label": t("echelon.setup.placeOf", { name: team.name }),
    onchange: (event) => move(state, team.id, (event.currentTarget.valueAsNumber || place + 1) - 1),
  });
  const nudge = (way: "earlier" | "later", arrow: string, to: number) => {
    const label = t(`echelon.setup.${way}`, { name: team.name });
    return h(
      "button",
      {
        id: `${way}-${team.id}`,
        class: "quiet",
        "aria-label": label,
        "data-repeats": true,
        onclick: () => move(state, team.id, to),
      },
      arrow,
    );
  };
  return h(
    "tr",
    { key: team.id, class: own && "own" },
    h("td", null, state.isHost ? [typed, nudge("earlier", "↑", place - 1), nudge("later", "↓", place + 1)] : place + 1),
    h("th", { scope: "row" }, teamLabel(team, state.lobby.live)),
    h("td", { class: "number draftBudget" }, money(team.draftBudget)),
    h(
      "td",
      { class: "number" },
      team.rounds !== asked && h("span", { class: "badge accent" }, t("echelon.setup.reduced")),
      " ",
      team.rounds,
    ),
  );
}

function move(state: LobbyState, moved: string, to: number): void {
  const reordered = () => {
    const groups = state.lobby.groups.map((group) => group.map((team) => at(state.lobby.teams, team).id));
    const group = groups.find((ids) => ids.includes(moved)) ?? [];
    group.splice(Math.max(0, to), 0, ...group.splice(group.indexOf(moved), 1));
    return { groups };
  };
  void state.tryChange((id) => api("PUT /api/echelon/drafts/{id}/order", { id, body: reordered() }));
}
