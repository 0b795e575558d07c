// What the known ground suggests about building and digging, for previews. The server decides.

import { footprintOf } from "../render/placement.ts";
import { type Cell, Fluid, Marks } from "../view.ts";
import type { World } from "../world.ts";

/** The indexes of the cells under known buildings. */
export function builtCells(world: World, withPlans: boolean): Set<number> {
  const cells = new Set<number>();
  for (const piece of world.pieces.values()) {
    if (piece.isUnit || (piece.state.planned && !withPlans)) continue;
    const side = footprintOf(world, piece.kind);
    const corner: Cell = [Math.round(piece.x - side / 2), Math.round(piece.y - side / 2)];
    for (const [x, y] of square(corner, side)) cells.add(world.ground.index(x, y));
  }
  return cells;
}

/** The cells of a square, row by row. */
export function square([left, top]: Cell, side: number): Cell[] {
  return Array.from({ length: side * side }, (_, at): Cell => [left + (at % side), top + Math.floor(at / side)]);
}

/** For each cell of a footprint, the refusal that it would earn. */
export function siteRefusals(world: World, cells: readonly Cell[]): (string | undefined)[] {
  const { ground } = world;
  const built = builtCells(world, true);
  const altitudes = cells.map(([x, y]) => ground.altitude[ground.index(x, y)] ?? 0).sort((a, b) => a - b);
  const median = altitudes[altitudes.length >> 1] ?? 0;
  const tooSteep = (altitudes.at(-1) ?? 0) - (altitudes[0] ?? 0) > world.value("economy.footprint_slope");
  return cells.map(([x, y]) => {
    const index = ground.index(x, y);
    if (!ground.contains(x, y)) return "outsideMap";
    if (!ground.explored[index]) return "unexplored";
    if (built.has(index) || ground.isDeposit(index) || ground.fluid[index] !== Fluid.dry) return "occupied";
    return tooSteep && ground.altitude[index] !== median ? "tooSteep" : undefined;
  });
}

/** How many levels a cell can still be dug or filled. */
export function levelsLeft(world: World, work: "dig" | "fill", [x, y]: Cell, built: Set<number>): number {
  const { ground } = world;
  const index = ground.index(x, y);
  if (built.has(index) || ground.isDeposit(index) || ground.marks[index] & Marks.source) return 0;
  if (!ground.explored[index]) return 0;
  const altitude = ground.altitude[index] ?? 0;
  const depth = ground.original[index] - altitude;
  return work === "fill" ? depth : Math.min(altitude, world.value("ground.dig_depth") - depth);
}
