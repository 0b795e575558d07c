// A pass between two cliffs, which the learner is to close with a moat or a rampart.

import type { Cell } from "../view.ts";
import type { World } from "../world.ts";
import { row, type Walker, walkable } from "./terrain.ts";

export interface Pass {
  /** Its first and last columns, and its rows from the best to work on to the worst. */
  from: number;
  to: number;
  rows: readonly number[];
}

/** Every pass lies between these two cells, which the raiders' bot knows too. */
export const RAIDERS_CAMP: Cell = [20, 12];
export const RAID_TARGET: Cell = [20, 24];
/** So many levels make a cliff. */
export const CLIFF_LEVELS = 2;

const RAIDER: Walker = { passesGates: false };

export function groundOfCamp(world: World, walker = RAIDER): Set<number> {
  return walkable(world, [world.ground.index(...RAIDERS_CAMP)], walker);
}

/** Whether there is no way on foot from the raiders' camp to the row of their target, whatever shape the obstacle has. */
export function isCut(world: World, walker = RAIDER): boolean {
  return [...groundOfCamp(world, walker)].every((index) => index < RAID_TARGET[1] * world.size);
}

/** The cells on which one more stroke would close a pass, with one to spare at each end of a gap. */
export function cellsToWork(world: World, pass: Pass, work: "dig" | "raise"): Cell[] | undefined {
  const { ground } = world;
  const worked = (index: number) =>
    work === "dig"
      ? Math.max(ground.altitude[index] - CLIFF_LEVELS, ground.original[index] - world.value("ground.dig_depth"))
      : Math.min(ground.altitude[index] + CLIFF_LEVELS, ground.original[index] + world.value("ground.raise_height"));
  const closes = (cells: Cell[]) => {
    const altitude = ground.altitude.slice();
    for (const cell of cells) altitude[ground.index(...cell)] = worked(ground.index(...cell));
    return isCut(world, { ...RAIDER, altitude });
  };
  // Crooked strokes may have spoilt some rows.
  const cells = pass.rows.map((y) => row(pass.from, pass.to, y)).find(closes);
  if (!cells) return undefined;
  let [first, end] = [0, cells.length];
  while (first < end && closes(cells.slice(first + 1, end))) first++;
  while (first < end && closes(cells.slice(first, end - 1))) end--;
  return cells.slice(Math.max(0, first - 1), end + 1);
}

/** Whether any of the pass has been dug or raised. */
export function isBegun({ ground }: World, pass: Pass): boolean {
  const indexes = pass.rows.flatMap((y) => row(pass.from, pass.to, y)).map((cell) => ground.index(...cell));
  return indexes.some((index) => ground.altitude[index] !== ground.original[index]);
}
