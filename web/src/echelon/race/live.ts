// A stage that is being ridden. The page is its clock: the stage moves only when a page asks for more.

import { checkServer, nextSession } from "../../api/status.ts";
import { Connection } from "../../match/connection.ts";
import type { ByeCode } from "../../match/protocol.ts";
import { pausedBy } from "../../match/referee.ts";
import { confirmDialog, toast } from "../../ui/feedback.ts";
import { has, t } from "../../ui/i18n.ts";
import { recall, remember } from "../../ui/storage.ts";
import { type Broadcast, follow, type Moment, stride, type Task, type View } from "./model.ts";

interface LiveView {
  paused: boolean;
  speed: number;
  stage: View;
}

type Order =
  | { do: "advance"; to: number; decision?: boolean }
  | { do: "pause" | "resume" }
  | { do: "speed"; speed: number }
  | { riders: number[]; task: Task };

interface Listener {
  changed(): void;
  refused(text: string, riders: number[]): void;
  ended(): void;
  closed(code: ByeCode): void;
}

/** Past the last tick of any stage. */
const FINISH = 1_000_000;
/** The longest that a referee holds a match. */
const DAY_MS = 24 * 3600 * 1000;
const STOPS_KEY = "echelon.stopsAtDecisions";

export class Live implements Broadcast {
  moment: Moment | undefined;
  paused = true;
  speed = 1;
  readonly live = this;

  #connection: Connection<LiveView, Order>;
  #stops = recall(STOPS_KEY) !== "no";
  #timer = 0;
  #refereeNotice: HTMLElement | undefined;
  /** When the stage last moved, whoever asked. Friends' clocks therefore do not add up. */
  #movedAt = 0;

  constructor(
    private readonly match: string,
    private readonly listener: Listener,
  ) {
    this.#connection = this.#connect();
    document.addEventListener("visibilitychange", () => this.#wind());
  }

  get stopsAtDecisions(): boolean {
    return this.#stops;
  }

  set stopsAtDecisions(stops: boolean) {
    this.#stops = stops;
    remember(STOPS_KEY, stops ? "yes" : "no");
  }

  get friends(): { name: string; isPresent: boolean }[] {
    const { table, welcome } = this.#connection;
    return (table?.seats ?? [])
      .filter((seat, index) => index !== welcome?.seat && !seat.bot)
      .map(({ name, presence }) => ({ name, isPresent: presence === "present" }));
  }

  setPaused(paused: boolean): void {
    this.#give({ do: paused ? "pause" : "resume" });
  }

  setSpeed(speed: number): void {
    this.#give({ do: "speed", speed });
  }

  toDecision(): void {
    this.#give({ do: "advance", to: FINISH, decision: true });
  }

  async toFinish(): Promise<void> {
    const isShared = this.friends.some(({ isPresent }) => isPresent);
    if (isShared && !(await confirmDialog(t("race.confirmFinish"), t("race.toFinish")))) return;
    this.#give({ do: "advance", to: FINISH });
  }

  order(riders: number[], task: Task): boolean {
    return this.#give({ riders, task });
  }

  /** An order is for the race as the manager sees it, so none is kept through a cut. */
  #give(order: Order): boolean {
    const { state, table } = this.#connection;
    const obstacle = state !== "open" ? t("race.notConnected") : table?.referee && pausedBy(table.referee);
    if (obstacle) toast(obstacle, "bad");
    else this.#connection.order(order);
    return !obstacle;
  }

  #connect(): Connection<LiveView, Order> {
    return new Connection<LiveView, Order>(
      { kind: "match", id: this.match },
      {
        view: ({ view, full }) => {
          if (view.stage.tick !== this.moment?.tick) this.#movedAt = performance.now();
          this.moment = follow(full ? undefined : this.moment, view.stage);
          this.paused = view.paused;
          this.speed = view.speed;
          this.listener.changed();
          this.#wind();
        },
        table: () => {
          this.#followReferee();
          this.listener.changed();
          this.#wind();
        },
        acknowledged: () => this.#wind(),
        refused: (code, order) => {
          if (!order || !("task" in order)) return;
          this.listener.refused(
            has(`error.${code}`) ? t(`error.${code}`) : t("race.refused.unknown", { code }),
            order.riders,
          );
        },
        state: (state) => state === "reconnecting" && void checkServer(),
        end: () => this.listener.ended(),
        bye: (code) => (code === "signedOut" ? void this.#awaitSignIn() : this.listener.closed(code)),
      },
    );
  }

  #followReferee(): void {
    const { referee, status } = this.#connection.table ?? {};
    this.#refereeNotice?.remove();
    this.#refereeNotice = referee && status === "paused" ? toast(pausedBy(referee), "info", DAY_MS) : undefined;
  }

  async #awaitSignIn(): Promise<void> {
    await nextSession();
    this.#connection = this.#connect();
  }

  /** Asks for the next stretch when it is due. A page out of sight asks for none, so the race waits for its manager. */
  #wind(): void {
    clearTimeout(this.#timer);
    const { ticks, ms } = stride(this.speed);
    const { latencyMs } = this.#connection;
    this.#timer = window.setTimeout(
      () => {
        const { state, unacknowledged, table } = this.#connection;
        if (this.paused || table?.referee) return;
        if (!this.moment || document.hidden || state !== "open" || unacknowledged > 0) return;
        this.#connection.order({ do: "advance", to: this.moment.tick + ticks, decision: this.#stops });
      },
      this.#movedAt + ms - Math.min(latencyMs, ms / 2) - performance.now(),
    );
  }
}
