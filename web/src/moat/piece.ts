import { type Entity, type Handle, isUnit, type PieceKind, SUBCELLS, type Task } from "./view.ts";

/** A hidden tab draws nothing, so nothing consumes the waypoints. */
const MOST_WAYPOINTS = 24;

/** In cells. It is above the step by which a compact view puts a unit that has stopped exactly in its place. */
const JOSTLE = 0.18;

interface Waypoint {
  tick: number;
  x: number;
  y: number;
}

/** Math.hypot is many times slower, and this runs for every unit in every frame. */
function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

/** A unit or a building: its newest state, and where it is drawn. */
export class Piece {
  readonly id: Handle;
  readonly side: number;
  readonly kind: PieceKind;
  readonly isUnit: boolean;
  /** The drawn centre, in cells: (0.5, 0.5) is the middle of cell (0, 0). */
  x: number;
  y: number;
  /** Where it looks, as atan2(dy, dx). It is not smoothed. */
  heading = Math.PI / 4;
  moving = false;
  /** Cells walked so far, for the phase of a gait. */
  walked = 0;
  /** World.time of its last blow given and taken. */
  struckAt = Number.NEGATIVE_INFINITY;
  hurtAt = Number.NEGATIVE_INFINITY;
  /** The tasks that its present ones replaced. */
  formerTasks: Task[] | undefined;
  private waypoints: Waypoint[] = [];

  constructor(public state: Entity) {
    this.id = state.id;
    this.side = state.side;
    this.kind = state.kind;
    this.isUnit = isUnit(state.kind);
    this.x = state.x / SUBCELLS;
    this.y = state.y / SUBCELLS;
  }

  /** Records a walk to (x, y), in subcells, between two ticks. */
  travel(x: number, y: number, fromTick: number, toTick: number): void {
    const { state, waypoints } = this;
    if (x === state.x && y === state.y) return;
    if (waypoints.at(-1)?.tick !== fromTick) {
      waypoints.push({ tick: fromTick, x: state.x / SUBCELLS, y: state.y / SUBCELLS });
    }
    waypoints.push({ tick: toTick, x: x / SUBCELLS, y: y / SUBCELLS });
    if (waypoints.length > MOST_WAYPOINTS) waypoints.splice(0, waypoints.length - MOST_WAYPOINTS);
    state.x = x;
    state.y = y;
  }

  /** Puts the piece where it was at a tick. Ticks must not go back. */
  place(tick: number): void {
    const { waypoints, state } = this;
    while ((waypoints[1]?.tick ?? Number.POSITIVE_INFINITY) < tick) waypoints.shift();
    const from = waypoints[0];
    const to = waypoints[1];
    this.moving = false;
    if (from && to) {
      const share = Math.max(0, (tick - from.tick) / (to.tick - from.tick));
      const x = from.x + (to.x - from.x) * share;
      const y = from.y + (to.y - from.y) * share;
      const step = length(x - this.x, y - this.y);
      // A unit that is only jostled keeps looking at its work.
      this.moving = step > 0 && (state.doing === "walking" || length(to.x - from.x, to.y - from.y) > JOSTLE);
      if (this.moving) {
        this.face(x, y);
        this.walked += step;
      }
      this.x = x;
      this.y = y;
    } else if (from) {
      this.x = from.x;
      this.y = from.y;
    }
    if (!this.moving && state.facing) this.face(state.facing[0] + 0.5, state.facing[1] + 0.5);
  }

  face(x: number, y: number): void {
    if (this.isUnit && (x !== this.x || y !== this.y)) this.heading = Math.atan2(y - this.y, x - this.x);
  }
}
