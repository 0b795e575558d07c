import { t } from "../ui/i18n.ts";
import { Marks } from "./controls/marks.ts";
import { Orders } from "./controls/orders.ts";
import { Selection } from "./controls/selection.ts";
import type { Tool } from "./controls/tool.ts";
import { Emitter } from "./emitter.ts";
import { Income } from "./income.ts";
import type { Link } from "./link.ts";
import { type Player, playerName } from "./player.ts";
import { Camera, type Point } from "./render/camera.ts";
import { Speaker } from "./sound/speaker.ts";
import type { Order, View } from "./view.ts";
import { World } from "./world.ts";

/** At high speed, views come faster than a panel can be read. */
const REFRESH_GAP_MS = 80;

export interface Alert {
  text: string;
  tone: "good" | "bad" | "plain";
  /** Where it happened, for the camera to jump to. */
  at?: Point | undefined;
  /** The side that speaks. */
  side?: number | undefined;
}

interface GameEvents {
  /** A view was added to the world. */
  view: [view: View];
  /** The world, the selection, the tool or a setting may have changed. */
  refresh: [];
  frame: [now: number];
  /** The map was painted. A slow machine skips frames. */
  painted: [now: number];
  ordered: [order: Order];
  alert: [alert: Alert];
  /** Something that the player asked for cannot be done. */
  refusal: [text: string];
}

/** What the controls, the HUD and the sounds of a match have in common. */
export class Game extends Emitter<GameEvents> {
  readonly world: World;
  readonly camera: Camera;
  readonly selection: Selection;
  readonly orders: Orders;
  readonly marks = new Marks();
  readonly income = new Income();
  readonly speaker = new Speaker();
  /** What the next click on the map will do, if not select. */
  tool: Tool | undefined;
  /** Whether Shift is down, so that the next order waits for those already given. */
  queuing = false;
  private refreshedAt = 0;

  constructor(
    readonly link: Link,
    first: View & Required<Pick<View, "opening">>,
    private readonly players: readonly Player[],
  ) {
    super();
    this.world = new World(first.opening);
    this.world.playhead.speed = link.speed;
    this.world.update(first, performance.now());
    this.camera = new Camera(this.world);
    this.selection = new Selection(this);
    this.orders = new Orders(this);
    link.on("view", (view) => this.receive(view));
  }

  /** Whether the viewer has a side in play. */
  get playing(): boolean {
    return (this.link.seat?.playing ?? false) && !this.world.outcome;
  }

  /** The side whose stock is shown and spent: that of the selection, where it is known. */
  get focusSide(): number {
    const side = this.selection.pieces[0]?.side ?? this.world.side;
    const known = this.link.role === "player" ? this.link.commands(side) : this.world.standings[side]?.stock;
    return known ? side : this.world.side;
  }

  sideName(side: number): string {
    const players: readonly Player[] = this.link.table?.seats ?? this.players;
    const names = players.filter((player) => player.side === side).map(playerName);
    return names.join(", ") || t(`race.${this.world.opening.sides[side]?.race}`);
  }

  use(tool: Tool | undefined): void {
    if (tool !== this.tool) this.tool?.putDown?.();
    this.tool = tool;
    this.emit("refresh");
  }

  lookAt({ x, y }: Point): void {
    this.camera.centreOn(x, y);
  }

  refuse(text: string): void {
    this.speaker.play("refuse");
    this.emit("refusal", text);
  }

  private receive(view: View): void {
    const watched = this.world.side;
    // Read once: a view's blows are told from older ones by having the world's own time.
    const now = performance.now();
    this.world.playhead.speed = this.link.speed;
    this.world.update(view, now);
    // A hidden tab gets no frames, yet its alerts must say where things are.
    if (document.hidden) this.world.advance(now);
    // Handles belong to one team's views, so they mean nothing in another's.
    if (this.world.side !== watched && this.link.role !== "player") this.selection.forget();
    this.selection.prune();
    if (view.opening) this.income.forget();
    this.income.record(
      this.world.tick,
      this.world.standings.map(({ gathered }) => gathered),
    );
    this.emit("view", view);
    if (!view.opening && now - this.refreshedAt < REFRESH_GAP_MS) return;
    this.refreshedAt = now;
    this.emit("refresh");
  }
}
