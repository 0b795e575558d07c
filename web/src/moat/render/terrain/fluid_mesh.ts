import { Fluid, Marks } from "../../view.ts";
import { LEVEL } from "../dimensions.ts";
import { SIDES } from "./ground_mesh.ts";
import { FLUID_DEPTH, PATCH, type PatchShape } from "./patch_shape.ts";
import type { Quads } from "./quads.ts";

/** The depth, in levels, of a fluid's edge where no bank holds it. */
const FILM = 0.08;
/** How far a fall stands out from its cliff. */
const FALL_GAP = 0.17;

/** Each wet cell is four quads, so that its middle can be deep while its edges foam. */
export function buildFluids(shape: PatchShape, quads: Quads): void {
  for (let y = shape.top; y < shape.top + PATCH; y++) {
    for (let x = shape.left; x < shape.left + PATCH; x++) {
      if (shape.fluid(x, y) === Fluid.dry) continue;
      for (let quarter = 0; quarter < 4; quarter++) {
        const west = (quarter & 1) - 1;
        const north = (quarter >> 1) - 1;
        surfaceVertex(shape, quads, x, y, west, north);
        surfaceVertex(shape, quads, x, y, west, north + 1);
        surfaceVertex(shape, quads, x, y, west + 1, north + 1);
        surfaceVertex(shape, quads, x, y, west + 1, north);
      }
      for (const { dx, dy } of SIDES) buildFall(shape, quads, x, y, dx, dy);
    }
  }
}

function surfaceVertex(shape: PatchShape, quads: Quads, x: number, y: number, dx: number, dy: number): void {
  const { relief } = shape;
  const own = relief.surface(x, y);
  let sum = 0;
  let wet = 0;
  let spilt = 0;
  let bank = Number.POSITIVE_INFINITY;
  let shore = 0;
  for (let cell = 0; cell < 4; cell++) {
    const cellX = x + (cell & 1) * dx;
    const cellY = y + (cell >> 1) * dy;
    const level = relief.level(cellX, cellY);
    if (level < 0) continue;
    const surface = relief.surface(cellX, cellY);
    if (shape.fluid(cellX, cellY) === Fluid.dry) {
      bank = Math.min(bank, level);
      shore = 1;
    } else if (Math.abs(surface - own) <= 1) {
      sum += surface;
      wet++;
      if (shape.ground.marks[shape.ground.index(cellX, cellY)] & Marks.spilt) spilt++;
      if (surface !== own) shore = Math.max(shore, 0.75);
    } else {
      shore = 1;
    }
  }
  const mean = sum / wet;
  const level = bank > mean ? mean + FLUID_DEPTH : shape.level(x, y, dx, dy) + FILM;
  const u = (dx + 1) / 2;
  const v = (dy + 1) / 2;
  quads.vertex(shape.x(x, y, u, v), level * LEVEL, shape.z(x, y, u, v), traits(shape, x, y, shore), spilt / wet);
}

function buildFall(shape: PatchShape, quads: Quads, x: number, y: number, dx: number, dy: number): void {
  if (shape.fluid(x + dx, y + dy) === Fluid.dry) return;
  const top = shape.relief.surface(x, y) + FLUID_DEPTH;
  const bottom = shape.relief.surface(x + dx, y + dy);
  if (top - bottom < 2) return;
  const corner = (along: number, level: number, gap: number) => {
    const u = (1 + dx + dy * along) / 2;
    const v = (1 + dy - dx * along) / 2;
    quads.vertex(
      shape.x(x, y, u, v) + dx * gap,
      level * LEVEL,
      shape.z(x, y, u, v) + dy * gap,
      traits(shape, x, y, 0.85),
    );
  };
  const sheet = (upper: number, upperGap: number, lower: number, lowerGap: number) => {
    corner(-1, upper, upperGap);
    corner(-1, lower, lowerGap);
    corner(1, lower, lowerGap);
    corner(1, upper, upperGap);
  };
  sheet(top, 0, top - 0.3, FALL_GAP);
  sheet(top - 0.3, FALL_GAP, bottom, FALL_GAP * 1.5);
}

/** Shore, lava and depth, in the place of red, green and blue. */
function traits(shape: PatchShape, x: number, y: number, shore: number): number {
  const deep = shape.relief.surface(x, y) > shape.relief.level(x, y);
  return ((shore * 255) << 16) | (shape.fluid(x, y) === Fluid.lava ? 0xff00 : 0) | (deep ? 0xff : 0);
}
