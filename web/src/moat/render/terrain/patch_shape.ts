import type { Ground } from "../../ground.ts";
import { Cover, Fluid } from "../../view.ts";
import { ease, scatter, smoothNoise } from "../noise.ts";
import { biomeColours, type Colour, mix, shade, soilColour } from "../palette.ts";
import type { Relief } from "../relief.ts";

/** The side of a patch of ground, in cells. */
export const PATCH = 12;
const CORNERS = PATCH + 1;
const CELLS = PATCH + 2;

/** How far a fluid stands above its bed, in levels. */
export const FLUID_DEPTH = 0.38;
/** How far a corner of a terrace is cut back, so that a staircase of cells reads as a curve. */
const ROUNDING = 0.24;

/** By distance in cells. At the cliff itself the corner belongs to the high ground too, which must stay bright. */
const GLOOM = [0, 1, 0.75];
const UNBLENDED = -1;

/** What the meshes of one patch share: where its corners are, their colours, and the level of its fluids. */
export class PatchShape {
  readonly ground: Ground;
  left = 0;
  top = 0;
  private readonly soils = new Int32Array(CELLS * CELLS);
  private readonly shiftsX = new Float32Array(CORNERS * CORNERS);
  private readonly shiftsY = new Float32Array(CORNERS * CORNERS);
  private readonly colours = new Int32Array(CORNERS * CORNERS);
  private readonly heats = new Float32Array(CORNERS * CORNERS);

  constructor(readonly relief: Relief) {
    this.ground = relief.world.ground;
  }

  moveTo(left: number, top: number): void {
    this.left = left;
    this.top = top;
    for (let at = 0; at < CELLS * CELLS; at++) {
      const x = left - 1 + (at % CELLS);
      const y = top - 1 + Math.floor(at / CELLS);
      const blended = this.relief.level(x, y) >= 0 && !this.isWorked(x, y);
      this.soils[at] = blended ? this.soil(x, y) : UNBLENDED;
    }
    for (let row = 0; row < CORNERS; row++) {
      for (let column = 0; column < CORNERS; column++) {
        this.placeCorner(row * CORNERS + column, left + column, top + row);
        this.colourCorner(column, row);
      }
    }
  }

  /** Whether a known cell was dug, raised or burnt, and so has sharp edges and a colour of its own. */
  isWorked(x: number, y: number): boolean {
    const index = this.ground.index(x, y);
    return this.ground.rise(index) !== 0 || this.ground.cover[index] >= Cover.obsidian;
  }

  fluid(x: number, y: number): number {
    return this.ground.contains(x, y) ? this.ground.fluid[this.ground.index(x, y)] : Fluid.dry;
  }

  /** Where the point (u, v) of a cell is drawn, each from 0 to 1. */
  x(x: number, y: number, u: number, v: number): number {
    return x + u + this.blend(this.shiftsX, x, y, u, v);
  }

  z(x: number, y: number, u: number, v: number): number {
    return y + v + this.blend(this.shiftsY, x, y, u, v);
  }

  heat(x: number, y: number, u: number, v: number): number {
    return this.blend(this.heats, x, y, u, v);
  }

  colour(x: number, y: number, u: number, v: number): Colour {
    const at = (y - this.top) * CORNERS + x - this.left;
    const upper = mix(this.colours[at], this.colours[at + 1], u);
    return mix(upper, mix(this.colours[at + CORNERS], this.colours[at + CORNERS + 1], u), v);
  }

  /** The level of the ground toward an edge or a corner, raised where a bank has to hold a fluid in. */
  level(x: number, y: number, dx: number, dy: number): number {
    const level = this.relief.levelToward(x, y, dx, dy);
    if (dx === 0 || dy === 0) return level;
    let surface = -1;
    let bank = Number.POSITIVE_INFINITY;
    for (let cell = 0; cell < 4; cell++) {
      const cellX = x + (cell & 1) * dx;
      const cellY = y + (cell >> 1) * dy;
      if (this.fluid(cellX, cellY) !== Fluid.dry) surface = Math.max(surface, this.relief.surface(cellX, cellY));
      else bank = Math.min(bank, this.relief.level(cellX, cellY));
    }
    const brim = Math.min(bank, surface + FLUID_DEPTH + 0.06);
    return surface >= 0 && brim > level && brim - level < 0.4 ? brim : level;
  }

