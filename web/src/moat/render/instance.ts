import type { Floats } from "./gl/batch.ts";
import type { Colour } from "./palette.ts";

export const INSTANCE_FLOATS = 20;

/** piece.vert.glsl has the same numbers. */
export const Look = { plain: 0, blueprint: 1, weathered: 2, remembered: 3, glowing: 4 } as const;

/** One appearance of a model. A single one is filled in and written out again and again, so a frame allocates nothing. */
export class Instance {
  x = 0;
  height = 0;
  y = 0;
  /** Radians from facing the camera, toward facing east. */
  yaw = 0;
  tint: Colour = 0;
  opacity = 1;
  /** Radians forward. The legs swing opposite ways. */
  legs = 0;
  leftArm = 0;
  rightArm = 0;
  lean = 0;
  /** Radians about the vertical, for a unit. They are written in place of `settled` and `collapse`. */
  leftSwivel = 0;
  rightSwivel = 0;
  width = 1;
  stature = 1;
  gear = 0;
  flash = 0;
  /** The share of its blocks that are there, and the share that have landed. */
  built = 1;
  settled = 1;
  collapse = 0;
  look: number = Look.plain;

  reset(x: number, height: number, y: number, tint: Colour): this {
    this.x = x;
    this.height = height;
    this.y = y;
    this.tint = tint;
    this.yaw = this.legs = this.leftArm = this.rightArm = this.lean = this.gear = this.flash = this.collapse = 0;
    this.leftSwivel = this.rightSwivel = 0;
    this.opacity = this.width = this.stature = this.built = this.settled = 1;
    this.look = Look.plain;
    return this;
  }

  write(into: Floats, isFigure = false): void {
    into.push(this.x, this.height, this.y, this.yaw);
    into.pushColour(this.tint, this.opacity);
    into.push(this.legs, this.leftArm, this.rightArm, this.lean);
    into.push(this.width, this.stature, this.gear, this.flash);
    if (isFigure) into.push(this.built, this.leftSwivel, this.rightSwivel, this.look);
    else into.push(this.built, this.settled, this.collapse, this.look);
  }
}
