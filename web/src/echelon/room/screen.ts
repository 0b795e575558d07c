import type { Connection } from "../../match/connection.ts";
import { find } from "../../ui/dom.ts";
import { render } from "../../ui/render.ts";
import { alertTurn } from "./alert.ts";
import { budgetPanel, budgetStrip } from "./budget.ts";
import { Centre } from "./centre.ts";
import { Commands } from "./commands.ts";
import type { Draft, Order, View } from "./draft.ts";
import { drawClock, missedPick, moveButtons, turnHeading, upcomingTurns } from "./head.ts";
import { cardPanel, feedPanel, type PanelContext, queuePanel, squadPanel } from "./panels.ts";

const clockRedrawMs = 250;

/** The whole room, drawn from the draft. */
export class Screen {
  readonly commands: Commands;
  private readonly centre: Centre;

  constructor(
    readonly draft: Draft,
    private readonly connection: Connection<View, Order>,
  ) {
    this.commands = new Commands(draft, connection, () => this.draw());
    this.centre = new Centre(draft, this.commands, () => this.draw());
    this.draw();
    this.centre.table.focus();
    setInterval(() => drawClock(draft, connection), clockRedrawMs);
  }

  draw(): void {
    const { draft, connection, commands, centre } = this;
    const { table } = centre;
    const focused = document.activeElement;
    draft.rename(connection.table?.seats ?? []);
    // When someone else takes the rider at any moment, Enter must not land on another.
    table.filter(!draft.room.live);
    const context: PanelContext = { draft, commands, selected: table.selected, select: (rider) => table.select(rider) };
    document.body.classList.toggle("our-turn", draft.isOurTurn);
    drawClock(draft, connection);
    render(find("#turn"), turnHeading(draft, connection));
    render(find("#actions"), moveButtons(draft, connection, commands));
    render(find("#means"), budgetStrip(draft));
    render(find("#missed"), missedPick(draft, commands));
    render(find("#upcoming"), upcomingTurns(draft, connection));
    render(find("#centre"), centre.markup(context));
    render(find("#card"), cardPanel(context));
    render(find("#squad"), squadPanel(context));
    render(find("#budget"), budgetPanel(draft));
    render(find("#queue"), queuePanel(context));
    render(find("#feed"), feedPanel(context));
    // A move that removes or disables its own button hands the keyboard back to the pool.
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) table.focus();
    alertTurn(draft.isOurTurn ? draft.turn?.number : undefined, draft.room.live);
  }
}
