// Questions that steps ask about the learner's side.

import { costOf } from "../catalogue.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { type Cell, type PieceKind, RESOURCES, type Resource, type Task, UNIT_KINDS, type Verb } from "../view.ts";
import type { Situation } from "./step.ts";

export const SOLDIERS = UNIT_KINDS.filter((kind) => kind !== "worker");

export function middleOf([x, y]: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

export function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function own({ world }: Situation, ...kinds: PieceKind[]): Piece[] {
  return [...world.pieces.values()].filter(({ side, kind }) => side === world.side && kinds.includes(kind));
}

/** The enemies in sight, and their buildings as last seen. */
export function enemies({ world }: Situation): Piece[] {
  return [...world.pieces.values()].filter(({ side }) => !world.isFriend(side));
}

export function stands(now: Situation, kind: PieceKind): boolean {
  return own(now, kind).some(({ state }) => !state.site);
}

/** The current and queued tasks of some pieces that have one of these verbs. */
export function tasksOf(pieces: readonly Piece[], ...verbs: Verb[]): Task[] {
  return pieces.flatMap(({ state }) => state.tasks ?? []).filter((task) => verbs.includes(task.do));
}

export function isFighting(pieces: readonly Piece[]): boolean {
  return pieces.some(({ state }) => state.doing === "fighting") || tasksOf(pieces, "attack", "attack_move").length > 0;
}

export function harvests(now: Situation, cover: number): boolean {
  const { ground } = now.world;
  return tasksOf(own(now, "worker"), "harvest").some(({ to }) => ground.cover[ground.index(...to)] === cover);
}

export function gathered({ world }: Situation, resource: Resource): number {
  return world.standings[world.side]?.gathered?.[resource] ?? 0;
}

/** How many units of these kinds the learner has, with those in training. */
export function trained(now: Situation, ...kinds: PieceKind[]): number {
  const queued = own(now, "town_hall", "barracks").flatMap(({ state }) => state.queue ?? []);
  return own(now, ...kinds).length + queued.filter((kind) => kinds.some((wanted) => wanted === kind)).length;
}

/** Whether the learner has destroyed the worth of so many of a kind. The score tells it, whatever the fog hides. */
export function hasDestroyed(now: Situation, count: number, kind: PieceKind): boolean {
  const { world } = now;
  const income = RESOURCES.reduce((sum, resource) => sum + gathered(now, resource), 0);
  const worth = costOf(world, kind).reduce((sum, [, amount]) => sum + amount, 0);
  return (world.standings[world.side]?.score ?? 0) - income >= count * worth;
}
