import { hasAbility } from "../catalogue.ts";
import { leadsEastWest } from "../gates.ts";
import type { Cell } from "../view.ts";
import type { Point } from "./camera.ts";
import { FOOTPRINTS, LEVEL } from "./dimensions.ts";
import { changedEdges } from "./earthworks.ts";
import { type FlatShapes, Shape } from "./flat_shapes.ts";
import { Instance, Look } from "./instance.ts";
import {
  type Earthwork,
  type Ghost,
  MARKER_MILLISECONDS,
  type Overlay,
  PING_MILLISECONDS,
  type Wetting,
} from "./overlay.ts";
import { type Colour, LAVA, shade, sideColour, TONES, WATER } from "./palette.ts";
import { buildingFloor, floorOf, footprintOf, raceOf } from "./placement.ts";
import type { Moment, Scene } from "./scene.ts";

const DASH = 0.7;
const WORK_COLOURS = { dig: TONES.work, fill: 0xc9a06a, raise: 0xffffff };
const NONE = [] as const;

/** Draws what the overlay asks for: previews, waypoints, flags, ranges, markers and pings. */
export class Guides {
  private readonly instance = new Instance();

  constructor(private readonly scene: Scene) {}

  place(moment: Moment): void {
    const { overlay } = moment;
    for (const work of overlay.earthworks ?? NONE) this.earthwork(moment, work);
    for (const wetting of overlay.wetted ?? NONE) this.wetting(moment, wetting);
    for (const { cell, tone, filled } of overlay.cells ?? NONE) {
      if (filled) this.cell(moment, this.scene.floor, Shape.tile, cell, shade(TONES[tone], 0.6), 1);
      this.cell(moment, this.scene.signs, Shape.frame, cell, TONES[tone], 0.9);
    }
    for (const { points, tone, bold } of overlay.paths ?? NONE)
      this.path(moment, points, TONES[tone], bold ? 0.45 : 0.15);
    for (const range of overlay.ranges ?? NONE) this.range(moment, range, range.radius, TONES[range.tone]);
    for (const { x, y, side } of overlay.flags ?? NONE)
      this.instance.reset(x, heightAt(moment, x, y), y, sideColour(side)).write(this.scene.models.flags);
    for (const marker of overlay.markers ?? NONE) this.marker(moment, marker);
    for (const ping of overlay.pings ?? NONE)
      this.ping(moment, ping, (moment.now - ping.at) / PING_MILLISECONDS, sideColour(ping.side));
    if (overlay.ghost) this.ghost(moment, overlay.ghost);
  }

  private cell(moment: Moment, marks: FlatShapes, shape: number, [x, y]: Cell, colour: Colour, opacity: number): void {
    marks.shape(shape, x + 0.5, heightAt(moment, x + 0.5, y + 0.5), y + 0.5, 0.47, colour, opacity, 0.06);
  }

  /** A bad cell is crossed as well as red, for those who do not tell red from green. */
  private refusedCell(moment: Moment, cell: Cell, opacity: number): void {
    const { signs } = this.scene;
    const [x, y] = cell;
    const height = heightAt(moment, x + 0.5, y + 0.5);
    this.cell(moment, signs, Shape.tile, cell, TONES.refused, opacity);
    signs.line(x + 0.25, height, y + 0.25, x + 0.75, height, y + 0.75, 0.1, 0xffffff, opacity);
    signs.line(x + 0.25, height, y + 0.75, x + 0.75, height, y + 0.25, 0.1, 0xffffff, opacity);
  }

  private ghost(moment: Moment, { kind, side, corner, valid }: Ghost): void {
    const { world, camera } = moment;
    const footprint = footprintOf(world, kind);
    valid.forEach((free, at) => {
      const cell: Cell = [corner[0] + (at % footprint), corner[1] + Math.floor(at / footprint)];
      if (free) this.cell(moment, this.scene.floor, Shape.tile, cell, TONES.move, 0.95);
      else this.refusedCell(moment, cell, 0.9);
    });
    const x = corner[0] + footprint / 2;
    const y = corner[1] + footprint / 2;
    const floor = buildingFloor(camera, kind, { x, y });
    const instance = this.instance.reset(x, floor, y, valid.includes(false) ? TONES.refused : 0xd6ffe0);
    instance.look = Look.blueprint;
    instance.opacity = 0.6;
    if (hasAbility(kind, "spans") && leadsEastWest(world.ground, { x, y }, footprint)) instance.yaw = Math.PI / 2;
    instance.width = footprint / FOOTPRINTS[kind];
    this.scene.models.show(instance, kind, raceOf(world, side));
  }

  /** A wave of light runs over the cells, the way that the fluid will. */
  private wetting({ camera, clock }: Moment, { cell: [x, y], tone, delay, heldBack }: Wetting): void {
    const height =
      camera.relief.surface(x, y) * LEVEL + (camera.relief.surface(x, y) > camera.relief.level(x, y) ? LEVEL : 0);
    const opacity = (heldBack ? 0.4 : 0.85) + 0.15 * Math.sin(clock * 5 - delay * 0.7);
    const colour = tone === "water" ? WATER : LAVA;
    this.scene.floor.shape(Shape.tile, x + 0.5, height, y + 0.5, 0.5, TONES[tone], opacity);
    if (!heldBack) this.scene.floor.shape(Shape.squareBlot, x + 0.5, height, y + 0.5, 0.46, colour, opacity);
  }

