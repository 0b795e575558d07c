// The rest of the year, a row a rider and a column a race. One race at a time is open to changes.

import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { checkbox, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { terrainIcon, terrainName } from "../shared/art.ts";
import { dates, dayAndMonth, signedTenths } from "./format.ts";
import { aptitudeFor, TIRED } from "./lineup.ts";
import type { Actions, Choices, Overview, PlannedRace, Race, SquadRider } from "./model.ts";
import { bar } from "./parts.ts";
import { routeInWords } from "./profile.ts";

export function planning(season: Overview, choices: Choices, actions: Actions): Child {
  const plans = actions.details.planning();
  if (!plans) return null;
  const isBegun = (race: number) => race === season.next && (season.stage > 0 || season.live);
  const open =
    plans.races.find(({ race }) => race === choices.planned) ??
    plans.races.find(({ race }) => !isBegun(race)) ??
    plans.races[0];
  if (!open) return h("p", { class: "empty" }, t("season.planning.none"));
  const race = season.races[open.race];
  const picked = choices.plannedLineup ?? open.starters;
  const select = (planned: number) => actions.choose({ planned, plannedLineup: undefined });
  const isFixed = isBegun(open.race);

  const row = (rider: SquadRider, seat: number) => {
    const forecast = plans.riders.find((other) => other.rider === rider.rider);
    const targets = forecast?.targets ?? [];
    const isTarget = targets.includes(open.race);
    const tick = (checked: boolean) => {
      const plannedLineup = checked ? [...picked, rider.rider] : picked.filter((other) => other !== rider.rider);
      actions.choose({ plannedLineup });
      if (plannedLineup.length === race.starters) void actions.enterLater(open.race, plannedLineup);
    };
    const aim = () =>
      actions.aim(rider.rider, isTarget ? targets.filter((other) => other !== open.race) : [...targets, open.race]);
    const label = t("season.planning.targetOf", { name: rider.name });
    const star = { class: "star", "aria-pressed": isTarget, "aria-label": label, disabled: !open.may_target[seat] };
    const title = t("season.planning.staffTargets", { name: rider.name });
    const handBack =
      forecast?.chosen &&
      h(
        "button",
        { class: "star", title, "aria-label": title, onclick: () => actions.aim(rider.rider) },
        icon("replay"),
      );
    const { low, high } = aptitudeFor(rider, race);
    const box = checkbox({ disabled: isFixed }, picked.includes(rider.rider), tick);
    return h(
      "tr",
      { key: rider.rider },
      h("th", { scope: "row" }, h("label", null, box, h("bdi", null, rider.name))),
      h("td", null, h("button", { ...star, onclick: aim }, icon("star")), handBack),
      h("td", null, `${low}–${high}`),
      h("td", null, open.fatigue[seat], bar(0, open.fatigue[seat], open.fatigue[seat] >= TIRED ? "bad" : "muted")),
      h(
        "td",
        { class: open.form[seat] > 0 ? "good" : open.form[seat] < 0 ? "bad" : "muted" },
        signedTenths(open.form[seat]),
      ),
      h("td", null, forecast?.race_days),
      plans.races.map((later) => {
        const starts = (later === open ? picked : later.starters).includes(rider.rider);
        return loadCell(later, later === open, seat, starts, targets.includes(later.race), select);
      }),
    );
  };
  const merit = (rider: SquadRider) => aptitudeFor(rider, race).low + aptitudeFor(rider, race).high;
  const rows = [...season.squad.entries()]
    .sort(([, a], [, b]) => merit(b) - merit(a))
    .map(([seat, rider]) => row(rider, seat));
  const headings = [
    ["rider", "target", "aptitude", "fatigue", "peak", "raceDays"].map((key) =>
      h("th", { scope: "col" }, t(`season.column.${key}`)),
    ),
    plans.races.map((later) => raceColumn(season.races[later.race], later === open, () => select(later.race))),
  ];
  const races = plans.races.map(
    ({ race }) => [race, `${dates(season.races[race])} · ${season.races[race].name}`] as const,
  );
  const whose = choices.plannedLineup
    ? "season.unsavedChoice"
    : open.chosen
      ? "season.yourChoice"
      : "season.staffChoice";
  const reset = { class: "small quiet", onclick: () => actions.enterLater(open.race, []) };
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "row" },
      dropdown({ id: "planned", "aria-label": t("season.column.race") }, races, open.race, select),
      h("p", { class: "muted" }, `${routeInWords(race)} · ${t("season.worth", { count: race.worth })}`),
    ),
    h(
      "nav",
      { class: "stage-links", "aria-label": t("season.column.route") },
      race.stages.map((terrain, stage) =>
        h(
          "a",
          { class: "button small", href: actions.stageAddress(open.race, stage), title: terrainName(terrain) },
          terrainIcon(terrain),
          race.stages.length > 1 ? stage + 1 : t("season.column.route"),
        ),
      ),
    ),
    h(
      "div",
      { class: "spread lineup-status" },
      h(
        "p",
        { role: "status", class: choices.plannedLineup && "bad" },
        `${t("season.starters")} · ${t(whose, { picked: picked.length, total: race.starters })}`,
      ),
      (open.chosen || choices.plannedLineup) && !isFixed && h("button", reset, t("season.staffChooses")),
    ),
    scroller("table-scroll", "group", t("season.tab.planning"), tableOf({ class: "lineup loads" }, headings, rows)),
    h("p", { class: "muted footnote" }, t("season.planning.hint", { targets: plans.max_targets })),
  );
}

/** The list of races is the keyboard's way to the same choice. */
function raceColumn(race: Race, isOpen: boolean, onclick: () => void): Markup {
  const count = (terrain: string) => race.stages.filter((other) => other === terrain).length;
  const [main] = race.stages.toSorted((a, b) => count(b) - count(a));
  return h(
    "th",
    { scope: "col", class: `load ${isOpen ? "open" : ""}`, title: `${race.name} · ${dates(race)}`, onclick },
    h("span", { class: "upright" }, h("small", null, dayAndMonth(race.date)), " ", h("bdi", null, race.name)),
    terrainIcon(main),
    h("small", null, race.stages.length),
  );
}

function loadCell(
  { race, fatigue, chosen }: PlannedRace,
  isOpen: boolean,
  seat: number,
  starts: boolean,
  isTarget: boolean,
  select: (race: number) => void,
): Markup {
  const words = [starts && t("season.planning.starts"), isTarget && t("season.column.target")]
    .filter(Boolean)
    .join(", ");
  const kind = `${starts ? "starts" : ""} ${chosen ? "chosen" : ""}`;
  return h(
    "td",
    { class: `load ${isOpen ? "open" : ""}`, style: { "--fatigue": `${fatigue[seat]}%` }, onclick: () => select(race) },
    words && h("span", { class: `entry ${kind}`, role: "img", "aria-label": words }, isTarget && icon("star")),
  );
}
