// What onlookers compare: each side's economy, army and production.

import { costOf, productionShare, works } from "../catalogue.ts";
import type { Income } from "../income.ts";
import type { Piece } from "../piece.ts";
import { EVERYONE, type Kind, RESOURCES } from "../view.ts";
import type { World } from "../world.ts";

export interface Work {
  count: number;
  /** Of the one that is nearest to done, and its building. */
  share: number;
  at: Piece;
}

/** A worth is the sum of what things cost. */
export interface Figures {
  workers: number;
  idleWorkers: number;
  gathered: number;
  perMinute: number;
  soldiers: Map<Kind, number>;
  armyWorth: number;
  underway: Map<Kind, Work>;
  underwayWorth: number;
}

/** All that a side is building, training and researching. */
export function worksOf(world: World, side: number): Map<Kind, Work> {
  const underway = new Map<Kind, Work>();
  const note = (kind: Kind, share: number, at: Piece) => {
    const work = underway.get(kind);
    underway.set(kind, { ...(work && work.share >= share ? work : { share, at }), count: (work?.count ?? 0) + 1 });
  };
  for (const piece of world.pieces.values()) {
    if (piece.isUnit || piece.side !== side) continue;
    const { site, progress = 0, queue = [], ready_at: readyAt = 0 } = piece.state;
    if (site) note(piece.kind, progress / 100, piece);
    for (const [place, kind] of queue.entries())
      note(kind, place === 0 ? productionShare(world, kind, readyAt) : 0, piece);
  }
  return underway;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Gives nothing for a side that is behind the fog, since what is seen of it would pass for the whole. */
export function figuresOf(world: World, income: Income, side: number): Figures | undefined {
  if (world.side !== EVERYONE && !world.isFriend(side)) return undefined;
  const { gathered } = world.standings[side];
  const soldiers = new Map<Kind, number>();
  let [workers, idleWorkers] = [0, 0];
  for (const piece of world.pieces.values()) {
    if (!piece.isUnit || piece.side !== side) continue;
    if (works(piece)) {
      workers++;
      if (!piece.state.tasks?.length) idleWorkers++;
    } else {
      soldiers.set(piece.kind, (soldiers.get(piece.kind) ?? 0) + 1);
    }
  }
  const underway = worksOf(world, side);
  const worth = (kind: Kind) => sum(costOf(world, kind).map(([, amount]) => amount));
  return {
    workers,
    idleWorkers,
    gathered: sum(RESOURCES.map((resource) => gathered?.[resource] ?? 0)),
    perMinute: sum(RESOURCES.map((resource) => income.perMinute(side, resource))),
    soldiers,
    armyWorth: sum([...soldiers].map(([kind, count]) => count * worth(kind))),
    underway,
    underwayWorth: sum([...underway].map(([kind, { count }]) => count * worth(kind))),
  };
}
