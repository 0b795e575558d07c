import { TICKS_PER_SECOND } from "./view.ts";

/** A view this far from its expected time follows a pause or a fault, and is not jitter. */
const BREAK_MS = 600;
const LEAST_MARGIN_MS = 20;
const MOST_MARGIN_MS = 300;
/** A margin over the worst delay seen lately. */
const HEADROOM = 1.15;
/** Time in which the playhead closes its distance to where it should be. */
const CATCH_UP_MS = 400;

/**
 * The moment of the match that is drawn. It runs just far enough behind the newest view for the
 * next one to arrive in time, and changes its speed instead of jumping.
 */
export class Playhead {
  /** In ticks, with a fraction. */
  tick = 0;
  private ticksPerMs = TICKS_PER_SECOND / 1000;
  private newest = 0;
  /** Ticks between two views. */
  private stride = 1;
  /** When the newest view would have come on a steady network. */
  private dueAt = 0;
  private marginMs = LEAST_MARGIN_MS;
  private advancedAt = 0;

  set speed(speed: number) {
    this.ticksPerMs = (speed * TICKS_PER_SECOND) / 1000;
  }

  jump(tick: number, now: number): void {
    this.tick = this.newest = tick;
    this.dueAt = this.advancedAt = now;
  }

  arrive(tick: number, now: number): void {
    if (tick <= this.newest) return;
    this.stride = tick - this.newest;
    this.newest = tick;
    this.dueAt += this.stride / this.ticksPerMs;
    const lateMs = now - this.dueAt;
    if (Math.abs(lateMs) > BREAK_MS) {
      this.dueAt = now;
      return;
    }
    this.dueAt += lateMs * 0.1;
    this.marginMs = Math.min(MOST_MARGIN_MS, Math.max(LEAST_MARGIN_MS, lateMs * HEADROOM, this.marginMs * 0.995));
  }

  advance(now: number): void {
    const elapsedMs = Math.max(0, now - this.advancedAt);
    this.advancedAt = now;
    const wanted = this.newest - this.stride + (now - this.dueAt - this.marginMs) * this.ticksPerMs;
    const steady = this.tick + elapsedMs * this.ticksPerMs;
    const bent = steady + (wanted - steady) * Math.min(1, elapsedMs / CATCH_UP_MS);
    this.tick = Math.min(this.newest, Math.max(this.tick, bent));
  }
}
