// Raised ground is masonry in its builder's style. A face that nobody can climb has courses, a band in the side's colour
// and battlements, which fall as it wears. A side that holds a fluid back has a parapet.

import { Fluid } from "../../view.ts";
import { LEVEL } from "../dimensions.ts";
import { scatter } from "../noise.ts";
import { type Colour, rampartStone, shade, sideColour } from "../palette.ts";
import { raceOf } from "../placement.ts";
import type { Relief } from "../relief.ts";
import type { PatchShape } from "./patch_shape.ts";
import type { Quads } from "./quads.ts";

const COURSE = LEVEL / 2;
const MOST_COURSES = 16;
const JOINT = 0.02;
const THICKNESS = 0.2;
/** By race: how far a merlon narrows toward its top, and its height. */
const MERLONS = { humans: [0, 0.28], elves: [0.13, 0.34], dwarves: [0.05, 0.24], demons: [0.22, 0.46] } as const;

/** From 0 for a whole top level to 2 for one that is about to fall. */
export function wearStage({ world }: Relief, index: number): number {
  return Math.min(2, Math.ceil((2 * world.ground.wear(index)) / (world.value("ground.rampart_hp") || 1)));
}

export class RampartMesher {
  private x = 0;
  private y = 0;
  /** The side being built. */
  private dx = 0;
  private dy = 0;

  constructor(
    private readonly shape: PatchShape,
    private readonly quads: Quads,
    private readonly detailed: boolean,
  ) {}

  /** Builds one side of a raised cell: a wall if it is a cliff, else a parapet if it is wet. */
  buildSide(x: number, y: number, dx: number, dy: number, isCliff: boolean): void {
    const { relief, ground } = this.shape;
    [this.x, this.y, this.dx, this.dy] = [x, y, dx, dy];
    const index = ground.index(x, y);
    const race = raceOf(relief.world, ground.builder(index));
    const wear = wearStage(relief, index);
    const stone = shade(rampartStone(race), 1 - wear * 0.1);
    const banner = sideColour(ground.builder(index));
    const top = relief.level(x, y) * LEVEL;
    if (isCliff) {
      this.wall(top, Math.max(0, relief.level(x + dx, y + dy) - 1) * LEVEL, stone, banner, wear);
      const [taper, height] = MERLONS[race];
      const left = 1 - wear * (0.35 + 0.2 * scatter(x + dx, y + dy));
      if (left > 0.2)
        this.block(0.25, 0.75, top - COURSE, top + height * left, taper * left, stone, shade(stone, 1.15));
    } else if (this.shape.fluid(x + dx, y + dy) !== Fluid.dry) {
      this.block(0, 1, top - LEVEL, top + 0.2 - wear * 0.07, 0, stone, banner);
    }
  }

  private wall(top: number, foot: number, stone: Colour, banner: Colour, wear: number): void {
    const { x, y, dx, dy } = this;
    // A wall that faces north is never seen, and is there only for its shadow.
    if (dy < 0 && !this.detailed) return;
    this.face(0, 1, foot, top - COURSE, 0.005, shade(stone, 0.5));
    this.face(0, 1, top - COURSE * 0.7, top, 0.035, banner);
    this.face(0, 1, top - COURSE, top, 0.005, stone);
    const courses = dy < 0 ? 0 : Math.min(MOST_COURSES, Math.round((top - foot) / COURSE));
    for (let course = 1; course < courses; course++) {
      const bottom = top - (course + 1) * COURSE;
      const stagger = Math.round(bottom / COURSE) % 2 ? 0.25 : 0;
      for (let start = -stagger; start < 1; start += 0.5) {
        const luck = scatter(x * 8 + start * 4 + dx, y * 8 + dy, course);
        if (luck < wear * 0.17) continue;
        const [from, to] = [Math.max(0, start + JOINT), Math.min(1, start + 0.5 - JOINT)];
        this.face(from, to, bottom + JOINT, bottom + COURSE - JOINT, 0.025, shade(stone, 0.9 + luck * 0.22));
      }
    }
  }

  /** A stone along the edge, which narrows by `taper` at each end of its top. */
  private block(
    from: number,
    to: number,
    bottom: number,
    top: number,
    taper: number,
    stone: Colour,
    cap: Colour,
  ): void {
    const corners = [
      [from, 0.02, taper],
      [to, 0.02, -taper],
      [to, -THICKNESS, -taper],
      [from, -THICKNESS, taper],
    ];
    corners.forEach(([along, out, inward], at) => {
      const [nextAlong, nextOut, nextInward] = corners[(at + 1) % 4];
      this.vertex(along + inward, top, out, stone);
      this.vertex(along, bottom, out, stone);
      this.vertex(nextAlong, bottom, nextOut, stone);
      this.vertex(nextAlong + nextInward, top, nextOut, stone);
    });
    for (const [along, out, inward] of corners) this.vertex(along + inward, top, out, cap);
  }

  private face(from: number, to: number, bottom: number, top: number, out: number, colour: Colour): void {
    this.vertex(from, top, out, colour);
    this.vertex(from, bottom, out, colour);
    this.vertex(to, bottom, out, colour);
    this.vertex(to, top, out, colour);
  }

  /** A point a share of the way along the side, from left to right as seen from outside, and some way out from it. */
  private vertex(along: number, height: number, out: number, colour: Colour): void {
    const { x, y, dx, dy } = this;
    const [reach, aside] = [0.5 + out, along - 0.5];
    this.quads.vertex(x + 0.5 + dx * reach + dy * aside, height, y + 0.5 + dy * reach - dx * aside, colour);
  }
}