  private earthwork(moment: Moment, work: Earthwork): void {
    const { floor, signs } = this.scene;
    const { relief } = moment.camera;
    const opacity = work.ordered ? 0.45 : 0.9;
    for (const cell of work.cells) this.cell(moment, floor, Shape.tile, cell, WORK_COLOURS[work.do], opacity);
    for (const cell of work.skipped ?? NONE) this.refusedCell(moment, cell, opacity * 0.6);
    changedEdges(relief, work, (x, y, dx, dy, becomesCliff) => {
      const height = Math.max(relief.level(x, y), relief.level(x + dx, y + dy)) * LEVEL;
      const middleX = x + (1 + dx) / 2;
      const middleY = y + (1 + dy) / 2;
      const stroke = (half: number, width: number, colour: Colour) =>
        signs.line(
          middleX - dy * half,
          height,
          middleY - dx * half,
          middleX + dy * half,
          height,
          middleY + dx * half,
          width,
          colour,
          opacity + 0.1,
        );
      if (becomesCliff) stroke(0.56, 0.32, 0x1a1114);
      stroke(becomesCliff ? 0.5 : 0.3, 0.17, becomesCliff ? TONES.attack : TONES.move);
    });
  }

  private path(moment: Moment, points: readonly Point[], colour: Colour, width: number): void {
    for (let leg = 1; leg < points.length; leg++) {
      const from = points[leg - 1];
      const to = points[leg];
      this.dashes(moment, to, from, colour, width);
      this.scene.floor.ring(to.x, heightAt(moment, to.x, to.y), to.y, 0.24, colour, 0.9, 0.1);
    }
  }

  /** Dashes are counted from the goal, so they lie still while a unit walks along them. */
  private dashes(moment: Moment, goal: Point, start: Point, colour: Colour, width: number): void {
    const { camera } = moment;
    const length = Math.hypot(start.x - goal.x, start.y - goal.y);
    const dx = (start.x - goal.x) / length;
    const dy = (start.y - goal.y) / length;
    for (let along = DASH / 2; along + DASH / 2 < length; along += DASH) {
      const x = goal.x + dx * along;
      const y = goal.y + dy * along;
      if (!camera.sees(x, y, camera.elevation, 8)) continue;
      const height = heightAt(moment, x, y);
      this.scene.floor.line(x, height, y, x + (dx * DASH) / 2, height, y + (dy * DASH) / 2, width, colour, 0.95);
    }
  }

  private range(moment: Moment, centre: Point, radius: number, colour: Colour): void {
    const steps = Math.ceil(radius * 10);
    for (let step = 0; step < steps; step++) {
      const x = centre.x + Math.cos((step * 2 * Math.PI) / steps) * radius;
      const y = centre.y + Math.sin((step * 2 * Math.PI) / steps) * radius;
      const toX = centre.x + Math.cos(((step + 0.8) * 2 * Math.PI) / steps) * radius;
      const toY = centre.y + Math.sin(((step + 0.8) * 2 * Math.PI) / steps) * radius;
      this.scene.signs.line(x, heightAt(moment, x, y), y, toX, heightAt(moment, toX, toY), toY, 0.16, colour, 0.9);
    }
  }

  private marker(moment: Moment, { x, y, tone, at, target }: NonNullable<Overlay["markers"]>[number]): void {
    const age = Math.max(0, (moment.now - at) / MARKER_MILLISECONDS);
    if (age >= 1) return;
    const { signs } = this.scene;
    const closing = moment.still ? 0.3 : (1 - age) ** 2;
    const opacity = Math.min(1, (1 - age) * 2.5);
    const piece = target === undefined ? undefined : moment.world.pieces.get(target);
    if (piece) {
      const half = (footprintOf(moment.world, piece.kind) || 0.7) / 2 + 0.25 + closing * 0.5;
      signs.surround(piece, floorOf(moment.camera, piece), half, TONES[tone], opacity, 0.14);
      return;
    }
    const height = heightAt(moment, x, y);
    signs.ring(x, height, y, 0.3 + closing * 0.6, TONES[tone], opacity, 0.12);
    if (tone === "move") return;
    signs.line(x - 0.3, height, y - 0.3, x + 0.3, height, y + 0.3, 0.13, TONES[tone], opacity);
    signs.line(x - 0.3, height, y + 0.3, x + 0.3, height, y - 0.3, 0.13, TONES[tone], opacity);
  }

  private ping(moment: Moment, { x, y }: Point, age: number, colour: Colour): void {
    if (age >= 1) return;
    const height = heightAt(moment, x, y);
    for (let ring = 0; ring < 3; ring++) {
      const spread = ((moment.still ? 0.1 : Math.max(0, age) * 3) + ring / 3) % 1;
      const opacity = (1 - spread) * Math.min(1, (1 - age) * 4);
      this.scene.signs.ring(x, height, y, 0.5 + spread * 3, ring === 1 ? 0xffffff : colour, opacity, 0.18);
    }
  }
}

function heightAt({ camera }: Moment, x: number, y: number): number {
  return camera.relief.heightAt(x, y, camera.elevation);
}
