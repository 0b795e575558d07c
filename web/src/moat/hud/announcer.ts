import { t } from "../../ui/i18n.ts";
import { hasAbility, kindName, works } from "../catalogue.ts";
import { centreOf } from "../controls/aim.ts";
import { describeRefusal } from "../controls/orders.ts";
import type { Game } from "../game.ts";
import { harmTo } from "../hazards.ts";
import type { Point } from "../render/camera.ts";
import { raceOf } from "../render/placement.ts";
import { isBuilding, isUnit, type MatchEvent, type Stone, SUBCELLS, type View } from "../view.ts";
import type { GroundEvent } from "../world.ts";

/** A fight raises one alarm of each sort, and another only after this lull or this far away. */
const ALARM_LULL_SECONDS = 12;
const ALARM_CELLS = 24;

/** Decides what deserves the player's attention, and raises it as an alert. */
export class Announcer {
  private fights: (Point & { what: string; at: number })[] = [];
  /** What was already so at the last full view, or has been announced since. */
  private told = new Set<string>();
  /** Changes of the ground outlast their view, and the stone that caused one may be in the view before. */
  private readonly judged = new WeakSet<GroundEvent>();
  private earlierStones: readonly Stone[] = [];

  constructor(private readonly game: Game) {
    this.announceMilestones(true);
    game.on("view", (view) => this.read(view));
  }

  private read(view: View): void {
    if (view.opening) this.told.clear();
    this.announceMilestones(view.opening !== undefined);
    for (const event of view.events ?? []) {
      if (event.type === "flood") this.announceFlood(event);
      else if (this.game.link.commands(event.side)) this.announceEvent(event);
    }
    if (this.game.playing) this.raiseGroundAlarms(view);
    if (view.blows) this.raiseAlarms();
  }

  private announceEvent({ type, id, kind, side, at: cell, code }: MatchEvent): void {
    const { game } = this;
    const at = centreOf(cell);
    const item = kind ? kindName(kind, raceOf(game.world, side)) : "";
    if (type === "failed") {
      game.speaker.play("refuse");
      const wasRaising = game.world.pieces.get(id ?? 0)?.formerTasks?.some((task) => task.do === "raise");
      const key = code === "cannotAfford" && wasRaising ? "moat.alert.noStone" : "moat.alert.failed";
      game.emit("alert", { text: t(key, { reason: describeRefusal(code ?? "") }), tone: "plain", at });
    } else if (type === "died" && kind && isBuilding(kind)) {
      game.emit("alert", { text: t("moat.alert.lost", { item }), tone: "bad", at });
    } else if (type === "made" && kind && isUnit(kind)) {
      game.speaker.play("trained");
    } else if (type === "made" && kind) {
      const feat = isBuilding(kind) ? "built" : "learnt";
      game.speaker.play(feat);
      game.emit("alert", { text: t(`moat.alert.${feat}`, { item }), tone: "good", at });
    }
  }

  private announceFlood({ side, at: cell }: MatchEvent): void {
    const { game } = this;
    const at = centreOf(cell);
    game.marks.alarm(at);
    const tone = game.playing && !game.world.isFriend(side) ? "bad" : "plain";
    game.emit("alert", { text: t("moat.alert.flood", { name: game.sideName(side) }), tone, at, side });
  }

  /** Harm that comes with no blow: stones on a rampart, lava and floods. */
  private raiseGroundAlarms({ health = [] }: View): void {
    const { world, link } = this.game;
    const { ground } = world;
    for (const event of world.groundEvents) {
      if (this.judged.has(event)) continue;
      this.judged.add(event);
      const { index, what } = event;
      const battered = what === "worn" && link.commands(ground.builder(index));
      const place = centreOf(ground.cell(index));
      if (battered && !this.isBombardedByFriend(place)) this.alarm(place, "rampart");
    }
    this.earlierStones = world.stones;
    for (let at = 0; at < health.length; at += 2) {
      const piece = world.pieces.get(health[at]);
      const harm = piece && link.commands(piece.side) && harmTo(world, piece);
      if (harm) this.alarm(piece, harm);
    }
  }

  /** Breaking one's own dam is no cause for alarm. */
  private isBombardedByFriend({ x, y }: Point): boolean {
    const { world } = this.game;
    return [...this.earlierStones, ...world.stones].some(({ by, to }) => {
      const thrower = world.pieces.get(by ?? 0);
      const away = Math.hypot(to[0] / SUBCELLS - x, to[1] / SUBCELLS - y);
      return thrower && world.isFriend(thrower.side) && away <= world.value("catapult.splash") + 1;
    });
  }

  private raiseAlarms(): void {
    const { world, link } = this.game;
    for (const { to, at } of world.blows) {
      if (at !== world.time || !to || !this.game.playing || !world.isFriend(to.side)) continue;
      this.alarm(to, link.commands(to.side) ? (works(to) ? "workers" : to.isUnit ? "army" : "base") : "ally");
    }
  }

  /** `what` names the victim of an attack, or a harm of the ground's. */
  private alarm({ x, y }: Point, what: string): void {
    const { world, camera, marks, speaker } = this.game;
    this.fights = this.fights.filter((fight) => world.time - fight.at < ALARM_LULL_SECONDS);
    const known = this.fights.find(
      (fight) => fight.what === what && Math.hypot(fight.x - x, fight.y - y) < ALARM_CELLS,
    );
    if (known) {
      known.at = world.time;
      return;
    }
    this.fights.push({ x, y, what, at: world.time });
    marks.alarm({ x, y });
    if (document.hidden || what !== "army" || !camera.sees(x, y, camera.elevation, 0)) speaker.play("alarm");
    this.game.emit("alert", { text: t(`moat.alert.attack.${what}`), tone: "bad", at: { x, y } });
  }

  private announceMilestones(silently: boolean): void {
    const { game } = this;
    const { world } = game;
    const announce = (what: string, key: string, side: number, at?: Point) => {
      if (this.told.has(what)) return;
      this.told.add(what);
      if (silently || world.outcome) return;
      game.speaker.play("omen");
      if (at) game.marks.ping(at, side);
      game.emit("alert", { text: t(key, { name: game.sideName(side) }), tone: "plain", at, side });
    };
    for (const { side, out } of world.standings) if (out) announce(`out ${side}`, "moat.alert.out", side);
    for (const { id, kind, side, state, x, y } of world.pieces.values()) {
      if (!hasAbility(kind, "winsByStanding") || state.planned) continue;
      const stage = state.site ? "monumentBegun" : "monumentRaised";
      announce(`${stage} ${id}`, `moat.alert.${stage}`, side, { x, y });
    }
  }
}
