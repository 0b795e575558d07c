// Lists of riders: the virtual classification, a time trial's splits, a group, the finish.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { jersey } from "../shared/art.ts";
import { behind } from "./groups.ts";
import { leaderJersey } from "./jerseys.ts";
import type { Field, Group, Moment, Standing } from "./model.ts";

const FINISHERS_SHOWN = 5;

function riderLine(field: Field, rider: number, before: Child, after: Child): Markup {
  const { name, team, jersey: worn } = field.riders[rider];
  return h(
    "li",
    { key: rider, class: team === field.team && "own", title: field.teams[team].name },
    before,
    jersey(field.teams[team]),
    h("bdi", { class: "clipped" }, name),
    leaderJersey(worn),
    h("small", null, after),
  );
}

export function standings(field: Field, places: Standing[]): Markup {
  const line = ({ rider, place, gapSeconds }: Standing) =>
    riderLine(
      field,
      rider,
      h("b", null, place),
      place > 1 && (gapSeconds > 0 ? behind(gapSeconds) : t("season.sameTime")),
    );
  return h("ol", { class: "standings" }, places.map(line));
}

export function groupMembers(field: Field, { riders, pulling = [] }: Group): Markup {
  const line = (rider: number) => riderLine(field, rider, null, pulling.includes(rider) && t("race.doing.pulling"));
  return h("ul", { class: "standings" }, [...new Set([...pulling, ...riders])].map(line));
}

/** The first few, and the best of the reader's team. */
export function finishers(field: Field, { places }: NonNullable<Moment["result"]>): Markup {
  const best = places.findIndex(({ rider }) => field.riders[rider].team === field.team);
  const all = places.map(({ rider, seconds }, at) => ({
    rider,
    place: at + 1,
    gapSeconds: seconds - places[0].seconds,
  }));
  return standings(
    field,
    all.filter((_, at) => at < FINISHERS_SHOWN || at === best),
  );
}
