// A slope is a ramp in the colour of the ground. A cliff is a wall of rock with a pale rim and a dark
// lip, which show from above even when the wall faces away from the camera.

import { LEVEL } from "../dimensions.ts";
import { scatter } from "../noise.ts";
import {
  biomeColours,
  type Colour,
  DEEP_EARTH,
  EARTH,
  isDug,
  isRampart,
  mix,
  rampartStone,
  shade,
  soilColour,
} from "../palette.ts";
import { raceOf } from "../placement.ts";
import { RAMP } from "../relief.ts";
import { PATCH, type PatchShape } from "./patch_shape.ts";
import type { Quads } from "./quads.ts";
import { RampartMesher } from "./rampart_mesh.ts";

/** A cell's surface is a lattice of 4 × 4 points, at these places. Cells overlap by a hair, to hide cracks. */
const STOPS = [-0.004, RAMP, 1 - RAMP, 1.004];
const TOWARD = [-1, 0, 0, 1];
const SPOIL: Colour = 0xc9a06a;
/** A terrace is lighter toward a step down and darker toward a step up, by these shares for a level. */
const CREST_LIGHT = 0.24;
const FOOT_SHADE = 0.5;
const LIP: Colour = 0x2b2326;
/** The level down to which the edge of the map is cut. */
const UNDERSIDE = -4;

/**
 * West, north, east and south, each with its lattice points from left to right as seen from outside. The less of a wall
 * shows, the wider its dark lip, though a trench's must not hide what runs in it.
 */
export const SIDES = [
  { dx: -1, dy: 0, points: [0, 4, 8, 12], lip: 0.14, trenchLip: 0.085 },
  { dx: 0, dy: -1, points: [3, 2, 1, 0], lip: 0.4, trenchLip: 0.2 },
  { dx: 1, dy: 0, points: [15, 11, 7, 3], lip: 0.14, trenchLip: 0.085 },
  { dx: 0, dy: 1, points: [12, 13, 14, 15], lip: 0.085, trenchLip: 0.085 },
] as const;
type Side = (typeof SIDES)[number];

const Edge = { plain: 0, brink: 1, foot: 2, cut: 3, faced: 4 } as const;

export class GroundMesher {
  private x = 0;
  private y = 0;
  private level = 0;
  private worked: Colour | undefined;
  private paved = false;
  private readonly ramparts: RampartMesher;
  private readonly levels = new Float32Array(16);
  private readonly edges = new Uint8Array(4);

  constructor(
    private readonly shape: PatchShape,
    private readonly quads: Quads,
    private readonly detailed: boolean,
  ) {
    this.ramparts = new RampartMesher(shape, quads, detailed);
  }

  build(): void {
    const { left, top, relief, ground } = this.shape;
    for (this.y = top; this.y < top + PATCH; this.y++) {
      for (this.x = left; this.x < left + PATCH; this.x++) {
        this.level = relief.level(this.x, this.y);
        if (this.level < 0) continue;
        const paving = this.paving(0, 0);
        this.paved = paving !== undefined;
        this.worked = this.shape.isWorked(this.x, this.y)
          ? (paving ?? soilColour(ground, ground.index(this.x, this.y)))
          : undefined;
        this.readCell();
        this.buildTop();
        for (let side = 0; side < 4; side++) {
          const isCliff = this.edges[side] === Edge.brink;
          if (this.paved) this.ramparts.buildSide(this.x, this.y, SIDES[side].dx, SIDES[side].dy, isCliff);
          else if (isCliff) this.buildWall(SIDES[side]);
        }
      }
    }
  }

  private readCell(): void {
    const { x, y, level, shape } = this;
    for (let point = 0; point < 16; point++) {
      const dx = TOWARD[point & 3];
      const dy = TOWARD[point >> 2];
      const likePrevious = (point & 3) === 2;
      this.levels[point] = likePrevious ? this.levels[point - 1] : shape.level(x, y, dx, dy);
    }
    for (let side = 0; side < 4; side++) {
      const { dx, dy } = SIDES[side];
      const other = shape.relief.level(x + dx, y + dy);
      if (other < 0) this.edges[side] = shape.ground.contains(x + dx, y + dy) ? Edge.plain : Edge.brink;
      else if (!shape.relief.joins(level, other)) this.edges[side] = other < level ? Edge.brink : Edge.foot;
      else if (other > level && this.paving(dx, dy) !== undefined) this.edges[side] = Edge.faced;
      else this.edges[side] = other < level && this.isDug(dx, dy) ? Edge.cut : Edge.plain;
    }
  }

  private isDug(dx: number, dy: number): boolean {
    const { ground } = this.shape;
    return ground.contains(this.x + dx, this.y + dy) && isDug(ground, ground.index(this.x + dx, this.y + dy));
  }

