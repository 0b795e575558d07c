import { type Resource, type Stock, TICKS_PER_SECOND } from "./view.ts";

const MINUTE_TICKS = 60 * TICKS_PER_SECOND;
const SAMPLE_TICKS = 5 * TICKS_PER_SECOND;
/** The shortest time to average over, so that one load does not show as a high rate. */
const SHORTEST_SPAN_TICKS = 20 * TICKS_PER_SECOND;

/** What each side earned over the last minute, sampled at the pace of payouts so that it reads steadily. */
export class Income {
  private samples: { tick: number; gathered: (Stock | undefined)[] }[] = [];

  record(tick: number, gathered: (Stock | undefined)[]): void {
    const last = this.samples.at(-1);
    if (last && tick < last.tick + SAMPLE_TICKS) return;
    this.samples = [...this.samples.filter((sample) => sample.tick >= tick - MINUTE_TICKS), { tick, gathered }];
  }

  forget(): void {
    this.samples = [];
  }

  /** False for a while after a jump in time, when rates are still too low. */
  get isKnown(): boolean {
    return (this.samples.at(-1)?.tick ?? 0) - (this.samples[0]?.tick ?? 0) >= SHORTEST_SPAN_TICKS;
  }

  perMinute(side: number, resource: Resource): number {
    const [first, last] = [this.samples[0], this.samples.at(-1)];
    if (!first || !last) return 0;
    const earned = (last.gathered[side]?.[resource] ?? 0) - (first.gathered[side]?.[resource] ?? 0);
    return Math.round((earned * MINUTE_TICKS) / Math.max(SHORTEST_SPAN_TICKS, last.tick - first.tick));
  }
}
