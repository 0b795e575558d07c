import type { Colour } from "../palette.ts";

/** Three floats of position, four bytes of normal, four of colour. */
export const VERTEX_BYTES = 20;
export const QUAD_BYTES = 4 * VERTEX_BYTES;
const WORDS = VERTEX_BYTES / 4;

/** Collects four-sided faces, each given counter-clockwise by four calls of `vertex`. */
export class Quads {
  private floats = new Float32Array(4096 * WORDS);
  private words = new Uint32Array(this.floats.buffer);
  private length = 0;

  /** What was collected. It is overwritten after the next clear. */
  get bytes(): Uint8Array {
    return new Uint8Array(this.floats.buffer, 0, this.length * 4);
  }

  clear(): void {
    this.length = 0;
  }

  vertex(x: number, y: number, z: number, colour: Colour, alpha = 0): void {
    if (this.length === this.floats.length) this.grow();
    const { floats, words, length } = this;
    floats[length] = x;
    floats[length + 1] = y;
    floats[length + 2] = z;
    words[length + 4] = (colour >> 16) | (colour & 0xff00) | ((colour & 255) << 16) | ((alpha * 255) << 24);
    this.length += WORDS;
    if (this.length % (4 * WORDS) === 0) this.close(this.length - 4 * WORDS);
  }

  private close(first: number): void {
    const ax = this.diagonal(first);
    const ay = this.diagonal(first + 1);
    const az = this.diagonal(first + 2);
    const bx = this.diagonal(first + WORDS);
    const by = this.diagonal(first + WORDS + 1);
    const bz = this.diagonal(first + WORDS + 2);
    const x = ay * bz - az * by;
    const y = az * bx - ax * bz;
    const z = ax * by - ay * bx;
    const scale = 127 / (Math.sqrt(x * x + y * y + z * z) || 1);
    const normal = ((x * scale) & 255) | (((y * scale) & 255) << 8) | (((z * scale) & 255) << 16);
    for (let corner = 0; corner < 4; corner++) this.words[first + corner * WORDS + 3] = normal;
  }

  private diagonal(at: number): number {
    return this.floats[at + 2 * WORDS] - this.floats[at];
  }

  private grow(): void {
    const words = new Uint32Array(this.words.length * 2);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }
}