  /** The stone that a neighbour is paved with, if it is raised. */
  private paving(dx: number, dy: number): Colour | undefined {
    const { ground, relief } = this.shape;
    const index = ground.index(this.x + dx, this.y + dy);
    if (!ground.contains(this.x + dx, this.y + dy) || !isRampart(ground, index)) return undefined;
    return shade(rampartStone(raceOf(relief.world, ground.builder(index))), 0.8);
  }

  /** Whether a side needs a strip of its own. Level ground needs none, and is one quad a cell. */
  private hasStrip(side: number): boolean {
    const { dx, dy, points } = SIDES[side];
    if (this.edges[side] !== Edge.plain || this.paved) return true;
    for (const point of points) if (this.levels[point] !== this.levels[point - dx - dy * 4]) return true;
    return false;
  }

  private buildTop(): void {
    const afterWest = this.hasStrip(0) ? 1 : 0;
    const afterNorth = this.hasStrip(1) ? 1 : 0;
    const beforeEast = this.hasStrip(2) ? 2 : 3;
    const beforeSouth = this.hasStrip(3) ? 2 : 3;
    for (let north = 0, south = 0; north < 3; north = south) {
      south = north < afterNorth ? afterNorth : north < beforeSouth ? beforeSouth : 3;
      for (let west = 0, east = 0; west < 3; west = east) {
        east = west < afterWest ? afterWest : west < beforeEast ? beforeEast : 3;
        this.buildFacet(west, north, east, south);
      }
    }
  }

  private buildFacet(west: number, north: number, east: number, south: number): void {
    const { x, y } = this;
    const strips =
      Number(east === 1) | (Number(south === 1) << 1) | (Number(west === 2) << 2) | (Number(north === 2) << 3);
    let colour = this.worked;
    for (let side = 0; side < 4; side++) {
      if (!(strips & (1 << side))) continue;
      if (this.edges[side] === Edge.cut) colour = mix(EARTH, SPOIL, 0.25);
      const { dx, dy } = SIDES[side];
      if (this.edges[side] === Edge.faced) colour = this.paving(dx, dy);
      if (this.edges[side] !== Edge.brink || this.paved) continue;
      if (this.shape.ground.contains(x + dx, y + dy)) colour = this.isDug(dx, dy) ? SPOIL : this.biome().rim;
      break;
    }
    const grain = colour === undefined ? scatter(x, y) * 0.022 : scatter(x * 4 + west, y * 4 + north) * 0.13 - 0.05;
    const light = 0.985 + grain;
    this.topVertex(west, north, colour, light);
    this.topVertex(west, south, colour, light);
    this.topVertex(east, south, colour, light);
    this.topVertex(east, north, colour, light);
  }

  private topVertex(column: number, row: number, colour: Colour | undefined, light: number): void {
    const { x, y, shape, edges } = this;
    const u = STOPS[column];
    const v = STOPS[row];
    const underCliff =
      (column === 0 && edges[0] === Edge.foot) ||
      (row === 0 && edges[1] === Edge.foot) ||
      (column === 3 && edges[2] === Edge.foot) ||
      (row === 3 && edges[3] === Edge.foot);
    const lit = shade(
      colour ?? shape.colour(x, y, within(u), within(v)),
      light * (underCliff ? 0.5 : this.terraceLight(u, v)),
    );
    const height = this.levels[row * 4 + column] * LEVEL;
    this.quads.vertex(shape.x(x, y, u, v), height, shape.z(x, y, u, v), lit, shape.heat(x, y, within(u), within(v)));
  }

  /** Light meets shade where two terraces meet, which shows a step even when its ramp faces away from the camera. */
  private terraceLight(u: number, v: number): number {
    const { levels } = this;
    const north = levels[0] * (1 - u) + levels[3] * u;
    const south = levels[12] * (1 - u) + levels[15] * u;
    const rise = Math.max(-0.6, Math.min(0.6, north * (1 - v) + south * v - this.level));
    return 1 - rise * (rise > 0 ? FOOT_SHADE : CREST_LIGHT);
  }

