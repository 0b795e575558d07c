import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { terrains as allTerrains } from "../shared/model.ts";
import { dayAndMonth, signedTenths } from "./format.ts";
import type { Race, SquadRider } from "./model.ts";
import { bar } from "./parts.ts";

const LOWEST_SHOWN = 40;
const NOTABLE_FORM = 8;
export const TIRED = 40;

/** Higher is better. A range counts for its middle, which is all that the page knows. */
function merit(rider: SquadRider, column: string): number {
  if (column === "form") return rider.form;
  if (column === "fatigue") return -rider.fatigue;
  return rider.aptitudes[column].low + rider.aptitudes[column].high;
}

/** The mean of a rider's ranges over a race's stages. */
export function aptitudeFor({ aptitudes }: SquadRider, { stages }: Race): { low: number; high: number } {
  const mean = (end: "low" | "high") =>
    Math.round(stages.reduce((sum, terrain) => sum + aptitudes[terrain][end], 0) / stages.length);
  return { low: mean("low"), high: mean("high") };
}

/** The riders, each with what `box` gives before his name and `role` after it. */
export function lineupTable(
  race: Race,
  squad: SquadRider[],
  sortBy: string | undefined,
  sort: (column: string) => void,
  box: (rider: SquadRider) => Child,
  role: (rider: SquadRider) => Child,
): Markup {
  const terrains = allTerrains.filter((terrain) => race.stages.includes(terrain));
  const score = (rider: SquadRider) =>
    (sortBy ? [sortBy] : race.stages).reduce((sum, column) => sum + merit(rider, column), 0);
  const rows = squad
    .toSorted((a, b) => Number(a.busy) - Number(b.busy) || score(b) - score(a))
    .map((rider) => riderRow(rider, terrains, box(rider), role(rider)));
  const order = sortBy === "fatigue" ? "ascending" : "descending";
  const heading = (column: string, label: string) =>
    h(
      "th",
      { scope: "col", "aria-sort": column === sortBy ? order : undefined },
      h("button", { class: "sorter", onclick: () => sort(column) }, label),
    );
  const headings = [
    h("th", { scope: "col" }, t("season.column.rider")),
    heading("form", t("season.column.form")),
    heading("fatigue", t("season.column.fatigue")),
    terrains.map((terrain) => heading(terrain, t(`echelon.terrain.${terrain}`))),
  ];
  return scroller("table-scroll", "group", t("season.starters"), tableOf({ class: "lineup" }, headings, rows));
}

function riderRow(rider: SquadRider, terrains: string[], box: Child, role: Child): Markup {
  const mood = Math.abs(rider.form) < NOTABLE_FORM ? "muted" : rider.form > 0 ? "good" : "bad";
  return h(
    "tr",
    { key: rider.rider, class: rider.busy && "muted" },
    h(
      "th",
      { scope: "row" },
      h(
        "div",
        { class: "starter" },
        h(
          "label",
          null,
          box,
          h("bdi", null, rider.name),
          rider.busy &&
            h(
              "span",
              { class: "badge" },
              rider.injured_until
                ? t("office.injuredUntil", { date: dayAndMonth(rider.injured_until) })
                : t("season.busy"),
            ),
        ),
        role,
      ),
    ),
    h("td", { class: mood }, signedTenths(rider.form)),
    h("td", null, rider.fatigue, bar(0, rider.fatigue, rider.fatigue >= TIRED ? "bad" : "muted")),
    terrains.map((terrain) => {
      const { low, high } = rider.aptitudes[terrain];
      const percent = (rating: number) => (100 * (rating - LOWEST_SHOWN)) / (100 - LOWEST_SHOWN);
      return h("td", null, `${low}–${high}`, bar(percent(low), percent(high), `on-${terrain}`));
    }),
  );
}
