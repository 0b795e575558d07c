import { cellsUnder, footprintOf } from "../render/placement.ts";
import { type EarthworkVerb, Fluid, Marks } from "../view.ts";
import type { World } from "../world.ts";
import { builtCells, square } from "./ground_checks.ts";

/** No ground is raised above this altitude. */
const HIGHEST = 60;

/** What the known ground allows one kind of earthwork, and what it asks. Cells go by index. The server decides. */
export class Worksite {
  /** 1 for work that lifts the ground, and -1 for digging. */
  readonly upward: number;
  readonly maxSlope: number;
  readonly built: Set<number>;
  /** Where no rampart may stand. */
  private readonly nearEnemy = new Set<number>();

  constructor(
    readonly world: World,
    readonly verb: EarthworkVerb,
  ) {
    this.upward = verb === "dig" ? -1 : 1;
    this.maxSlope = world.value("ground.max_slope") || 1;
    this.built = builtCells(world, false);
    const margin = world.value("ground.enemy_margin");
    for (const piece of verb === "raise" ? world.pieces.values() : []) {
      if (piece.isUnit || world.isFriend(piece.side)) continue;
      const [left, top] = world.ground.cell(cellsUnder(world, piece)[0]);
      for (const cell of square([left - margin, top - margin], footprintOf(world, piece.kind) + 2 * margin))
        if (world.ground.contains(...cell)) this.nearEnemy.add(world.ground.index(...cell));
    }
  }

  /** Whether something keeps this work off a cell, whatever its height. */
  isBarred(index: number): boolean {
    const { ground } = this.world;
    const taken = this.built.has(index) || ground.isDeposit(index) || (ground.marks[index] & Marks.source) !== 0;
    return taken || !ground.explored[index] || (this.nearEnemy.has(index) && ground.rise(index) >= 0);
  }

  levelsLeft(index: number): number {
    const { world, verb } = this;
    const [altitude, rise] = [world.ground.altitude[index], world.ground.rise(index)];
    if (this.isBarred(index)) return 0;
    if (verb === "dig") return Math.min(altitude, world.value("ground.dig_depth") + rise);
    if (verb === "fill" || this.nearEnemy.has(index)) return Math.max(0, -rise);
    return Math.min(HIGHEST - altitude, world.value("ground.raise_height") - rise);
  }

  stone(index: number, levels: number): number {
    const paid = Math.min(levels, levels + this.world.ground.rise(index));
    return this.verb === "raise" ? Math.max(0, paid) * this.world.value("ground.raise_stone") : 0;
  }

  /** For one worker with no research. A wet cell floods again after each level, until it is full. */
  seconds(index: number, levels: number): number {
    const { world } = this;
    const wet = this.upward > 0 && world.ground.fluid[index] !== Fluid.dry;
    const wetLevels = wet ? Math.min(levels, Math.max(1, -world.ground.rise(index))) : 0;
    const dryFactor = this.touchesEnemyRampart(index) ? world.value("ground.rampart_work") : 1;
    const wetFactor = Math.max(dryFactor, world.value("ground.wet_work"));
    return world.value("ground.dig_time") * (wetLevels * wetFactor + (levels - wetLevels) * dryFactor);
  }

  private touchesEnemyRampart(index: number): boolean {
    const { ground } = this.world;
    const [x, y] = ground.cell(index);
    return square([x - 1, y - 1], 3)
      .filter((cell) => ground.contains(...cell))
      .some((cell) => isEnemyRampart(this.world, ground.index(...cell)));
  }
}

export function isEnemyRampart(world: World, index: number): boolean {
  return world.ground.rise(index) > 0 && !world.isFriend(world.ground.builder(index));
}
