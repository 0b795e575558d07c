// Makes of a drawn chain the moat or the rampart that was meant: whole, and a cliff all along.

import { type Cell, Fluid } from "../view.ts";
import { chain, isSame, stepsBetween } from "./stroke.ts";
import type { Worksite } from "./worksite.ts";

/** A stroke at least this long that comes back to within so many steps of its start is a ring. */
const SHORTEST_RING = 10;
const CLOSING_STEPS = 4;
/** A detour may add this many cells to those that it avoids. Past that, the player is shown the gap. */
const LONGEST_DETOUR = 16;

/** Closes a stroke that ends near its start, unless it already crosses itself there. */
export function closeRing(cells: readonly Cell[]): Cell[] {
  const end = cells[cells.length - 1];
  const starts = cells.slice(0, Math.max(0, Math.min(CLOSING_STEPS, cells.length - SHORTEST_RING + 1)));
  const [nearest] = starts.sort((a, b) => stepsBetween(a, end) - stepsBetween(b, end));
  const reach = Math.min(CLOSING_STEPS, cells.length / 4);
  return nearest && stepsBetween(nearest, end) <= reach ? [...cells, ...chain(end, nearest).slice(1)] : [...cells];
}

/** Adds a cell to each end of an open chain that stops one short of a cliff, a building or the edge of the map. */
export function joinEnds(site: Worksite, cells: readonly Cell[]): Cell[] {
  if (cells.length < 2 || isSame(cells[0], cells[cells.length - 1])) return [...cells];
  const { ground } = site.world;
  const beyond = ([lastX, lastY]: Cell, [x, y]: Cell): Cell[] => {
    const [gap, stop] = [1, 2].map((steps): Cell => [x + (x - lastX) * steps, y + (y - lastY) * steps]);
    const stops = ([fromX, fromY]: Cell, to: Cell) => {
      if (!ground.contains(...to)) return true;
      const index = ground.index(...to);
      const step = Math.abs(ground.altitude[index] - ground.altitude[ground.index(fromX, fromY)]);
      // A fluid is never joined: the last cell before it may be left on purpose.
      const dry = ground.explored[index] === 1 && ground.fluid[index] === Fluid.dry;
      return dry && (site.built.has(index) || step > site.maxSlope);
    };
    return !stops([x, y], gap) && stops(gap, stop) && ground.fluid[ground.index(...gap)] === Fluid.dry ? [gap] : [];
  };
  return [...beyond(cells[1], cells[0]), ...cells, ...beyond(cells[cells.length - 2], cells[cells.length - 1])];
}

/** Leads a chain round the trees, rocks and buildings that lie across it, where the way round is short. */
export function avoidObstacles(site: Worksite, drawn: readonly Cell[]): Cell[] {
  const { ground } = site.world;
  // A moat or a rampart goes on through its gate.
  const isFree = (cell: Cell) => !site.isBarred(ground.index(...cell)) || ground.decked[ground.index(...cell)] === 1;
  const first = drawn.findIndex(isFree);
  const closed = first > 0 && isSame(drawn[0], drawn[drawn.length - 1]);
  const cells = closed ? [...drawn.slice(first), ...drawn.slice(1, first + 1)] : drawn;
  const led: Cell[] = [];
  let barred: Cell[] = [];
  for (const cell of cells) {
    if (!isFree(cell)) {
      barred.push(cell);
      continue;
    }
    const before = led.at(-1);
    const detour = before && barred.length > 0 ? wayRound(site, before, cell, barred.length) : undefined;
    led.push(...(detour ?? barred), cell);
    barred = [];
  }
  return [...led, ...barred];
}

/** The free cells of a shortest chain between two, without those two. */
function wayRound(site: Worksite, from: Cell, to: Cell, avoided: number): Cell[] | undefined {
  const { ground } = site.world;
  const goal = ground.index(...to);
  const ways = new Map<number, number[]>([[ground.index(...from), []]]);
  for (const [index, way] of ways) {
    if (way.length > avoided + LONGEST_DETOUR) break;
    for (const next of ground.neighbours(index)) {
      if (next === goal) return way.map((step) => ground.cell(step));
      if (!ways.has(next) && !site.isBarred(next) && ground.fluid[next] === Fluid.dry) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}

/** The levels that bring each cell to a depth or a height, and farther where a bank would still give a step onto it. */
export function cliffLevels(site: Worksite, indexes: readonly number[], depth: number): Map<number, number> {
  const { ground } = site.world;
  const own = new Set(indexes);
  const levelsOf = (index: number) => {
    const most = site.levelsLeft(index);
    const least = Math.max(0, Math.min(most, depth - ground.rise(index) * site.upward));
    // Earlier work of the same kind is part of the barrier, or a ramp that was made on purpose.
    const banks = ground
      .neighbours(index)
      .filter((next) => !own.has(next) && ground.explored[next] && ground.rise(next) * site.upward <= 0);
    for (let levels = least; levels <= most; levels++) {
      const altitude = ground.altitude[index] + levels * site.upward;
      if (banks.every((bank) => Math.abs(ground.altitude[bank] - altitude) > site.maxSlope)) return levels;
    }
    return least;
  };
  return new Map(indexes.map((index) => [index, levelsOf(index)]));
}

/** The cells by which a unit could step onto a chain from one side, and off it on the other, after the work. */
export function findGaps(site: Worksite, cells: readonly Cell[], levels: ReadonlyMap<number, number>): Cell[] {
  const { ground } = site.world;
  const altitude = (index: number) => ground.altitude[index] + (levels.get(index) ?? 0) * site.upward;
  const isWalkable = (index: number) => !site.built.has(index) && ground.fluid[index] !== Fluid.lava;
  const steps = (index: number) =>
    ground
      .neighbours(index)
      .filter((next) => isWalkable(index) && isWalkable(next))
      .filter(
        (next) =>
          !ground.explored[next] ||
          !ground.explored[index] ||
          Math.abs(altitude(next) - altitude(index)) <= site.maxSlope,
      );

  /** For each cell, the sides that it can be entered from: 1 is the left, and -1 the right. */
  const entries = new Map<number, Set<number>>();
  const closed = cells.length > 2 && isSame(cells[0], cells[cells.length - 1]);
  cells.forEach(([x, y], at) => {
    const [fromX, fromY] = cells[at - 1] ?? cells[closed ? cells.length - 2 : at];
    const [toX, toY] = cells[at + 1] ?? cells[closed ? 1 : at];
    const index = ground.index(x, y);
    for (const next of steps(index).filter((next) => !levels.has(next))) {
      const [nextX, nextY] = ground.cell(next);
      const side = Math.sign((toX - fromX) * (nextY - y) - (toY - fromY) * (nextX - x));
      if (side !== 0) entries.set(index, (entries.get(index) ?? new Set()).add(side));
    }
  });

  const gaps: Cell[] = [];
  const met = new Set<number>();
  for (const start of entries.keys()) {
    if (met.has(start)) continue;
    const stretch = new Set([start]);
    for (const index of stretch) for (const next of steps(index)) if (levels.has(next)) stretch.add(next);
    for (const index of stretch) met.add(index);
    const doors = [...stretch].filter((index) => entries.has(index));
    const sides = new Set(doors.flatMap((index) => [...(entries.get(index) ?? [])]));
    if (sides.size > 1) gaps.push(...doors.map((index) => ground.cell(index)));
  }
  return gaps;
}
