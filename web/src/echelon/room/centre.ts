// The middle of the room: the pool, the board or the comparison.

import { fill, find, h } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { Board } from "../shared/board.ts";
import { Filters } from "../shared/filters.ts";
import { focuses, type Rider } from "../shared/model.ts";
import { RiderTable, riderColumns } from "../shared/table.ts";
import type { Commands } from "./commands.ts";
import { comparison } from "./compare.ts";
import type { Draft } from "./draft.ts";
import { showHelp } from "./head.ts";
import type { PanelContext } from "./panels.ts";

const tabNames = ["pool", "board", "compare"] as const;
type Tab = (typeof tabNames)[number];

export class Centre {
  readonly table: RiderTable<Rider>;

  private readonly draft: Draft;
  private readonly commands: Commands;
  private readonly filters: Filters;
  private readonly board: Board;
  private readonly affordable = h("input", { type: "checkbox", oninput: () => this.refilter() });
  private readonly counter = h("span", { id: "available" });
  private readonly compared = h("div", {
    class: "comparison",
    tabindex: 0,
    role: "region",
    "aria-label": t("echelon.compare"),
  });
  private readonly tabs = new Map<Tab, { button: HTMLElement; parts: HTMLElement[] }>();
  private tab: Tab = "pool";
  private queued = new Set<Rider>();

  constructor(draft: Draft, commands: Commands, onSelect: () => void, redraw: () => void) {
    this.draft = draft;
    this.commands = commands;
    this.filters = new Filters(draft.riders, () => this.refilter());
    this.board = new Board(draft, draft.own.team);
    this.table = new RiderTable({
      label: t("echelon.pool"),
      riders: draft.riders,
      columns: riderColumns(),
      sortBy: focuses[draft.room.focus] ?? "best",
      includes: (rider) =>
        !draft.takerOf(rider) && this.filters.allows(rider) && !(this.affordable.checked && draft.isOverCeiling(rider)),
      mark: (row, rider) => {
        row.classList.toggle("over-ceiling", draft.isOverCeiling(rider));
        row.classList.toggle("queued", this.queued.has(rider));
      },
      onSelect,
    });
    const foot = h(
      "p",
      { class: "spread muted" },
      this.counter,
      h("span", { class: "key-hint" }, h("kbd", null, "?"), " ", t("echelon.help.hint")),
      h("label", null, this.affordable, " ", t("echelon.filter.affordable")),
    );
    const parts = {
      pool: [this.filters.element, this.table.element, foot],
      board: [this.board.chooser, this.board.element],
      compare: [this.compared],
    };
    for (const name of tabNames) {
      const onclick = () => {
        this.tab = name;
        redraw();
        if (name === "board") this.board.revealLatest();
      };
      this.tabs.set(name, { button: h("button", { id: `tab-${name}`, onclick }), parts: parts[name] });
    }
    const buttons = [...this.tabs.values()].map((tab) => tab.button);
    fill(find("#centre"), h("div", { class: "tabs" }, buttons), Object.values(parts));
    this.table.grid.addEventListener("keydown", (event) => this.shortcut(event));
    this.filters.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.table.grid.focus({ preventScroll: true });
    });
  }

  draw(context: PanelContext): void {
    for (const [name, { button, parts }] of this.tabs) {
      const count = name === "compare" && this.commands.compared.length;
      button.textContent = t(`echelon.${name}`) + (count ? ` (${count})` : "");
      button.ariaPressed = `${name === this.tab}`;
      for (const part of parts) part.hidden = name !== this.tab;
    }
    this.queued = new Set(this.draft.queue);
    // When someone else takes the rider at any moment, Enter must not land on another.
    this.table.refresh(!this.draft.room.live);
    this.drawCounter();
    if (this.tab === "board") this.board.show(this.draft.picks);
    if (this.tab === "compare") fill(this.compared, comparison(context));
  }

  private refilter(): void {
    this.table.restart();
    this.drawCounter();
  }

  private drawCounter(): void {
    const total = this.draft.riders.length;
    const available = total - this.draft.picks.length;
    const { length: matching } = this.table.matching;
    const all = t("echelon.pool.available", { count: available, total: formatNumber(total) });
    this.counter.textContent =
      matching === available ? all : `${all} · ${t("echelon.pool.matching", { count: matching })}`;
  }

  /** Letters act only while the pool has the focus, so that typing elsewhere never makes a pick. */
  private shortcut(event: KeyboardEvent): void {
    if (event.target !== this.table.grid || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { commands, draft } = this;
    const rider = this.table.selected;
    const actions: Record<string, (() => unknown) | false | undefined> = {
      enter: rider && (() => commands.pick(rider)),
      q: rider && (() => commands.toggleQueued(rider)),
      c: rider && (() => commands.toggleCompared(rider)),
      s: () => commands.staffPick(),
      n: !draft.room.live && (() => commands.next()),
      g: !draft.room.live && (() => commands.advance()),
      "/": () => this.filters.search.select(),
      "?": () => showHelp(draft),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
