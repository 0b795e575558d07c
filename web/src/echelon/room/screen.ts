import type { Connection } from "../../match/connection.ts";
import { fill, find } from "../../ui/dom.ts";
import { keepingFocus } from "../shared/focus.ts";
import { alertTurn } from "./alert.ts";
import { budgetPanel } from "./budget.ts";
import { Centre } from "./centre.ts";
import { Commands } from "./commands.ts";
import type { Draft, Order, View } from "./draft.ts";
import { Head } from "./head.ts";
import { cardPanel, feedPanel, type PanelContext, queuePanel, squadPanel } from "./panels.ts";

/** The whole room, drawn from the draft. */
export class Screen {
  readonly draft: Draft;
  readonly commands: Commands;

  private readonly head: Head;
  private readonly centre: Centre;

  constructor(draft: Draft, connection: Connection<View, Order>) {
    this.draft = draft;
    this.commands = new Commands(draft, connection, () => this.draw());
    this.head = new Head(draft, connection, this.commands);
    this.centre = new Centre(
      draft,
      this.commands,
      () => this.drawSelection(),
      () => this.draw(),
    );
    this.draw();
    this.centre.table.grid.focus({ preventScroll: true });
  }

  draw(): void {
    const { draft, centre } = this;
    const focused = document.activeElement;
    keepingFocus(() => {
      this.head.draw();
      centre.draw(this.context);
      this.drawSelection();
      fill(find("#budget"), budgetPanel(draft));
      fill(find("#queue"), queuePanel(this.context));
      fill(find("#feed"), feedPanel(this.context));
    }, centre.table.grid);
    // A move that disables its own button hands the keyboard back to the pool.
    if (focused?.isConnected && focused.matches("button:disabled, button[hidden]"))
      centre.table.grid.focus({ preventScroll: true });
    alertTurn(draft.isOurTurn ? draft.turn?.number : undefined, draft.room.live);
  }

  private drawSelection(): void {
    keepingFocus(() => {
      fill(find("#card"), cardPanel(this.context));
      fill(find("#squad"), squadPanel(this.context));
    }, this.centre.table.grid);
  }

  private get context(): PanelContext {
    const { table } = this.centre;
    return {
      draft: this.draft,
      commands: this.commands,
      selected: table.selected,
      select: (rider) => table.select(rider),
    };
  }
}
