// Questions that steps ask about the ground. They search whole maps, which in a lesson are small.

import { builtCells, siteRefusals, square } from "../controls/ground_checks.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { footprintOf } from "../render/placement.ts";
import { type BuildingKind, type Cell, Fluid, SUBCELLS } from "../view.ts";
import type { World } from "../world.ts";
import { apart, middleOf } from "./facts.ts";

export function row(from: number, to: number, y: number): Cell[] {
  return Array.from({ length: to - from + 1 }, (_, at): Cell => [from + at, y]);
}

/** The indexes of the cells that pass a test. */
export function cellsWhere({ size }: World, wanted: (index: number) => boolean): number[] {
  return Array.from({ length: size * size }, (_, index) => index).filter(wanted);
}

/** Some cells, from the nearest to a point to the farthest. */
export function byDistance(world: World, indexes: Iterable<number>, to: Point): Cell[] {
  return [...indexes]
    .map((index) => world.ground.cell(index))
    .sort((a, b) => apart(middleOf(a), to) - apart(middleOf(b), to));
}

export function nearestCover(world: World, cover: number, to: Point): Point | undefined {
  const covered = cellsWhere(world, (index) => world.ground.cover[index] === cover);
  return byDistance(world, covered, to).map(middleOf)[0];
}

/** The index of a unit's cell in the newest view. It is drawn a little in the past, perhaps where a building now stands. */
export function footingOf({ ground }: World, { state }: Piece): number {
  return ground.index(state.x / SUBCELLS, state.y / SUBCELLS);
}

export interface Walker {
  /** Whether the learner's finished gates let it through. */
  passesGates: boolean;
  /** The ground as it would be after some work, if not as it is. */
  altitude?: Uint8Array;
}

/** The cells that can be walked to from some others, by default by the learner's units. */
export function walkable(world: World, from: readonly number[], walker: Walker = { passesGates: true }): Set<number> {
  const { ground } = world;
  const built = builtCells(world, false);
  const altitude = (walker.altitude ?? ground.altitude).slice();
  const gates = [...world.pieces.values()].filter(
    ({ kind, state }) => walker.passesGates && kind === "gate" && !state.site,
  );
  for (const cell of gates.flatMap((gate) => plotAround(world, "gate", gate))) {
    built.delete(ground.index(...cell));
    altitude[ground.index(...cell)] = ground.original[ground.index(...cell)];
  }
  const maxSlope = world.value("ground.max_slope");
  const isOpen = (index: number) => !built.has(index) && ground.fluid[index] !== Fluid.lava;
  const reached = new Set(from.filter(isOpen));
  for (const index of reached) {
    for (const next of world.ground.neighbours(index)) {
      if (isOpen(next) && Math.abs(altitude[next] - altitude[index]) <= maxSlope) reached.add(next);
    }
  }
  return reached;
}

export function plotAround(world: World, kind: BuildingKind, { x, y }: Point): Cell[] {
  const side = footprintOf(world, kind);
  return square([Math.round(x - side / 2), Math.round(y - side / 2)], side);
}

/** The middle of the free plot nearest to a point. It has a cell to spare all round, for a click that is off. */
export function freePlot(world: World, kind: BuildingKind, near: Point): Point | undefined {
  const workers = [...world.pieces.values()].filter(({ side, kind }) => side === world.side && kind === "worker");
  const within = walkable(
    world,
    workers.map((worker) => footingOf(world, worker)),
  );
  const side = footprintOf(world, kind) + 2;
  const built = builtCells(world, true);
  const cornerOf = ([x, y]: Cell): Cell => [x - (side >> 1), y - (side >> 1)];
  const isFree = (cell: Cell) => siteRefusals(world, square(cornerOf(cell), side), built).every((refusal) => !refusal);
  const found = byDistance(world, within, near).find(isFree);
  return found && middleOf(found);
}
