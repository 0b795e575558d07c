// The middle of the room: the pool, the board or the comparison.

import { type Child, find, h, type Markup } from "../../ui/dom.ts";
import { labelledCheckbox } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller } from "../../ui/parts.ts";
import { board, groupChooser, groupOf, revealLatestPick } from "../shared/board.ts";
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
  private readonly filters: Filters;
  private tab: Tab = "pool";
  private group: number;
  private onlyAffordable = false;
  private queued = new Set<Rider>();

  constructor(
    private readonly draft: Draft,
    private readonly commands: Commands,
    private readonly redraw: () => void,
  ) {
    this.filters = new Filters(draft.riders, () => this.table.restart());
    this.group = groupOf(draft, draft.own.team);
    this.table = new RiderTable({
      label: t("echelon.pool"),
      riders: draft.riders,
      columns: riderColumns(),
      sortBy: focuses[draft.room.focus] ?? "best",
      includes: (rider) =>
        !draft.takerOf(rider) && this.filters.allows(rider) && !(this.onlyAffordable && draft.isOverCeiling(rider)),
      rowClass: (rider) =>
        `${draft.isOverCeiling(rider) ? "over-ceiling" : ""} ${this.queued.has(rider) ? "queued" : ""}`,
      redraw,
    });
    find("#centre").addEventListener("keydown", (event) => this.shortcut(event));
  }

  markup(context: PanelContext): Child {
    const { draft, tab } = this;
    this.queued = new Set(draft.queue);
    const chooseGroup = (group: number) => {
      this.group = group;
      this.redraw();
    };
    const tabs = tabNames.map((name) => this.tabButton(name));
    return [
      h("div", { class: "tabs" }, tabs),
      // The pool is hidden and not removed, so that it keeps its filters and its scroll.
      h("div", { class: "pool", hidden: tab !== "pool" }, this.filters.markup, this.table.markup(), this.foot()),
      tab === "board" && [
        groupChooser(draft, this.group, chooseGroup),
        board(draft, this.group, draft.own.team, draft.picks),
      ],
      tab === "compare" && scroller("comparison", "region", t("echelon.compare"), comparison(context)),
    ];
  }

  private tabButton(name: Tab): Markup {
    const onclick = () => {
      this.tab = name;
      this.redraw();
      if (name === "board") revealLatestPick();
    };
    const count = name === "compare" && this.commands.compared.length;
    const label = t(`echelon.${name}`) + (count ? ` (${count})` : "");
    return h("button", { id: `tab-${name}`, "aria-pressed": name === this.tab, onclick }, label);
  }

  private foot(): Markup {
    const total = this.draft.riders.length;
    const available = total - this.draft.picks.length;
    const { length: matching } = this.table.matching;
    const affordable = labelledCheckbox(t("echelon.filter.affordable"), this.onlyAffordable, (checked) => {
      this.onlyAffordable = checked;
      this.table.restart();
    });
    return h(
      "p",
      { class: "spread muted" },
      h(
        "span",
        { id: "available" },
        t("echelon.pool.available", { count: available, total: formatNumber(total) }),
        matching !== available && ` · ${t("echelon.pool.matching", { count: matching })}`,
      ),
      h("span", { class: "key-hint" }, h("kbd", null, "?"), " ", t("echelon.help.hint")),
      affordable,
    );
  }

  /** Letters act only while the pool has the focus, so that typing elsewhere never makes a pick. */
  private shortcut(event: KeyboardEvent): void {
    const search = find("[type=search]", HTMLInputElement);
    if (event.target === search && (event.key === "Enter" || event.key === "ArrowDown")) {
      event.preventDefault();
      this.table.focus();
    }
    if (event.target !== find("table.riders") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { commands, draft } = this;
    const rider = this.table.selected;
    const actions: Record<string, (() => unknown) | false | undefined> = {
      enter: rider && (() => commands.pick(rider)),
      q: rider && (() => commands.toggleQueued(rider)),
      c: rider && (() => commands.toggleCompared(rider)),
      s: () => commands.staffPick(),
      n: !draft.room.live && (() => commands.next()),
      g: !draft.room.live && (() => commands.advance()),
      "/": () => search.select(),
      "?": () => showHelp(draft),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
