// What the ground does, and what it does to those on it: ramparts crumble, floods advance, units wade, lava burns.

import type { Piece } from "../piece.ts";
import { Fluid, Marks } from "../view.ts";
import { LEVEL } from "./dimensions.ts";
import { Look } from "./instance.ts";
import { DUST, EMBER, type Motes, SPRAY } from "./motes.ts";
import { scatter } from "./noise.ts";
import { rampartStone } from "./palette.ts";
import type { Moment, Scene } from "./scene.ts";
import { FLUID_DEPTH } from "./terrain/patch_shape.ts";

const SECONDS = { crumbled: 1.3, worn: 0.6, wetted: 0.5, flooded: 0.75, hardened: 1.8 } as const;

export class GroundEffects {
  constructor(
    private readonly scene: Scene,
    private readonly motes: Motes,
  ) {}

  changes({ world, camera, still }: Moment): void {
    if (still) return;
    const { motes } = this;
    for (const { index, what, at } of world.groundEvents) {
      const age = (world.time - at) / SECONDS[what];
      const [cellX, cellY] = [index % world.size, Math.floor(index / world.size)];
      const x = cellX + 0.25 + scatter(cellX, cellY) / 2;
      const y = cellY + 0.25 + scatter(cellY, cellX) / 2;
      const height = camera.relief.surface(cellX, cellY) * LEVEL;
      if (age >= 1 || !camera.sees(x, y, height, 3)) continue;
      const spray = world.ground.fluid[index] === Fluid.lava ? EMBER : SPRAY;
      if (what === "wetted") motes.burst(x, height + 0.2, y, index, age, 0.45, 0.2, spray, Look.glowing, 1.2);
      else if (what === "flooded") this.crest(x, height, y, index, age, spray);
      else if (what === "hardened")
        motes.burst(x, height + age * 1.6, y, index, age, 0.5, 0.6, 0xf0f0f4, Look.plain, 0);
      else this.rubble(x, height, y, index, age, what === "crumbled" ? 3 : 1);
    }
  }

  /** Rings around a unit in water, and flames on one in lava. */
  wading({ world, camera, clock }: Moment, { x, y, id, moving }: Piece): void {
    const { ground } = world;
    const index = ground.index(x, y);
    if (ground.fluid[index] === Fluid.dry || ground.decked[index]) return;
    const surface = (camera.relief.surface(Math.floor(x), Math.floor(y)) + FLUID_DEPTH) * LEVEL;
    if (ground.fluid[index] === Fluid.lava) {
      if (world.value("fluid.lava_damage") > 0) this.motes.fire(x, surface + 0.3, y + 0.2, id, clock, 0.8);
      return;
    }
    const ripple = (clock * 1.1 + scatter(id, 0)) % 1;
    this.scene.floor.ring(x, surface, y, 0.35 + ripple * 0.4, SPRAY, 0.85 * (1 - ripple));
    const swept = ground.marks[index] & Marks.spilt;
    if (moving || swept)
      this.motes.burst(x, surface, y, id, (ripple * 2) % 1, 0.55, swept ? 0.24 : 0.13, SPRAY, Look.glowing);
  }

  private crest(x: number, height: number, y: number, seed: number, age: number, colour: number): void {
    this.motes.mote(x, height + 0.15, y, 1.25 * Math.min(1, age * 6) * (1 - age), colour, Look.glowing);
    this.motes.burst(x, height + 0.3, y, seed, age, 0.8, 0.3, colour, Look.glowing, 3.5);
  }

  private rubble(x: number, height: number, y: number, seed: number, age: number, heaps: number): void {
    for (let heap = 0; heap < heaps; heap++) {
      const falling = height + LEVEL * (1 - 3 * age * age);
      this.motes.burst(x, falling, y, seed + heap, age, 1.3, 0.32, rampartStone("humans"), Look.plain, 1.5 + heap);
      if (heap > 0) this.motes.burst(x, height + 0.3, y, seed - heap, age, 0.9, 0.7, DUST, Look.plain, heap * 0.6);
    }
  }
}