  private buildWall(side: Side): void {
    const { x, y, shape } = this;
    const onMap = shape.ground.contains(x + side.dx, y + side.dy);
    const drop = onMap ? this.level - shape.relief.level(x + side.dx, y + side.dy) : 5;
    // A wall that faces north is never seen, and is there only for its shadow.
    const bands = this.detailed ? Math.min(6, drop) : side.dy < 0 ? 0 : Math.min(drop, 2 + side.dy);
    const lipWidth = this.isDug(side.dx, side.dy) ? side.trenchLip : side.lip;
    if (onMap && side.dy <= 0 && !this.isDug(side.dx, side.dy)) {
      for (let crag = 0; crag < (this.detailed ? 2 : 1); crag++) this.buildCrag(side, crag);
    }
    const stride = this.detailed || !this.isStraight(side) ? 1 : 3;
    const rock = !onMap || this.isDug(side.dx, side.dy) ? mix(EARTH, DEEP_EARTH, 0.45) : this.biome().cliff;
    for (let piece = 0; piece < 3; piece += stride) {
      const left = side.points[piece];
      const right = side.points[piece + stride];
      for (let band = 0; band < bands; band++) {
        const grain = onMap ? scatter(x * 4 + piece, y * 4 + side.dx, band) * 0.25 : 0.1;
        const colour = shade(rock, 0.9 + grain - (band % 2) * 0.14);
        this.wallVertex(side, left, band / bands, colour, 0);
        this.wallVertex(side, left, (band + 1) / bands, colour, 0);
        this.wallVertex(side, right, (band + 1) / bands, colour, 0);
        this.wallVertex(side, right, band / bands, colour, 0);
      }
      if (!onMap) continue;
      this.wallVertex(side, left, 0, LIP, 0);
      this.wallVertex(side, left, 0.02, LIP, lipWidth);
      this.wallVertex(side, right, 0.02, LIP, lipWidth);
      this.wallVertex(side, right, 0, LIP, 0);
    }
  }

  /** A tooth of rock on the rim, so that even from behind a cliff looks like nothing one could walk. */
  private buildCrag({ dx, dy, points }: Side, salt: number): void {
    const { x, y, shape, quads } = this;
    const luck = scatter(x * 3 + dx, y * 3 + dy, salt);
    const along = this.detailed ? salt * 0.5 - 0.25 : luck * 0.3 - 0.15;
    const u = 0.5 + dx * 0.36 + dy * along;
    const v = 0.5 + dy * 0.36 + dx * along;
    const [centreX, centreZ] = [shape.x(x, y, u, v), shape.z(x, y, u, v)];
    const floor = this.levels[points[1]] * LEVEL;
    const radius = (this.detailed ? 0.24 : 0.3) + luck * 0.12;
    const colour = mix(this.biome().cliff, this.biome().rim, luck * 0.45);
    for (let face = 0; face < 3; face++) {
      for (let corner = face; corner < face + 2; corner++) {
        const angle = luck * 6 + (corner * 2 * Math.PI) / 3;
        quads.vertex(centreX + Math.sin(angle) * radius, floor - 0.08, centreZ + Math.cos(angle) * radius, colour);
      }
      for (let twice = 0; twice < 2; twice++) quads.vertex(centreX, floor + 0.16 + luck * 0.22, centreZ, colour);
    }
  }

  private isStraight(side: Side): boolean {
    const top = this.levels[side.points[0]];
    const bottom = this.footOf(side, side.points[0]);
    return side.points.every((point) => this.levels[point] === top && this.footOf(side, point) === bottom);
  }

  /** The level of the neighbour's ground under a lattice point. */
  private footOf({ dx, dy }: Side, point: number): number {
    const { x, y, shape } = this;
    if (!shape.ground.contains(x + dx, y + dy)) return UNDERSIDE;
    return shape.level(x + dx, y + dy, -dx || TOWARD[point & 3], -dy || TOWARD[point >> 2]);
  }

  /** A point of a wall, a share of the way down from a lattice point, and some way out from the wall. */
  private wallVertex(side: Side, point: number, down: number, colour: Colour, out: number): void {
    const { dx, dy, points } = side;
    const { x, y, shape } = this;
    const u = STOPS[point & 3];
    const v = STOPS[point >> 2];
    const onMap = shape.ground.contains(x + dx, y + dy);

    const top = this.levels[point];
    const bottom = this.footOf(side, point);
    const bulges = onMap && out === 0 && point !== points[0] && point !== points[3] && down > 0;
    const offset = bulges ? scatter(x * 4 + (point & 3), y * 4 + (point >> 2), down * 60) * 0.14 : out;
    const height = (top + (bottom - top) * down) * LEVEL;
    const heat = shape.heat(x, y, within(u), within(v)) * down;
    this.quads.vertex(
      shape.x(x, y, u, v) + dx * offset,
      height,
      shape.z(x, y, u, v) + dy * offset,
      shade(colour, 1 - down * 0.3),
      heat,
    );
  }

  private biome() {
    const { ground } = this.shape;
    return biomeColours(ground.biome[ground.index(this.x, this.y)]);
  }
}

function within(share: number): number {
  return Math.min(1, Math.max(0, share));
}
