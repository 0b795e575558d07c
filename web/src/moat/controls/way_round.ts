// How an enemy on foot would still get from one side of a drawn moat or rampart to the other.

import { type Cell, Fluid } from "../view.ts";
import type { World } from "../world.ts";
import { builtCells } from "./ground_checks.ts";

const MOST_SEARCHED_CELLS = 5000;

/** The ends and bends of the shortest way round a chain, over known ground that has moved by some levels. Empty if none. */
export function findWayRound(world: World, chain: readonly Cell[], moves: ReadonlyMap<number, number>): Cell[] {
  const { ground } = world;
  const built = builtCells(world, false);
  const isOpen = (index: number) =>
    ground.explored[index] === 1 && !built.has(index) && ground.fluid[index] !== Fluid.lava;
  const isBank = (cell: Cell) => {
    const index = ground.index(...cell);
    return ground.contains(...cell) && isOpen(index) && !moves.has(index) && ground.rise(index) === 0;
  };
  const crossings = crossingsOf(chain).filter((banks) => banks.every(isBank));
  const middle = crossings[crossings.length >> 1];
  if (!middle) return [];

  const [start, goal] = middle.map((cell) => ground.index(...cell));
  const level = (index: number) => ground.altitude[index] + (moves.get(index) ?? 0);
  const maxSlope = world.value("ground.max_slope") || 1;
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const index of cameFrom.keys()) {
    if (index === goal || cameFrom.size > MOST_SEARCHED_CELLS) break;
    for (const next of ground.neighbours(index))
      if (!cameFrom.has(next) && isOpen(next) && Math.abs(level(next) - level(index)) <= maxSlope)
        cameFrom.set(next, index);
  }
  if (!cameFrom.has(goal)) return [];
  const way: number[] = [];
  for (let index: number | undefined = goal; index !== undefined; index = cameFrom.get(index)) way.push(index);
  return way.filter((index, at) => index - way[at - 1] !== way[at + 1] - index).map((index) => ground.cell(index));
}

/** For each cell between a chain's ends, the cells on its left and on its right. */
function crossingsOf(chain: readonly Cell[]): [Cell, Cell][] {
  return chain.slice(1, -1).map(([x, y], before) => {
    const [dx, dy] = [0, 1].map((axis) => Math.sign(chain[before + 2][axis] - chain[before][axis]));
    return [
      [x + dy, y - dx],
      [x - dy, y + dx],
    ];
  });
}
