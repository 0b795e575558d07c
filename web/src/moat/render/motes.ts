import { Instance, Look } from "./instance.ts";
import { scatter } from "./noise.ts";
import { type Colour, mix } from "./palette.ts";
import type { Scene } from "./scene.ts";

export const SMOKE: Colour = 0x55505a;
export const DUST: Colour = 0xcdbfa6;
export const SPRAY: Colour = 0xd8f2ff;
export const EMBER: Colour = 0xffd24a;

/** Specks of dust, spray, smoke and fire, in bursts and plumes. */
export class Motes {
  private readonly instance = new Instance();

  constructor(private readonly scene: Scene) {}

  /** Flames under a column of smoke. */
  fire(x: number, height: number, y: number, seed: number, clock: number, size = 1): void {
    this.plume(x, height + 0.7 * size, y, seed, clock * 0.35, 4, 2.6 * size, 0.75 * size, SMOKE, 0x9a96a0, Look.plain);
    this.plume(x, height, y, seed, clock * 1.3, 4, 1.2 * size, 0.62 * size, EMBER, 0xf0481c, Look.glowing);
  }

  /** Motes thrown out from a point, `age` of the way through their flight. */
  burst(
    x: number,
    height: number,
    y: number,
    seed: number,
    age: number,
    reach: number,
    size: number,
    colour: Colour,
    look: number,
    toss = 2.4,
  ): void {
    for (let mote = 0; mote < 4; mote++) {
      const angle = mote * 1.57 + seed * 2.4;
      const out = reach * Math.sqrt(age) * (0.5 + 0.5 * scatter(seed, mote));
      const up = toss * age * (1 - age) * (0.7 + 0.6 * scatter(seed, mote, 1));
      this.mote(
        x + Math.cos(angle) * out,
        height + up,
        y + Math.sin(angle) * out,
        size * (1 - age * age),
        colour,
        look,
      );
    }
  }

  /** Motes that rise without end, swelling and then dwindling. */
  plume(
    x: number,
    height: number,
    y: number,
    seed: number,
    clock: number,
    count: number,
    rise: number,
    size: number,
    young: Colour,
    old: Colour,
    look: number,
    spread = 0.35,
  ): void {
    for (let mote = 0; mote < count; mote++) {
      const age = (clock + mote / count + scatter(seed, 0)) % 1;
      const driftX = (scatter(seed, mote, 2) - 0.5) * spread + age * age * rise * 0.15;
      const driftY = (scatter(seed, mote, 3) - 0.5) * spread;
      this.mote(
        x + driftX,
        height + age * rise,
        y + driftY,
        size * Math.min(1, age * 5) * (1 - age * age),
        mix(young, old, age),
        look,
      );
    }
  }

  mote(x: number, height: number, y: number, size: number, colour: Colour, look: number): void {
    const instance = this.instance.reset(x, height, y, colour);
    instance.width = instance.stature = size;
    instance.yaw = height * 2;
    instance.look = look;
    instance.write(this.scene.models.motes);
  }
}
