import type { Piece } from "../piece.ts";
import { Batch, grid } from "./gl/batch.ts";
import type { Device } from "./gl/device.ts";
import type { Colour } from "./palette.ts";

/** mark.vert.glsl has the same numbers. */
export const Shape = { blot: 0, squareBlot: 1, ring: 2, frame: 3, tile: 4, line: 5, pawn: 6, bar: 7 } as const;

/** A list of flat shapes, drawn in one call. */
export class FlatShapes extends Batch {
  constructor(device: Device) {
    super(device, grid(1, 1), 2, 12);
  }

  /** `size` is half the width; `stroke` is the thickness of a ring or a frame. */
  shape(
    shape: number,
    x: number,
    height: number,
    y: number,
    size: number,
    colour: Colour,
    opacity: number,
    stroke = 0.08,
  ): void {
    this.instances.push(x, height, y, shape);
    this.instances.push(stroke, 0, 0, size);
    this.instances.pushColour(colour, opacity);
  }

  ring(x: number, height: number, y: number, radius: number, colour: Colour, opacity: number, stroke?: number): void {
    this.shape(Shape.ring, x, height, y, radius, colour, opacity, stroke);
  }

  /** A ring around a unit, or a frame around a building. */
  surround({ isUnit, x, y }: Piece, floor: number, size: number, colour: Colour, opacity: number, stroke: number) {
    this.shape(isUnit ? Shape.ring : Shape.frame, x, floor, y, size, colour, opacity, stroke);
  }

  line(
    x: number,
    height: number,
    y: number,
    toX: number,
    toHeight: number,
    toY: number,
    width: number,
    colour: Colour,
    opacity: number,
  ): void {
    this.instances.push(x, height, y, Shape.line);
    this.instances.push(toX, toHeight, toY, width / 2);
    this.instances.pushColour(colour, opacity);
  }

  /** A gauge that faces the screen. Its width and thickness are in pixels. */
  bar(x: number, height: number, y: number, width: number, thickness: number, share: number, colour: Colour): void {
    this.instances.push(x, height, y, Shape.bar);
    this.instances.push(share, thickness / 2, 0, width / 2);
    this.instances.pushColour(colour, 1);
  }
}
