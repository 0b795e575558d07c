// Arrows, chips, smoke and fire. Each is a function of the time alone, so none is stored, and a seek in a replay leaves none behind.

import { shoots } from "../catalogue.ts";
import { scorchingCells } from "../hazards.ts";
import type { Piece } from "../piece.ts";
import { Cover, Fluid } from "../view.ts";
import { heightOf } from "./dimensions.ts";
import type { Floats } from "./gl/batch.ts";
import { Instance, Look } from "./instance.ts";
import { DUST, EMBER, type Motes, SPRAY } from "./motes.ts";
import { scatter } from "./noise.ts";
import { EARTH, LAVA, mix, sideColour } from "./palette.ts";
import { cellsUnder, floorOf, raceOf } from "./placement.ts";
import { IMPACT, isWorking, strokeOf, workedCover } from "./poses.ts";
import type { Moment, Scene } from "./scene.ts";

const ARROW_SECONDS = 0.36;
const SPARK_SECONDS = 0.25;
const MOST_FIRES = 4;

export class Effects {
  private readonly instance = new Instance();

  constructor(
    private readonly scene: Scene,
    private readonly motes: Motes,
  ) {}

  blows(moment: Moment): void {
    const { world, camera } = moment;
    for (const { from, to, at } of world.blows) {
      const age = world.time - at;
      if (!to || age > ARROW_SECONDS || !camera.sees(to.x, to.y, camera.elevation, 14)) continue;
      if (from && shoots(from.kind)) this.arrow(moment, from, to, age / ARROW_SECONDS);
      else if (from && age < SPARK_SECONDS && !moment.still) {
        const toward = to.isUnit ? 0.7 : 0.35;
        const x = from.x + (to.x - from.x) * toward;
        const y = from.y + (to.y - from.y) * toward;
        this.motes.burst(
          x,
          floorOf(camera, from) + 0.9,
          y,
          from.id,
          age / SPARK_SECONDS,
          0.5,
          0.11,
          EMBER,
          Look.glowing,
        );
      }
    }
  }

  vents({ clock, still, camera }: Moment, { data, length }: Floats): void {
    for (let at = 0; at < length; at += 4) {
      const x = data[at];
      const height = data[at + 1];
      const y = data[at + 2];
      const fluid = data[at + 3];
      const seed = Math.floor(x * 31 + y * 7);
      if (!camera.sees(x, y, height, 2)) continue;
      if (fluid < 0) {
        if (!still) this.motes.plume(x, height, y, seed, clock * 0.4, 1, 1.3, 0.13, EMBER, LAVA, Look.glowing);
        continue;
      }
      const colour = fluid === Fluid.water ? SPRAY : EMBER;
      for (let jet = 0; jet < 3; jet++)
        this.motes.burst(
          x,
          height,
          y,
          seed + jet,
          (clock * 0.8 + jet / 3 + 0.1) % 1,
          0.9,
          0.34,
          colour,
          Look.glowing,
          6,
        );
      const ripple = (clock * 0.5) % 1;
      this.scene.floor.ring(x, height, y, 0.3 + ripple * 0.7, colour, 0.8 * (1 - ripple));
    }
  }

  work({ world, clock, still }: Moment, piece: Piece, floor: number): void {
    if (still) return;
    const { doing, bucket } = piece.state;
    const x = piece.x + Math.cos(piece.heading) * 0.75;
    const y = piece.y + Math.sin(piece.heading) * 0.75;
    if (doing === "pouring") {
      this.motes.burst(
        x,
        floor + 0.3,
        y,
        piece.id,
        (clock * 2.5) % 1,
        0.5,
        0.16,
        bucket === "lava" ? LAVA : SPRAY,
        Look.glowing,
      );
    } else if (isWorking(piece)) {
      const age = ((strokeOf(piece, clock) + 1 - IMPACT) % 1) * 2;
      const colour =
        doing === "digging"
          ? EARTH
          : doing === "building" || workedCover(world, piece) === Cover.forest
            ? 0xe3bd7c
            : 0xe6e8ee;
      if (age < 1)
        this.motes.burst(x, floor + 0.3, y, piece.id, age, 0.55, doing === "digging" ? 0.22 : 0.13, colour, Look.plain);
    }
  }

  /** Smoke and fire on a building that is damaged or beside lava, and the halo of a Monument that is counting down. */
  building({ world, clock }: Moment, piece: Piece, floor: number, footprint: number): void {
    const { state, x, y, id } = piece;
    if (state.wins_at) {
      const pulse = (clock * 0.4) % 1;
      const halo = mix(sideColour(piece.side), EMBER, 0.6);
      this.scene.floor.ring(x, floor, y, footprint * (0.8 + pulse), halo, 1 - pulse, 0.2);
      this.motes.plume(x, floor + 2, y, id, clock * 0.15, 10, 7, 0.22, EMBER, 0xffffff, Look.glowing, 4);
    }
    const damage = state.site || state.remembered ? 0 : 1 - state.hp / state.max_hp;
    const roof = floor + Math.min(2.4, heightOf(piece.kind, raceOf(world, piece.side)) * 0.5);
    for (let fire = 0; fire < 3 && damage > 0.3 + fire * 0.2; fire++) {
      const fireX = x + (scatter(id, fire) - 0.5) * footprint * 0.6;
      const fireY = y + (0.1 + 0.25 * scatter(id, fire, 1)) * footprint;
      this.motes.fire(fireX, roof - 0.2, fireY, id + fire, clock);
    }
    if (state.remembered || state.hp === state.max_hp) return;
    for (const index of scorchingCells(world, piece.kind, cellsUnder(world, piece)).slice(0, MOST_FIRES)) {
      const [lavaX, lavaY] = world.ground.cell(index);
      this.motes.fire(x + (lavaX + 0.5 - x) * 0.72, floor + 0.3, y + (lavaY + 0.5 - y) * 0.72, index, clock, 0.9);
    }
  }

  collapse({ still }: Moment, { x, y, id }: Piece, floor: number, footprint: number, age: number): void {
    if (still || age > 2.4) return;
    for (let cloud = 0; cloud < 7; cloud++)
      this.motes.burst(
        x,
        floor + 0.3,
        y,
        id + cloud,
        age / 2.4,
        footprint * (0.6 + cloud * 0.07),
        0.8,
        DUST,
        Look.plain,
        cloud * 0.7,
      );
  }

  private arrow({ world, camera }: Moment, from: Piece, to: Piece, share: number): void {
    const start = floorOf(camera, from) + heightOf(from.kind, raceOf(world, from.side)) * (from.isUnit ? 0.6 : 0.95);
    const climb = floorOf(camera, to) + 0.9 - start;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const range = Math.hypot(dx, dy);
    const arc = range * 0.55;
    const instance = this.instance.reset(
      from.x + dx * share,
      start + climb * share + arc * share * (1 - share),
      from.y + dy * share,
      0,
    );
    instance.yaw = Math.atan2(dx, dy);
    instance.lean = -Math.atan2(climb + arc * (1 - 2 * share), range);
    instance.width = instance.stature = from.isUnit ? 1 : 1.4;
    instance.write(this.scene.models.arrows);
  }
}
