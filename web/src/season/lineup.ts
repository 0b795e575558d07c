import { terrains as allTerrains, type Terrain } from "../echelon/shared/model.ts";
import { h } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import { signedTenths } from "./format.ts";
import type { Race, SquadRider } from "./model.ts";
import { bar, scroller } from "./parts.ts";

const LOWEST_SHOWN = 40;
const NOTABLE_FORM = 8;
const TIRED = 40;

type Column = Terrain | "form" | "fatigue";

/** Higher is better. A range counts for its middle, which is all that the page knows. */
function merit(rider: SquadRider, column: Column): number {
  if (column === "form") return rider.form;
  if (column === "fatigue") return -rider.fatigue;
  return rider.aptitudes[column].low + rider.aptitudes[column].high;
}

/** The squad with a box for each rider. It keeps `picked` up to date and reports each change. */
export function lineupTable(
  race: Race,
  squad: SquadRider[],
  picked: Set<number>,
  locked: boolean,
  changed: () => void,
) {
  const terrains = allTerrains.filter((terrain) => race.stages.includes(terrain));
  const body = h("tbody");
  const rows = new Map(squad.map((rider) => [rider, riderRow(rider, terrains, picked, locked, changed)]));
  const arrange = (score: (rider: SquadRider) => number) => {
    const order = squad.toSorted((a, b) => Number(a.busy) - Number(b.busy) || score(b) - score(a));
    body.replaceChildren(...order.flatMap((rider) => rows.get(rider) ?? []));
  };
  arrange((rider) => race.stages.reduce((sum, terrain) => sum + merit(rider, terrain), 0));

  const heading = (column: Column, label: string) => {
    const sort = () => {
      for (const other of headings) other.ariaSort = null;
      cell.ariaSort = column === "fatigue" ? "ascending" : "descending";
      arrange((rider) => merit(rider, column));
    };
    const cell: HTMLElement = h("th", { scope: "col" }, h("button", { class: "sorter", onclick: sort }, label));
    return cell;
  };
  const headings: HTMLElement[] = [
    heading("form", t("season.column.form")),
    heading("fatigue", t("season.column.fatigue")),
    ...terrains.map((terrain) => heading(terrain, t(`echelon.terrain.${terrain}`))),
  ];
  const head = h("thead", null, h("tr", null, h("th", { scope: "col" }, t("season.column.rider")), headings));
  return scroller(t("season.starters"), h("table", { class: "lineup" }, head, body));
}

function riderRow(rider: SquadRider, terrains: Terrain[], picked: Set<number>, locked: boolean, changed: () => void) {
  const box: HTMLInputElement = h("input", {
    type: "checkbox",
    checked: picked.has(rider.rider),
    disabled: rider.busy || locked,
    onchange: () => {
      if (box.checked) picked.add(rider.rider);
      else picked.delete(rider.rider);
      changed();
    },
  });
  const mood = Math.abs(rider.form) < NOTABLE_FORM ? "muted" : rider.form > 0 ? "good" : "bad";
  return h(
    "tr",
    { class: rider.busy && "muted" },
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
