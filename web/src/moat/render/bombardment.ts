// Stones in flight, and where they land. They keep the match's clock, so they hang in the air through a pause.

import { type Stone, SUBCELLS, TICKS_PER_SECOND } from "../view.ts";
import { Shape } from "./flat_shapes.ts";
import { Instance, Look } from "./instance.ts";
import { DUST, EMBER, type Motes, SMOKE, SPRAY } from "./motes.ts";
import { EARTH, TONES } from "./palette.ts";
import { SHOT } from "./pieces/catapults.ts";
import { GLOW } from "./pieces/mesh.ts";
import { raceOf } from "./placement.ts";
import type { Moment, Scene } from "./scene.ts";

/** The height at which a stone leaves its arm. */
const RELEASE = 1.7;
/** One whose thrower is unseen falls from this high. */
const SKY = 11;
const IMPACT_SECONDS = 0.8;
const CRATER_SECONDS = 3;
const TRAIL = 3;

export class Bombardment {
  private readonly instance = new Instance();

  constructor(
    private readonly scene: Scene,
    private readonly motes: Motes,
  ) {}

  place(moment: Moment): void {
    const { world, camera } = moment;
    for (const stone of world.stones) {
      const [x, y] = [stone.to[0] / SUBCELLS, stone.to[1] / SUBCELLS];
      const floor = camera.relief.heightAt(x, y, camera.elevation);
      if (!camera.sees(x, y, floor, 20)) continue;
      const age = (world.playhead.tick - stone.lands_at) / TICKS_PER_SECOND;
      if (age < 0) this.flight(moment, stone, x, floor, y);
      else this.impact(moment, stone.lands_at, x, floor, y, age);
    }
  }

  private flight({ world, camera, still }: Moment, stone: Stone, x: number, floor: number, y: number): void {
    const share = (world.playhead.tick - stone.thrown_at) / (stone.lands_at - stone.thrown_at);
    if (share < 0) return;
    const [fromX, fromY] = stone.from ? [stone.from[0] / SUBCELLS, stone.from[1] / SUBCELLS] : [x, y];
    const start = stone.from ? camera.relief.heightAt(fromX, fromY, floor) + RELEASE : floor + SKY;
    const arc = stone.from ? Math.hypot(x - fromX, y - fromY) * 1.5 : SKY;
    const heightAt = (part: number) => start + (floor - start) * part + arc * part * (1 - part);
    const thrower = world.pieces.get(stone.by ?? 0);
    const paint = SHOT[thrower ? raceOf(world, thrower.side) : "humans"];

    const instance = this.instance.reset(fromX + (x - fromX) * share, heightAt(share), fromY + (y - fromY) * share, 0);
    instance.tint = paint & 0xffffff;
    instance.width = instance.stature = 0.62;
    instance.lean = share * 9;
    instance.look = paint & GLOW ? Look.glowing : Look.plain;
    instance.write(this.scene.models.motes);
    this.scene.floor.shape(Shape.blot, instance.x, floor, instance.y, 0.4, SMOKE, 0.5);
    // The ring shows what to walk out of.
    this.scene.floor.ring(x, floor, y, world.value("catapult.splash"), TONES.attack, 0.2 + 0.55 * share, 0.07);
    for (let puff = 1; puff <= TRAIL && !still; puff++) {
      const part = Math.max(0, share - puff * 0.035);
      const [atX, atY] = [fromX + (x - fromX) * part, fromY + (y - fromY) * part];
      this.motes.mote(atX, heightAt(part), atY, 0.36 - puff * 0.08, paint & GLOW ? EMBER : DUST, Look.glowing);
    }
  }

  private impact({ world, still }: Moment, seed: number, x: number, floor: number, y: number, age: number): void {
    const wet = world.ground.fluid[world.ground.index(x, y)];
    const splash = world.value("catapult.splash");
    if (!wet && age < CRATER_SECONDS)
      this.scene.floor.shape(Shape.blot, x, floor, y, splash * 0.6, 0x2a2018, 0.6 * (1 - age / CRATER_SECONDS));
    const share = age / IMPACT_SECONDS;
    if (share >= 1 || still) return;
    const colour = [DUST, SPRAY, EMBER][wet];
    this.scene.floor.ring(x, floor, y, splash * Math.min(1, 0.3 + share * 3), colour, 1 - share, 0.25);
    for (let cloud = 0; cloud < 3; cloud++) {
      const look = wet ? Look.glowing : Look.plain;
      this.motes.burst(x, floor + 0.2, y, seed + cloud, share, splash, 0.6, colour, look, wet ? 4 + cloud * 2 : cloud);
      if (!wet) this.motes.burst(x, floor, y, seed - cloud - 1, share, splash * 1.2, 0.22, EARTH, Look.plain, 6);
    }
  }
}
