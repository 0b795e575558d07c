// The tables of a race's results.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { riderLink } from "../shared/links.ts";
import { gap } from "./format.ts";
import type { Overview, Placing, RaceResult, Rider } from "./model.ts";
import { numberCell, table, teamName, teamRow } from "./parts.ts";

const PLACES_SHOWN = 15;

export function ridersOf({ riders }: RaceResult): Map<number, Rider> {
  return new Map(riders.map((rider) => [rider.rider, rider]));
}

function riderCells(season: Overview, { id, name, country, team }: Rider): Child {
  return [
    h("td", null, riderLink({ id, name }), " ", h("small", { class: "muted" }, country)),
    h("td", { class: "muted of-rider" }, teamName(season, team)),
  ];
}

/**
 * A classification by time has `firstTime`, which stands where the others have their gap.
 * With `showAll`, shows the first places and the team's own riders, and a button for the rest.
 */
export function places(
  season: Overview,
  riders: Map<number, Rider>,
  order: Placing[],
  firstTime: string | undefined,
  showAll?: () => void,
): Child {
  const hasPoints = order.some(({ points }) => points);
  const timed = firstTime !== undefined;
  const rows = order.flatMap(({ rider: number, seconds, points }, place) => {
    const rider = riders.get(number);
    if (!rider || (showAll && place >= PLACES_SHOWN && rider.team !== season.team)) return [];
    const time = timed && numberCell(place === 0 ? firstTime : gap(seconds, place));
    return teamRow(
      season,
      rider.team,
      numberCell(place + 1),
      riderCells(season, rider),
      time,
      hasPoints && numberCell(points),
    );
  });
  const more = h("button", { class: "small", onclick: showAll }, t("season.showAll", { count: order.length }));
  const headings = ["#place", "rider", "team", ...(timed ? ["#gap"] : []), ...(hasPoints ? ["#points"] : [])];
  return [table(t("season.result"), headings, rows), rows.length < order.length && h("div", null, more)];
}

export function teamPlaces(season: Overview, result: RaceResult): Markup {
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

export function abandons(season: Overview, result: RaceResult, isTour: boolean): Markup {
  const riders = ridersOf(result);
  const rows = result.abandons.flatMap(({ rider: number, stage, reason }) => {
    const rider = riders.get(number);
    const why = h("td", null, t(`season.reason.${reason}`));
    return rider ? teamRow(season, rider.team, isTour && numberCell(stage + 1), riderCells(season, rider), why) : [];
  });
  return table(t("season.classification.abandons"), [...(isTour ? ["#stage"] : []), "rider", "team", "reason"], rows);
}
