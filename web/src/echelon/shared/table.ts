// A long list of riders: sorted by any column, shown 200 at a time, and walked with the arrow keys.

import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { heat, terrainIcon, terrainMark, terrainName } from "./art.ts";
import { collator, countryName, money, rating } from "./format.ts";
import { aptitude, middle, type Rider, type Terrain, terrains } from "./model.ts";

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
  cell(rider: R): HTMLElement;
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

function aptitudeColumn(terrain: Terrain): Column {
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
  onSelect(rider: R | undefined): void;
  /** Brings a row's state up to date. */
  mark?(row: HTMLElement, rider: R): void;
}

export class RiderTable<R extends Rider> {
  readonly element: HTMLElement;
  readonly grid: HTMLTableElement;
  selected: R | undefined;
  /** The riders that pass the filters, in order. */
  matching: R[] = [];

  private readonly options: TableOptions<R>;
  private readonly body = h("tbody");
  private readonly headings = new Map<string, HTMLElement>();
  private readonly rows = new Map<R, HTMLElement>();
  private readonly more = h("button", { onclick: () => this.showMore() }, t("echelon.pool.more", { count: pageRows }));
  private readonly nobody = h("p", { class: "empty" }, t("echelon.pool.nobody"));
  private sorted: R[] = [];
  private shown = pageRows;
  /** Where the selected rider stood before leaving the list: the arrow keys go on from there. */
  private vacated = 0;

  constructor(options: TableOptions<R>) {
    this.options = options;
    this.grid = h(
      "table",
      {
        class: "riders",
        role: "grid",
        tabindex: 0,
        "aria-label": options.label,
        onkeydown: (event) => this.walk(event),
      },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          options.columns.map((column) => this.heading(column)),
        ),
      ),
      this.body,
    );
    this.element = h("div", { class: "riders-scroll" }, this.grid, this.nobody, this.more);
    this.order(options.sortBy);
  }

  /** Follows a change of the riders' state. If the selected rider leaves the list, `passOn` selects the next. */
  refresh(passOn: boolean): void {
    const place = this.selected ? this.matching.indexOf(this.selected) : 0;
    this.matching = this.sorted.filter(this.options.includes);
    this.draw();
    if (place < 0 || (this.selected && this.matching.includes(this.selected))) return;
    this.vacated = place;
    this.select(this.selected && !passOn ? this.selected : this.matching[Math.min(place, this.matching.length - 1)]);
  }

  /** Starts again from the top, after a change of filter or order. */
  restart(): void {
    this.shown = pageRows;
    this.matching = this.sorted.filter(this.options.includes);
    this.draw();
    this.select(this.matching[0]);
    this.element.scrollTop = 0;
  }

  select(rider: R | undefined): void {
    if (this.selected) this.rows.get(this.selected)?.setAttribute("aria-selected", "false");
    this.selected = rider;
    const row = rider && this.row(rider);
    row?.setAttribute("aria-selected", "true");
    if (row?.isConnected) this.grid.setAttribute("aria-activedescendant", row.id);
    else this.grid.removeAttribute("aria-activedescendant");
    this.options.onSelect(rider);
  }

  private heading(column: Column<R>): HTMLElement {
    const onclick = () => {
      this.order(column.key);
      this.restart();
    };
    const button = h("button", { title: column.title, "aria-label": column.title, onclick }, column.heading);
    const heading = h("th", { scope: "col", class: `by-${column.key}` }, button);
    this.headings.set(column.key, heading);
    return heading;
  }

  /** Texts start from A and numbers from the highest; the same column again turns the order round. */
  private order(key: string): void {
    const column = this.options.columns.find((column) => column.key === key);
    if (!column) return;
    const keyed = this.options.riders.map((rider) => ({ rider, value: column.value(rider) }));
    const before = this.headings.get(key)?.ariaSort;
    const rising = before ? before === "descending" : typeof keyed[0]?.value === "string";
    const compare = (a: number | string, b: number | string) =>
      typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b);
    keyed.sort((a, b) => (rising ? compare(a.value, b.value) : compare(b.value, a.value)));
    this.sorted = keyed.map(({ rider }) => rider);
    for (const [other, heading] of this.headings) {
      heading.ariaSort = other !== key ? null : rising ? "ascending" : "descending";
    }
  }

  private row(rider: R): HTMLElement {
    const known = this.rows.get(rider);
    if (known) return known;
    const row = h(
      "tr",
      { id: `rider-${rider.index}`, "aria-selected": false, onclick: () => this.select(rider) },
      this.options.columns.map((column) => column.cell(rider)),
    );
    this.rows.set(rider, row);
    return row;
  }

  /** Touches only the rows that changed, which keeps the scroll and makes a pick cost one row. */
  private draw(): void {
    const wanted = this.matching.slice(0, this.shown).map((rider) => {
      const row = this.row(rider);
      this.options.mark?.(row, rider);
      return row;
    });
    const kept = new Set<Element>(wanted);
    for (const row of [...this.body.children]) if (!kept.has(row)) row.remove();
    let next = this.body.firstElementChild;
    for (const row of wanted) {
      if (row === next) next = row.nextElementSibling;
      else this.body.insertBefore(row, next);
    }
    this.more.hidden = this.matching.length <= this.shown;
    this.nobody.hidden = this.matching.length > 0;
  }

  private showMore(): void {
    const first = this.matching[this.shown];
    this.shown += pageRows;
    this.draw();
    this.select(first);
    this.grid.focus({ preventScroll: true });
  }

  private walk(event: KeyboardEvent): void {
    const step = rowsOfKey[event.key];
    if (step === undefined || event.target !== this.grid) return;
    event.preventDefault();
    const place = this.selected ? this.matching.indexOf(this.selected) : -1;
    const from = place >= 0 ? place : this.vacated - (step > 0 ? 1 : 0);
    const last = Math.min(this.shown, this.matching.length) - 1;
    if (from === last && step === 1 && !this.more.hidden) this.showMore();
    else this.select(this.matching[Math.max(0, Math.min(last, from + step))]);
    if (this.selected) this.row(this.selected).scrollIntoView({ block: "nearest" });
  }
}
