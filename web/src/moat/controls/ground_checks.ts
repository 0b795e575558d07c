// What the known ground suggests about building and digging, for previews. The server decides.

import { cellsUnder } from "../render/placement.ts";
import { type Cell, Fluid } from "../view.ts";
import type { World } from "../world.ts";

/** The indexes of the cells under known buildings. */
export function builtCells(world: World, withPlans: boolean): Set<number> {
  const cells = new Set<number>();
  for (const piece of world.pieces.values()) {
    if (piece.isUnit || (piece.state.planned && !withPlans)) continue;
    for (const index of cellsUnder(world, piece)) cells.add(index);
  }
  return cells;
}

/** The cells of a square, row by row. */
export function square([left, top]: Cell, side: number): Cell[] {
  return Array.from({ length: side * side }, (_, at): Cell => [left + (at % side), top + Math.floor(at / side)]);
}

/** For each cell of a footprint, the refusal that it would earn. Under a deck, earthworks are neither steep nor wet. */
export function siteRefusals(
  world: World,
  cells: readonly Cell[],
  built = builtCells(world, true),
  decked = false,
): (string | undefined)[] {
  const { ground } = world;
  const levels = decked ? ground.original : ground.altitude;
  const altitudes = cells.map(([x, y]) => levels[ground.index(x, y)] ?? 0).sort((a, b) => a - b);
  const median = altitudes[altitudes.length >> 1] ?? 0;
  const tooSteep = (altitudes.at(-1) ?? 0) - (altitudes[0] ?? 0) > world.value("economy.footprint_slope");
  return cells.map(([x, y]) => {
    const index = ground.index(x, y);
    if (!ground.contains(x, y)) return "outsideMap";
    if (!ground.explored[index]) return "unexplored";
    const wet = ground.fluid[index] !== Fluid.dry && !(decked && ground.rise(index) < 0);
    if (built.has(index) || ground.isDeposit(index) || wet) return "occupied";
    return tooSteep && levels[index] !== median ? "tooSteep" : undefined;
  });
}
