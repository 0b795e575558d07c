// The earthworks that workers have been given, and have yet to do.

import type { Earthwork } from "../render/overlay.ts";
import type { EarthworkVerb, Handle } from "../view.ts";
import type { World } from "../world.ts";

const VERBS: EarthworkVerb[] = ["dig", "fill", "raise"];

/** The levels left on each cell, by index. A crew shares its orders, so the worker with the most counts for all. */
function levelsLeft(world: World, verb: EarthworkVerb, without: ReadonlySet<Handle>): Map<number, number> {
  const levels = new Map<number, number>();
  for (const { id, state } of world.pieces.values()) {
    if (without.has(id) || !state.tasks?.some((task) => task.do === verb)) continue;
    const own = new Map<number, number>();
    for (const cell of state.tasks.flatMap((task) => (task.do === verb ? (task.cells ?? []) : []))) {
      const index = world.ground.index(...cell);
      own.set(index, (own.get(index) ?? 0) + 1);
    }
    for (const [index, count] of own) levels.set(index, Math.max(count, levels.get(index) ?? 0));
  }
  return levels;
}

export function orderedEarthworks(world: World): Earthwork[] {
  return VERBS.map((verb) => {
    const levels = levelsLeft(world, verb, new Set());
    const cells = [...levels.keys()].map((index) => world.ground.cell(index));
    return { do: verb, cells, levels: [...levels.values()], ordered: true };
  }).filter(({ cells }) => cells.length > 0);
}

/** The levels by which cells will move, under 0 for a dig, less the work of some workers. */
export function orderedMoves(world: World, without: ReadonlySet<Handle>): Map<number, number> {
  const moves = new Map<number, number>();
  for (const verb of VERBS) {
    for (const [index, levels] of levelsLeft(world, verb, without))
      moves.set(index, (moves.get(index) ?? 0) + (verb === "dig" ? -levels : levels));
  }
  return moves;
}

export function addMoves(some: ReadonlyMap<number, number>, more: ReadonlyMap<number, number>): Map<number, number> {
  const sum = new Map(some);
  for (const [index, levels] of more) sum.set(index, levels + (sum.get(index) ?? 0));
  return sum;
}