  private soil(x: number, y: number): Colour {
    const index = this.ground.index(x, y);
    const drift = ease((smoothNoise(x / 6 + 50, y / 6) + scatter(x, y, 8) * 0.25 - 0.62) * 4);
    return mix(soilColour(this.ground, index), biomeColours(this.ground.biome[index]).drift, drift * 0.27);
  }

  private blend(values: Float32Array, x: number, y: number, u: number, v: number): number {
    const at = (y - this.top) * CORNERS + x - this.left;
    const upper = values[at] * (1 - u) + values[at + 1] * u;
    return upper * (1 - v) + (values[at + CORNERS] * (1 - u) + values[at + CORNERS + 1] * u) * v;
  }

  private placeCorner(at: number, x: number, y: number): void {
    this.shiftsX[at] = 0;
    this.shiftsY[at] = 0;
    let pullX = 0;
    let pullY = 0;
    for (let cell = 0; cell < 4; cell++) {
      const dx = cell & 1 ? 1 : -1;
      const dy = cell & 2 ? 1 : -1;
      const cellX = x + (dx - 1) / 2;
      const cellY = y + (dy - 1) / 2;
      if (this.relief.level(cellX, cellY) < 0 || this.isWorked(cellX, cellY)) return;
      const own = this.terrace(cellX, cellY);
      // A cell that is like neither of its two neighbours at this corner juts out.
      if (own === this.terrace(cellX - dx, cellY) || own === this.terrace(cellX, cellY - dy)) continue;
      pullX += dx;
      pullY += dy;
    }
    this.shiftsX[at] = Math.sign(pullX) * ROUNDING + (scatter(x, y, 1) - 0.5) * 0.08;
    this.shiftsY[at] = Math.sign(pullY) * ROUNDING + (scatter(x, y, 2) - 0.5) * 0.08;
  }

  private terrace(x: number, y: number): number {
    return this.relief.level(x, y) * 4 + this.fluid(x, y);
  }

  /**
   * How deep a corner lies in the shade of a cliff to its south or west. The shade reaches past what the cliff hides,
   * and so shows the drop. It goes by the ground as it was made, so that a dig changes nothing far off.
   */
  private gloom(x: number, y: number): number {
    let gloom = 0;
    for (let lane = 0; lane < 2; lane++) {
      let darkest = 0;
      for (let away = 0; away < GLOOM.length; away++) {
        const south = this.towers(x - lane, y + away, x - lane, y + away - 1);
        const west = this.towers(x - away - 1, y - lane, x - away, y - lane);
        darkest = Math.max(darkest, south ? GLOOM[away] : 0, west ? GLOOM[away] ** 2 : 0);
      }
      gloom += darkest / 2;
    }
    return gloom;
  }

  private towers(x: number, y: number, overX: number, overY: number): boolean {
    const { ground, relief } = this;
    if (relief.level(x, y) < 0 || relief.level(overX, overY) < 0) return false;
    return ground.original[ground.index(x, y)] - ground.original[ground.index(overX, overY)] > relief.maxSlope;
  }

  private colourCorner(column: number, row: number): void {
    const x = this.left + column;
    const y = this.top + row;
    let colour = 0;
    let count = 0;
    let heat = 0;
    for (let cell = 0; cell < 4; cell++) {
      const soil = this.soils[(row + (cell >> 1)) * CELLS + column + (cell & 1)];
      if (soil !== UNBLENDED) colour = mix(colour, soil, 1 / ++count);
      if (this.fluid(x - (cell & 1), y - (cell >> 1)) === Fluid.lava) heat = 0.8;
    }
    this.colours[row * CORNERS + column] = shade(
      colour,
      (0.94 + 0.11 * smoothNoise(x / 3, y / 3)) * (1 - 0.5 * this.gloom(x, y)),
    );
    this.heats[row * CORNERS + column] = heat;
  }
}
