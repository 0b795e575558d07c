import { t } from "../../ui/i18n.ts";
import { kindName } from "../catalogue.ts";
import { centreOf } from "../controls/aim.ts";
import { describeRefusal } from "../controls/orders.ts";
import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { raceOf } from "../render/placement.ts";
import { isBuilding, isUnit, type MatchEvent, type View } from "../view.ts";

/** A fight raises one alarm, and another only after this lull or this far away. */
const ALARM_LULL_SECONDS = 12;
const ALARM_CELLS = 24;

/** Decides what deserves the player's attention, and raises it as an alert. */
export class Announcer {
  private fights: (Point & { at: number })[] = [];
  /** What was already so at the last full view, or has been announced since. */
  private told = new Set<string>();

  constructor(private readonly game: Game) {
    this.announceMilestones(true);
    game.on("view", (view) => this.read(view));
  }

  private read(view: View): void {
    if (view.opening) this.told.clear();
    this.announceMilestones(view.opening !== undefined);
    for (const event of view.events ?? []) if (this.game.link.commands(event.side)) this.announceEvent(event);
    if (view.blows) this.raiseAlarms();
  }

  private announceEvent({ type, kind, side, at: cell, code }: MatchEvent): void {
    const { game } = this;
    const at = centreOf(cell);
    const item = kind ? kindName(kind, raceOf(game.world, side)) : "";
    if (type === "failed") {
      game.speaker.play("refuse");
      game.emit("alert", { text: t("moat.alert.failed", { reason: describeRefusal(code ?? "") }), tone: "plain", at });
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

  private raiseAlarms(): void {
    const { world, link, camera, marks, speaker } = this.game;
    this.fights = this.fights.filter((fight) => world.time - fight.at < ALARM_LULL_SECONDS);
    for (const { to, at } of world.blows) {
      if (at !== world.time || !to || !this.game.playing || !world.isFriend(to.side)) continue;
      const place = { x: to.x, y: to.y };
      const known = this.fights.find((fight) => Math.hypot(fight.x - to.x, fight.y - to.y) < ALARM_CELLS);
      if (known) {
        known.at = at;
        continue;
      }
      this.fights.push({ ...place, at });
      const victim = link.commands(to.side) ? (to.kind === "worker" ? "workers" : to.isUnit ? "army" : "base") : "ally";
      marks.alarm(place);
      if (document.hidden || victim !== "army" || !camera.sees(to.x, to.y, camera.elevation, 0)) speaker.play("alarm");
      this.game.emit("alert", { text: t(`moat.alert.attack.${victim}`), tone: "bad", at: place });
    }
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
      if (kind !== "monument" || state.planned) continue;
      const stage = state.site ? "monumentBegun" : "monumentRaised";
      announce(`${stage} ${id}`, `moat.alert.${stage}`, side, { x, y });
    }
  }
}
