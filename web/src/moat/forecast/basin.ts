// The forecasts in this folder follow rts/internal/fluid, on the ground that the player knows. They are advice: the
// server decides. e2e/moat_earthworks.spec.ts compares them with the engine.

import { isGate } from "../gates.ts";
import { Ground } from "../ground.ts";
import { cellsUnder } from "../render/placement.ts";
import { Cover, Fluid, Marks } from "../view.ts";
import type { World } from "../world.ts";

/** A copy of the known ground, to try works on. Floods pass, so it has none. */
export class Basin {
  readonly ground: Ground;
  /** The cells that a building keeps fluid out of. */
  private readonly sealed = new Set<number>();

  constructor(readonly world: World) {
    const ground = new Ground(world.size);
    this.ground = ground;
    for (const layer of ["altitude", "original", "cover", "fluid", "marks", "explored"] as const)
      ground[layer].set(world.ground[layer]);
    for (let index = 0; index < ground.marks.length; index++)
      if (ground.marks[index] & Marks.spilt && !this.isChannel(index)) ground.fluid[index] = Fluid.dry;
    for (const piece of world.pieces.values()) {
      if (piece.isUnit || piece.state.planned) continue;
      for (const index of cellsUnder(world, piece))
        if (!isGate(piece) || ground.rise(index) >= 0) this.sealed.add(index);
    }
  }

  /** The level that fed fluid reaches in a cell: one that was dug fills to a level under its brim. */
  surface(index: number): number {
    return Math.max(this.ground.altitude[index], this.ground.original[index] - 1);
  }

  /** Whether fluid runs along a cell on the level: it is dug, or a river's bed. */
  isChannel(index: number): boolean {
    const rise = this.ground.rise(index);
    return rise < 0 || (rise === 0 && (this.ground.marks[index] & Marks.bed) !== 0);
  }

  isSource(index: number): boolean {
    return (this.ground.marks[index] & Marks.source) !== 0;
  }

  /** Whether nothing on a cell keeps a fluid out. */
  isBare(index: number): boolean {
    return this.ground.explored[index] === 1 && this.ground.cover[index] === Cover.soil && !this.sealed.has(index);
  }

  isWettable(index: number): boolean {
    return this.ground.fluid[index] === Fluid.dry && this.isBare(index);
  }

  /** The cells of the same fluid that are joined to a wet one, but not through `except`. */
  body(start: number, except = -1): Set<number> {
    const { fluid } = this.ground;
    const cells = new Set([start]);
    for (const index of cells)
      for (const next of this.ground.neighbours(index))
        if (fluid[next] === fluid[start] && next !== except) cells.add(next);
    return cells;
  }

  /** A river whose source is unexplored is taken to have one where it is highest at the edge of the known. */
  assumeSources(near: Iterable<number>): void {
    const { ground } = this;
    const met = new Set<number>();
    for (const start of [...near].flatMap((index) => [index, ...ground.neighbours(index)])) {
      if (ground.fluid[start] === Fluid.dry || met.has(start)) continue;
      const body = [...this.body(start)];
      for (const index of body) met.add(index);
      if (body.some((index) => this.isSource(index))) continue;
      const inlets = body.filter(
        (index) => ground.marks[index] & Marks.bed && ground.neighbours(index).some((next) => !ground.explored[next]),
      );
      const highest = Math.max(...inlets.map((index) => this.surface(index)));
      for (const index of inlets) if (this.surface(index) === highest) ground.marks[index] |= Marks.source;
    }
  }
}
