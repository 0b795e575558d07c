import { hasAbility } from "./catalogue.ts";
import type { Piece } from "./piece.ts";
import { cellsUnder } from "./render/placement.ts";
import { Fluid, Marks, type PieceKind, SUBCELLS } from "./view.ts";
import type { World } from "./world.ts";

/** What the ground is doing to a piece, if that hurts it. */
export function harmTo(world: World, piece: Piece): "burning" | "drowning" | undefined {
  if (piece.state.planned || piece.state.remembered) return undefined;
  if (!piece.isUnit)
    return scorchingCells(world, piece.kind, cellsUnder(world, piece)).length > 0 ? "burning" : undefined;
  const { ground } = world;
  const index = ground.index(piece.state.x / SUBCELLS, piece.state.y / SUBCELLS);
  if (ground.decked[index]) return undefined;
  if (ground.fluid[index] === Fluid.lava) return world.value("fluid.lava_damage") > 0 ? "burning" : undefined;
  return ground.marks[index] & Marks.spilt ? "drowning" : undefined;
}

/** The cells of lava that burn a building on a square plot, whose cells are given row by row. */
export function scorchingCells(world: World, kind: PieceKind, plot: readonly number[]): number[] {
  if (world.value("fluid.lava_building_damage") === 0 || hasAbility(kind, "spans")) return [];
  const { ground } = world;
  const [[left, top], [right, bottom]] = [ground.cell(plot[0]), ground.cell(plot[plot.length - 1])];
  const cells: number[] = [];
  for (let y = top - 1; y <= bottom + 1; y++) {
    for (let x = left - 1; x <= right + 1; x++)
      if (ground.contains(x, y) && ground.fluid[ground.index(x, y)] === Fluid.lava) cells.push(ground.index(x, y));
  }
  return cells;
}
