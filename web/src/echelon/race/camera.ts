// Chooses the group in the side view, and moves it smoothly from one tick to the next.

import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create } from "../../ui/render.ts";
import { type Field, type Group, type Moment, stride } from "./model.ts";
import { bannersOf, bunchesOf, groupsOf, surroundings } from "./picture.ts";
import { SideView } from "./side/side_view.ts";

/** From here on, the head of the race is what matters. */
const FINALE_METRES = 2000;
/** A longer step is a jump in time, and is not animated. */
const LONGEST_GLIDE_TICKS = 8;
/** After this long at rest, riders have reached their places and nothing needs drawing. */
const SETTLED_MS = 2500;

export class Camera {
  readonly canvas = create(h("canvas", { role: "img", "aria-label": t("race.sideView") }));
  /** The group that the reader has asked for, until it is no more, and the rider. */
  chosen: { group?: number; rider?: number } = {};

  readonly #view = new SideView(this.canvas);
  #paint: ((elapsed: number, progress: number) => void) | undefined;
  #moment: Moment | undefined;
  #step = { metres: 0, at: 0, ms: 1 };
  #activeUntil = 0;
  #paintedAt = 0;
  #frame = 0;

  constructor(private readonly field: Field) {
    new ResizeObserver(() => this.#wake()).observe(this.canvas);
  }

  get isCalm(): boolean {
    return this.#view.isCalm;
  }

  /** By default, the group of the team's best placed rider. */
  groupIn(moment: Moment): Group | undefined {
    const groups = groupsOf(moment);
    const { riders, team } = this.field;
    const isFinale = this.#isFinale(moment);
    if (isFinale && this.#moment && !this.#isFinale(this.#moment)) this.chosen = {};
    return (
      groups.find((group) => group.id === this.chosen.group || group.riders.includes(this.chosen.rider ?? -1)) ??
      groups.find((group) => !isFinale && group.riders.some((rider) => riders[rider].team === team)) ??
      groups[0]
    );
  }

  show(moment: Moment, speed: number, isMoving: boolean): void {
    const before = this.#moment ?? moment;
    const group = this.groupIn(moment);
    this.#moment = moment;
    if (moment.tick !== before.tick) {
      const isJump = moment.tick < before.tick || moment.tick - before.tick > LONGEST_GLIDE_TICKS;
      if (isJump) this.#view.cut();
      this.#step = { metres: isJump ? 0 : moment.metres - before.metres, at: performance.now(), ms: stride(speed).ms };
    }
    if (!group) return;
    const fixed = {
      bunches: bunchesOf(this.field, moment),
      banners: bannersOf(this.field),
      focus: groupsOf(moment).findIndex(({ id }) => id === group.id),
      followed: this.chosen.rider,
      speed: group.kmh,
      isMoving,
    };
    this.#paint = (elapsed, progress) => {
      const metres = Math.max(0, group.metres - this.#step.metres * (1 - progress));
      this.#view.draw({ ...fixed, ...surroundings(this.field, metres) }, elapsed);
    };
    this.#wake();
  }

  #isFinale({ metres, result }: Moment): boolean {
    const { route } = this.field;
    return result !== undefined || (route.metres - metres <= FINALE_METRES && route.terrain !== "time_trial");
  }

  #wake(): void {
    this.#activeUntil = performance.now() + SETTLED_MS;
    this.#frame ||= requestAnimationFrame(() => this.#animate());
  }

  #animate(): void {
    const now = performance.now();
    const { isCalm } = this;
    const progress = isCalm ? 1 : Math.min(1, (now - this.#step.at) / this.#step.ms);
    this.#paint?.(Math.min(0.1, (now - this.#paintedAt) / 1000), progress);
    this.#paintedAt = now;
    this.#frame = now < this.#activeUntil && !isCalm ? requestAnimationFrame(() => this.#animate()) : 0;
  }
}
