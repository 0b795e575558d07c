import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { terrains as allTerrains } from "../shared/model.ts";
import { signedTenths } from "./format.ts";
import type { Race, SquadRider } from "./model.ts";
import { bar } from "./parts.ts";

const LOWEST_SHOWN = 40;
const NOTABLE_FORM = 8;
const TIRED = 40;

/** Higher is better. A range counts for its middle, which is all that the page knows. */
function merit(rider: SquadRider, column: string): number {
  if (column === "form") return rider.form;
  if (column === "fatigue") return -rider.fatigue;
  return rider.aptitudes[column].low + rider.aptitudes[column].high;
}

/** The squad, with the box that `box` gives for each rider. */
export function lineupTable(
  race: Race,
  squad: SquadRider[],
  sortBy: string | undefined,
  sort: (column: string) => void,
  box: (rider: SquadRider) => Markup,
): Markup {
  const terrains = allTerrains.filter((terrain) => race.stages.includes(terrain));
  const score = (rider: SquadRider) =>
    (sortBy ? [sortBy] : race.stages).reduce((sum, column) => sum + merit(rider, column), 0);
  const rows = squad
    .toSorted((a, b) => Number(a.busy) - Number(b.busy) || score(b) - score(a))
    .map((rider) => riderRow(rider, terrains, box(rider)));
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

function riderRow(rider: SquadRider, terrains: string[], box: Markup): Markup {
  const mood = Math.abs(rider.form) < NOTABLE_FORM ? "muted" : rider.form > 0 ? "good" : "bad";
  return h(
    "tr",
    { key: rider.rider, class: rider.busy && "muted" },
    h(
      "th",
      { scope: "row" },
      h("label", null, box, h("bdi", null, rider.name), rider.busy && h("span", { class: "badge" }, t("season.busy"))),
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
