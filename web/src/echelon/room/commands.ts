// What the player can ask for. The server decides, and its refusals are shown as they come.

import type { Connection } from "../../match/connection.ts";
import { confirmDialog, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Rider } from "../shared/model.ts";
import type { Draft, Order, View } from "./draft.ts";
import { ruinBy, ruinByQueue } from "./ruin.ts";

const mostQueued = 100;
const mostCompared = 4;

/** Ignores the second half of a double click, which at the turn of the snake would be a second pick. */
export function singleClick(action: () => unknown): (event: MouseEvent) => unknown {
  return (event) => event.detail < 2 && action();
}

export class Commands {
  compared: Rider[] = [];
  /** The number of the last pick that we asked the staff to make. */
  leftToStaff: number | undefined;

  /** One move at a time, so that an impatient key is not refused as a late pick. */
  private moving = false;

  constructor(
    private readonly draft: Draft,
    private readonly connection: Connection<View, Order>,
    private readonly redraw: () => void,
  ) {}

  /** False once the server has said farewell, after which no order can reach it. */
  get isSeated(): boolean {
    return this.connection.state !== "closed";
  }

  private get number(): number {
    return this.draft.picks.length + 1;
  }

  pick(rider: Rider): Promise<void> {
    return this.spendPick({ do: "pick", number: this.number, rider: rider.index }, ruinBy(this.draft, rider));
  }

  staffPick(): Promise<void> {
    return this.spendPick({ do: "staff_pick", number: this.number }, ruinByQueue(this.draft));
  }

  hurry(): void {
    this.move({ do: "hurry", number: this.number });
  }

  next(): void {
    this.move({ do: "next" });
  }

  /** Goes to our turn, or to the end once we have none left. */
  advance(): void {
    this.move({ do: this.draft.own.places > 0 ? "advance" : "finish" });
  }

  async staffFinish(): Promise<void> {
    const question = `${t("echelon.staffFinish.ask", { count: this.draft.own.places })} ${ruinByQueue(this.draft) ?? ""}`;
    if (await confirmDialog(question, t("echelon.staffFinish"))) this.connection.order({ do: "staff_finish" });
  }

  togglePause(): void {
    const sent = this.connection.request({ type: this.connection.table?.status === "paused" ? "resume" : "pause" });
    if (!sent) toast(t("error.unreachable"), "bad");
  }

  toggleQueued(rider: Rider): void {
    const { queue } = this.draft;
    if (queue.includes(rider)) this.setQueue(queue.filter((other) => other !== rider));
    else if (queue.length >= mostQueued) toast(t("echelon.queue.full", { count: mostQueued }), "bad");
    else this.setQueue([...queue, rider]);
  }

  raiseInQueue(rider: Rider): void {
    const { queue } = this.draft;
    const place = queue.indexOf(rider);
    queue.splice(Math.max(place - 1, 0), 0, ...queue.splice(place, 1));
    this.setQueue(queue);
  }

  toggleCompared(rider: Rider): void {
    const others = this.compared.filter((other) => other !== rider);
    this.compared = others.length < this.compared.length ? others : [...others, rider].slice(-mostCompared);
    this.redraw();
  }

  /** Notes that picks have been made, which ends the move that asked for them. */
  moved(): void {
    this.moving = false;
  }

  /** Notes that the server has dealt with an order, one way or the other. */
  settled(order: Order | undefined): void {
    if (order?.do !== "queue") this.moving = false;
    else if (order.riders === this.draft.sentQueue) this.draft.sentQueue = undefined;
  }

  private setQueue(queue: Rider[]): void {
    if (!this.isSeated) return;
    this.draft.sentQueue = queue.map((rider) => rider.index);
    this.connection.order({ do: "queue", riders: this.draft.sentQueue });
    this.redraw();
  }

  /** The order names its pick already, so one that is confirmed too late is refused, and never lands on the next turn. */
  private async spendPick(order: Order, ruin: string | undefined): Promise<void> {
    const confirmed = !ruin || !this.draft.isOurTurn || (await confirmDialog(ruin, t("echelon.ruin.confirm")));
    if (confirmed) this.move(order);
  }

  private move(order: Order): void {
    if (this.moving) return;
    this.moving = true;
    if (order.do === "staff_pick") this.leftToStaff = order.number;
    this.connection.order(order);
  }
}
