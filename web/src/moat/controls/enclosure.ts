import { Fluid } from "../view.ts";
import type { World } from "../world.ts";
import { addMoves } from "./ordered_work.ts";

/** Ground that runs on for more cells than this, or into the unexplored, counts as open. */
const OPEN_CELLS = 2500;

/** Whether moving cells by some levels each would cut a piece of the known ground off, after the work under way. */
export function shutsGroundIn(
  world: World,
  moves: ReadonlyMap<number, number>,
  underway: ReadonlyMap<number, number> = new Map(),
): boolean {
  const { ground } = world;
  // An older trench or rampart is meant to be cut off, so it does not count.
  const banks = [...moves.keys()]
    .flatMap((index) => ground.neighbours(index))
    .filter((index) => !moves.has(index) && !underway.has(index) && ground.rise(index) === 0);
  const closedBefore = closedRegions(world, banks, underway);
  return closedRegions(world, banks, addMoves(moves, underway)).some((region) => {
    const before = closedBefore.find((earlier) => banks.some((bank) => region.has(bank) && earlier.has(bank)));
    return !before || banks.some((bank) => before.has(bank) && !region.has(bank));
  });
}

/** The regions around some cells that nobody can walk out of, once the ground has moved. */
function closedRegions(world: World, starts: number[], moves: ReadonlyMap<number, number>): Set<number>[] {
  const { ground } = world;
  const maxSlope = world.value("ground.max_slope") || 1;
  const level = (index: number) =>
    ground.decked[index] ? ground.original[index] : ground.altitude[index] + (moves.get(index) ?? 0);
  const isLava = (index: number) => ground.fluid[index] === Fluid.lava && !ground.decked[index];
  const regionOf = new Map<number, number>();
  const closed: Set<number>[] = [];
  for (const start of starts) {
    if (regionOf.has(start) || !ground.explored[start] || isLava(start)) continue;
    const region = [start];
    regionOf.set(start, start);
    let open = false;
    for (let at = 0; at < region.length && !open; at++) {
      for (const next of ground.neighbours(region[at])) {
        if (!ground.explored[next]) open = true;
        else if (isLava(next) || Math.abs(level(next) - level(region[at])) > maxSlope) continue;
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
