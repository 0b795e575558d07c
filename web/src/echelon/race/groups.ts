// The groups on the road: a marker each on the profile, and a button each that turns the camera to it.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { spokenGap } from "./account.ts";
import { leaderJersey } from "./jerseys.ts";
import type { Field, Group, Moment } from "./model.ts";
import { surname } from "./picture.ts";
import type { Profile } from "./profile.ts";

/** The least group that is shown though nobody of note is in it. */
const NOTABLE_SIZE = 8;
const LEAST_PELOTON = 30;

export function groupName(field: Field, group: Group): string {
  if (group.size === 1) return surname(field.riders[group.riders[0]].name);
  if (group.kind === "peloton" && group.size < LEAST_PELOTON) return t("race.group.favourites");
  return t(`race.group.${group.kind}`);
}

export function behind(seconds: number): string {
  return `+ ${spokenGap(seconds)}`;
}

function ownCount({ riders, team }: Field, group: Group): number {
  return group.riders.filter((rider) => riders[rider].team === team).length;
}

/** Leaves out the stragglers of other teams, who are many on a mountain. */
function notable(field: Field, { groups }: Moment): Group[] {
  return groups.filter(
    (group) =>
      group.kind !== "dropped" ||
      group.size >= NOTABLE_SIZE ||
      ownCount(field, group) > 0 ||
      group.riders.some((rider) => field.riders[rider].jersey),
  );
}

export function groupMarkers(field: Field, moment: Moment, profile: Profile): Child {
  const marker = (key: number, kind: string, metres: number) =>
    h("i", { key, class: `marker ${kind}`, style: profile.place(metres) });
  return [
    h("i", { class: "ridden", style: { width: profile.place(moment.metres).left } }),
    moment.groups.length === 0 && marker(0, "break", moment.metres),
    !moment.result && notable(field, moment).map(({ id, kind, metres }) => marker(id, kind, metres)),
  ];
}

export function groupButtons(
  field: Field,
  moment: Moment,
  shown: Group | undefined,
  choose: (id: number) => void,
): Child {
  const button = (group: Group): Markup => {
    const own = ownCount(field, group);
    const facts = [group.size > 1 && t("echelon.riders", { count: group.size }), group.echelon && t("race.echelon")];
    return h(
      "button",
      { key: group.id, class: group.kind, "aria-pressed": group.id === shown?.id, onclick: () => choose(group.id) },
      h(
        "span",
        null,
        h("bdi", null, groupName(field, group)),
        group !== moment.groups[0] && h("b", null, behind(group.gapSeconds)),
      ),
      h(
        "small",
        null,
        facts.filter(Boolean).join(" · "),
        group.riders.map((rider) => leaderJersey(field.riders[rider].jersey)).filter(Boolean),
        own > 0 && h("span", { class: "own-count" }, t("race.yours", { count: own })),
      ),
    );
  };
  const buttons = notable(field, moment).map(button);
  return buttons.length > 0 && h("div", { class: "groups", role: "group", "aria-label": t("race.groups") }, buttons);
}
