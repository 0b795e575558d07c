export type Colour = readonly [red: number, green: number, blue: number];

/** East and south in cells, and up in cell widths. */
type Corner = readonly [x: number, y: number, z: number];

/** A square column: its centre, half its width, and the heights between which it stands. */
export interface Column {
  x: number;
  y: number;
  radius: number;
  from: number;
  to: number;
}

const LIT = 0.8;
const SHADED = 0.58;

/** Draws flat-shaded solids as seen from the south-east. The caller draws far ones first. */
export class Isometric {
  constructor(readonly context: CanvasRenderingContext2D) {}

  face(colour: Colour, light: number, ...corners: Corner[]): void {
    const { context } = this;
    context.fillStyle = `rgb(${colour.map((channel) => Math.round(channel * light)).join()})`;
    context.strokeStyle = context.fillStyle; // hides the seams between faces
    context.beginPath();
    for (const [x, y, z] of corners) context.lineTo(x - y, (x + y) / 2 - z);
    context.closePath();
    context.fill();
    context.stroke();
  }

  box({ x, y, radius, from, to }: Column, top: Colour, sides = top, light = 1): void {
    const [west, east, north, south] = [x - radius, x + radius, y - radius, y + radius];
    this.face(sides, LIT, [west, south, from], [east, south, from], [east, south, to], [west, south, to]);
    this.face(sides, SHADED, [east, south, from], [east, north, from], [east, north, to], [east, south, to]);
    this.face(top, light, [west, north, to], [east, north, to], [east, south, to], [west, south, to]);
  }

  spire({ x, y, radius, from, to }: Column, colour: Colour): void {
    const front: Corner = [x + radius, y + radius, from];
    this.face(colour, 1, [x - radius, y + radius, from], front, [x, y, to]);
    this.face(colour, 0.7, front, [x + radius, y - radius, from], [x, y, to]);
  }
}
