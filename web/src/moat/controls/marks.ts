import type { Point } from "../render/camera.ts";
import { MARKER_MILLISECONDS, type Overlay, PING_MILLISECONDS, type Tone } from "../render/overlay.ts";
import type { Cell, Handle } from "../view.ts";

type Marker = NonNullable<Overlay["markers"]>[number];
type Ping = NonNullable<Overlay["pings"]>[number];

/** The short-lived marks that answer a click or call for attention. */
export class Marks {
  markers: Marker[] = [];
  pings: Ping[] = [];
  /** Attacks, shown on the minimap alone. */
  alarms: (Point & { at: number })[] = [];
  /** The cells that the tutorial points out. */
  guide: readonly Cell[] = [];
  /** The command whose button the tutorial points out. */
  guideCommand: string | undefined;

  mark({ x, y }: Point, tone: Tone, target?: Handle): void {
    this.markers = [...fresh(this.markers, MARKER_MILLISECONDS), { x, y, tone, target, at: performance.now() }];
  }

  ping({ x, y }: Point, side: number): void {
    this.pings = [...fresh(this.pings, PING_MILLISECONDS), { x, y, side, at: performance.now() }];
  }

  alarm({ x, y }: Point): void {
    this.alarms = [...fresh(this.alarms, PING_MILLISECONDS), { x, y, at: performance.now() }];
  }
}

function fresh<Mark extends { at: number }>(marks: Mark[], milliseconds: number): Mark[] {
  return marks.filter((mark) => mark.at > performance.now() - milliseconds);
}
