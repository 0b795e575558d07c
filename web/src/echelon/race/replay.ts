// A stage that has been ridden, played from its frames. The tab keeps its place through a reload.

import { recall, remember } from "../../ui/storage.ts";
import { type Broadcast, follow, type Moment, stride, type View } from "./model.ts";

export class Replay implements Broadcast {
  paused = true;
  speed = 1;

  readonly #moments: Moment[] = [];
  readonly #key = `echelon.replay.${location.pathname}`;
  #at = 0;
  #timer = 0;

  constructor(
    frames: View[],
    private readonly changed: () => void,
  ) {
    for (const frame of frames) this.#moments.push(follow(this.#moments.at(-1), frame));
    const kept = Number(recall(this.#key, "sessionStorage"));
    if (kept > 0 && kept < this.#last) this.#at = kept;
  }

  get moment(): Moment {
    return this.#moments[this.#at];
  }

  get #last(): number {
    return this.#moments.length - 1;
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.#show(!paused && this.#at === this.#last ? 0 : this.#at);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.#show(this.#at);
  }

  toDecision(): void {
    const { events } = this.moment;
    const next = this.#moments.findIndex((later, at) => at > this.#at && later.events.length > events.length);
    this.#show(next < 0 ? this.#last : next);
  }

  toFinish(): void {
    this.#show(this.#last);
  }

  seek(tick: number): void {
    this.#show(
      Math.max(
        0,
        this.#moments.findLastIndex((moment) => moment.tick <= tick),
      ),
    );
  }

  #show(at: number): void {
    this.#at = Math.min(at, this.#last);
    this.paused ||= this.#at === this.#last;
    remember(this.#key, `${this.#at}`, "sessionStorage");
    clearTimeout(this.#timer);
    const { ticks, ms } = stride(this.speed);
    if (!this.paused) this.#timer = window.setTimeout(() => this.#show(this.#at + ticks), ms);
    this.changed();
  }
}
