// A long list of riders: sorted by any column, shown 200 at a time, and walked with the arrow keys.

import { type Child, find, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { tableOf } from "../../ui/parts.ts";
import { heat, terrainIcon, terrainMark, terrainName } from "./art.ts";
import { collator, countryName, money, rating } from "./format.ts";
import { aptitude, middle, type Rider, terrains } from "./model.ts";

const pageRows = 200;
const rowsOfKey: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: 1e9,
  Home: -1e9,
};

export interface Column<R extends Rider = Rider> {
  key: string;
  heading: Child;
  /** The whole name, where the heading is short. */
  title?: string;
  value(rider: R): number | string;
  cell(rider: R): Markup;
}

function plain(key: "age" | "height" | "weight"): Column {
  return {
    key,
    heading: t(`echelon.column.${key}.short`),
    title: t(`echelon.column.${key}`),
    value: (rider) => rider[key],
    cell: (rider) => h("td", { class: `number muted by-${key}` }, rider[key]),
  };
}

function aptitudeColumn(terrain: string): Column {
  const value = (rider: Rider) => middle(aptitude(rider, terrain));
  return {
    key: terrain,
    heading: [terrainIcon(terrain), t(`echelon.terrain.${terrain}.short`)],
    title: terrainName(terrain),
    value,
    cell: (rider) => h("td", { class: `aptitude ${heat(value(rider))}` }, rating(aptitude(rider, terrain))),
  };
}

export function riderColumns(): Column[] {
  return [
    {
      key: "name",
      heading: t("echelon.column.name"),
      value: (rider) => rider.name,
      cell: (rider) => h("th", { scope: "row", title: rider.name }, h("bdi", null, rider.name)),
    },
    {
      key: "country",
      heading: t("echelon.column.country.short"),
      title: t("echelon.column.country"),
      value: (rider) => rider.country,
      cell: (rider) => h("td", { class: "muted by-country", title: countryName(rider.country) }, rider.country),
    },
    plain("age"),
    plain("height"),
    plain("weight"),
    {
      key: "salary",
      heading: t("echelon.column.salary"),
      value: (rider) => rider.salary,
      cell: (rider) => h("td", { class: "number salary" }, money(rider.salary)),
    },
    ...terrains.map(aptitudeColumn),
    {
      key: "best",
      heading: t("echelon.column.best.short"),
      title: t("echelon.column.best"),
      value: (rider) => middle(aptitude(rider, rider.best)),
      cell: (rider) => h("td", { class: "centred" }, terrainMark(rider.best)),
    },
  ];
}

export interface TableOptions<R extends Rider> {
  label: string;
  riders: R[];
  columns: Column<R>[];
  sortBy: string;
  includes(rider: R): boolean;
  /** Draws the page that holds the table. */
  redraw(): void;
  rowClass?(rider: R): string;
}

export class RiderTable<R extends Rider> {
  selected: R | undefined;
  /** The riders that pass the filters, in order. */
  matching: R[] = [];
  private sorted: R[] = [];
  private sorting = { key: "", rising: false };
  private shown = pageRows;
  /** Where the selected rider stood before leaving the list: the arrow keys go on from there. */
  private vacated = 0;
  /** `render` skips markup that it has already drawn, so a redraw does not visit the cells. */
  private readonly cells = new Map<R, Markup[]>();

  constructor(private readonly options: TableOptions<R>) {
    this.sort(options.sortBy);
  }

  /** Follows a change of the riders' state. If the selected rider leaves the list, `passOn` selects the next. */
  filter(passOn: boolean): void {
    const place = this.selected ? this.matching.indexOf(this.selected) : 0;
    this.matching = this.sorted.filter(this.options.includes);
    if (place < 0 || (this.selected && this.matching.includes(this.selected))) return;
    this.vacated = place;
    if (!this.selected || passOn) this.selected = this.matching[Math.min(place, this.matching.length - 1)];
  }

  /** Starts again from the top, after a change of filter or order. */
  restart(): void {
    this.shown = pageRows;
    this.matching = this.sorted.filter(this.options.includes);
    this.select(this.matching[0]);
    find(".riders-scroll").scrollTop = 0;
  }

  select(rider: R | undefined): void {
    this.selected = rider;
    this.options.redraw();
  }

  focus(): void {
    find("table.riders").focus({ preventScroll: true });
  }

  markup(): Markup {
    const { label, columns } = this.options;
    const riders = this.matching.slice(0, this.shown);
    const active = this.selected && riders.includes(this.selected) ? `rider-${this.selected.index}` : undefined;
    const onkeydown = (event: KeyboardEvent) => this.walk(event);
    const grid = { role: "grid", tabindex: 0, "aria-label": label, "aria-activedescendant": active, onkeydown };
    const headings = columns.map((column) => this.heading(column));
    const rows = riders.map((rider) => this.row(rider));
    return h(
      "div",
      { class: "riders-scroll" },
      tableOf({ class: "riders", ...grid }, headings, rows),
      riders.length === 0 && h("p", { class: "empty" }, t("echelon.pool.nobody")),
      riders.length < this.matching.length &&
        h("button", { onclick: () => this.showMore() }, t("echelon.pool.more", { count: pageRows })),
    );
  }

  private heading({ key, title, heading }: Column<R>): Markup {
    const onclick = () => {
      this.sort(key);
      this.restart();
    };
    const order = this.sorting.rising ? "ascending" : "descending";
    return h(
      "th",
      { scope: "col", class: `by-${key}`, "aria-sort": key === this.sorting.key ? order : undefined },
      h("button", { title, "aria-label": title, onclick }, heading),
    );
  }

  private row(rider: R): Markup {
    const { columns, rowClass } = this.options;
    const cells = this.cells.get(rider) ?? columns.map((column) => column.cell(rider));
    this.cells.set(rider, cells);
    const state = { class: rowClass?.(rider), "aria-selected": rider === this.selected };
    return h("tr", { id: `rider-${rider.index}`, ...state, onclick: () => this.select(rider) }, cells);
  }

  /** Texts start from A and numbers from the highest; the same column again turns the order round. */
  private sort(key: string): void {
    const column = this.options.columns.find((column) => column.key === key);
    if (!column) return;
    const keyed = this.options.riders.map((rider) => ({ rider, value: column.value(rider) }));
    const rising = key === this.sorting.key ? !this.sorting.rising : typeof keyed[0]?.value === "string";
    const compare = (a: number | string, b: number | string) =>
      typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b);
    keyed.sort((a, b) => (rising ? compare(a.value, b.value) : compare(b.value, a.value)));
    this.sorted = keyed.map(({ rider }) => rider);
    this.sorting = { key, rising };
  }

  private showMore(): void {
    this.shown += pageRows;
    this.select(this.matching[this.shown - pageRows]);
    this.focus();
  }

  private walk(event: KeyboardEvent): void {
    const step = rowsOfKey[event.key];
    if (step === undefined || event.target !== event.currentTarget) return;
    event.preventDefault();
    const place = this.selected ? this.matching.indexOf(this.selected) : -1;
    const from = place >= 0 ? place : this.vacated - (step > 0 ? 1 : 0);
    const last = Math.min(this.shown, this.matching.length) - 1;
    if (from === last && step === 1 && this.matching.length > this.shown) this.showMore();
    else this.select(this.matching[Math.max(0, Math.min(last, from + step))]);
    document.getElementById(`rider-${this.selected?.index}`)?.scrollIntoView({ block: "nearest" });
  }
}
