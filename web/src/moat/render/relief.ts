import type { World } from "../world.ts";
import { LEVEL } from "./dimensions.ts";

/** How far into each of two cells the ramp between them reaches. The rest of a cell is flat. */
export const RAMP = 0.32;

/** The shape of the known ground: flat terraces, joined by ramps where one can walk, else cut by cliffs. */
export class Relief {
  readonly size: number;
  readonly maxSlope: number;

  constructor(readonly world: World) {
    this.size = world.size;
    this.maxSlope = world.value("ground.max_slope") || 1;
  }

  /** A cell's altitude in levels, or -1 if it is unexplored or off the map. A rampart is cut away under a gate. */
  level(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= this.size || y >= this.size) return -1;
    const { ground } = this.world;
    const index = y * this.size + x;
    if (!ground.explored[index]) return -1;
    return ground.decked[index] ? Math.min(ground.altitude[index], ground.original[index]) : ground.altitude[index];
  }

  /** The level that fluid reaches in a cell: one that was dug fills to a level under its brim. */
  surface(x: number, y: number): number {
    return Math.max(this.level(x, y), this.world.ground.original[y * this.size + x] - 1);
  }

  /** Whether two levels are both known and a walkable step apart. */
  joins(a: number, b: number): boolean {
    return a >= 0 && b >= 0 && Math.abs(a - b) <= this.maxSlope;
  }

  /** The level of a cell's surface at the edge, or the corner, that lies in direction (dx, dy). */
  levelToward(x: number, y: number, dx: number, dy: number): number {
    const own = this.level(x, y);
    if (dx === 0 || dy === 0) {
      const other = this.level(x + dx, y + dy);
      return this.joins(own, other) ? (own + other) / 2 : own;
    }
    // The cells around a corner that can be walked between must all agree on its level.
    const beside = this.level(x + dx, y);
    const ahead = this.level(x, y + dy);
    const across = this.level(x + dx, y + dy);
    const viaBeside = this.joins(own, beside) && this.joins(beside, across);
    const viaAhead = this.joins(own, ahead) && this.joins(ahead, across);
    const hasAcross = viaBeside || viaAhead;
    const hasBeside = this.joins(own, beside) || (hasAcross && this.joins(across, beside));
    const hasAhead = this.joins(own, ahead) || (hasAcross && this.joins(across, ahead));
    const sum = own + (hasBeside ? beside : 0) + (hasAhead ? ahead : 0) + (hasAcross ? across : 0);
    return sum / (1 + Number(hasBeside) + Number(hasAhead) + Number(hasAcross));
  }

  /** The height of the surface at a point, or `unknown` where there is no known ground. */
  heightAt(x: number, y: number, unknown: number): number {
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const own = this.level(cellX, cellY);
    if (own < 0) return unknown;
    const dx = x - cellX < 0.5 ? -1 : 1;
    const dy = y - cellY < 0.5 ? -1 : 1;
    const alongX = Math.max(0, (Math.abs(x - cellX - 0.5) - 0.5 + RAMP) / RAMP);
    const alongY = Math.max(0, (Math.abs(y - cellY - 0.5) - 0.5 + RAMP) / RAMP);
    let level = own * (1 - alongX) * (1 - alongY);
    if (alongX > 0) level += this.levelToward(cellX, cellY, dx, 0) * alongX * (1 - alongY);
    if (alongY > 0) level += this.levelToward(cellX, cellY, 0, dy) * (1 - alongX) * alongY;
    if (alongX > 0 && alongY > 0) level += this.levelToward(cellX, cellY, dx, dy) * alongX * alongY;
    return level * LEVEL;
  }

  /** The height of the floor of a building centred on (x, y): that of the highest cell under it, now or as it was made. */
  floorAt(x: number, y: number, footprint: number, unknown: number, asMade = false): number {
    const left = Math.round(x - footprint / 2);
    const top = Math.round(y - footprint / 2);
    let highest = -1;
    for (let row = top; row < top + footprint; row++) {
      for (let column = left; column < left + footprint; column++) {
        const level = this.level(column, row);
        highest = Math.max(
          highest,
          asMade && level >= 0 ? this.world.ground.original[row * this.size + column] : level,
        );
      }
    }
    return highest < 0 ? unknown : highest * LEVEL;
  }

  /** The mean height of the known ground around a point. */
  meanHeight(x: number, y: number, unknown: number): number {
    let sum = 0;
    let count = 0;
    for (let dy = -8; dy <= 8; dy += 2) {
      for (let dx = -8; dx <= 8; dx += 2) {
        const level = this.level(Math.floor(x) + dx, Math.floor(y) + dy);
        if (level < 0) continue;
        sum += level;
        count++;
      }
    }
    return count > 0 ? (sum / count) * LEVEL : unknown;
  }
}
