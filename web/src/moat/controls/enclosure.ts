import { type Cell, Fluid } from "../view.ts";
import type { World } from "../world.ts";

/** Ground that runs on for more cells than this, or into the unexplored, counts as open. */
const OPEN_CELLS = 2500;
const STEPS: Cell[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Whether digging would cut a piece of the known ground off from the rest. Each pass lowers its cells by a level. */
export function shutsGroundIn(world: World, passes: readonly Cell[][]): boolean {
  const { ground } = world;
  const depths = new Map<number, number>();
  for (const cell of passes.flat()) depths.set(ground.index(...cell), (depths.get(ground.index(...cell)) ?? 0) + 1);
  // The floor of an older trench is meant to be cut off, so it does not count.
  const banks = [...depths.keys()]
    .flatMap((index) => neighbours(world, index))
    .filter((index) => !depths.has(index) && ground.altitude[index] === ground.original[index]);
  const closedBefore = closedRegions(world, banks, new Map());
  return closedRegions(world, banks, depths).some((region) => {
    const before = closedBefore.find((earlier) => banks.some((bank) => region.has(bank) && earlier.has(bank)));
    return !before || banks.some((bank) => before.has(bank) && !region.has(bank));
  });
}

function neighbours({ ground, size }: World, index: number): number[] {
  const [x, y] = [index % size, Math.floor(index / size)];
  return STEPS.filter(([dx, dy]) => ground.contains(x + dx, y + dy)).map(([dx, dy]) => ground.index(x + dx, y + dy));
}

/** The regions around some cells that nobody can walk out of, once the ground is lowered by `depths`. */
function closedRegions(world: World, starts: number[], depths: Map<number, number>): Set<number>[] {
  const { ground } = world;
  const maxSlope = world.value("ground.max_slope") || 1;
  const level = (index: number) => ground.altitude[index] - (depths.get(index) ?? 0);
  const regionOf = new Map<number, number>();
  const closed: Set<number>[] = [];
  for (const start of starts) {
    if (regionOf.has(start) || !ground.explored[start] || ground.fluid[start] === Fluid.lava) continue;
    const region = [start];
    regionOf.set(start, start);
    let open = false;
    for (let at = 0; at < region.length && !open; at++) {
      for (const next of neighbours(world, region[at])) {
        if (!ground.explored[next]) open = true;
        else if (ground.fluid[next] === Fluid.lava || Math.abs(level(next) - level(region[at])) > maxSlope) continue;
        // A region that can be met again was left unfinished, because it is open.
        else if (regionOf.has(next)) open ||= regionOf.get(next) !== start;
        else {
          regionOf.set(next, start);
          region.push(next);
        }
      }
      open ||= region.length > OPEN_CELLS;
    }
    if (!open) closed.push(new Set(region));
  }
  return closed;
}
