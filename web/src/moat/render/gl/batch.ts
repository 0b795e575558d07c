import type { Device } from "./device.ts";

const FIRST_INSTANCE_ATTRIBUTE = 4;

export interface Geometry {
  vertices: Float32Array;
  indexes: Uint16Array;
}

/** A list of floats that keeps its memory from frame to frame. */
export class Floats {
  data = new Float32Array(64);
  length = 0;

  push(a: number, b: number, c: number, d: number): void {
    this.reserve(4);
    const { data, length } = this;
    data[length] = a;
    data[length + 1] = b;
    data[length + 2] = c;
    data[length + 3] = d;
    this.length += 4;
  }

  /** Adds a 0xRRGGBB colour as three floats, and a fourth. */
  pushColour(colour: number, fourth: number): void {
    this.push(((colour >> 16) & 255) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255, fourth);
  }

  append(other: Floats): void {
    this.reserve(other.length);
    this.data.set(other.data.subarray(0, other.length), this.length);
    this.length += other.length;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.data.length) return;
    const larger = new Float32Array((this.length + more) * 2);
    larger.set(this.data);
    this.data = larger;
  }
}

/** One model and all its instances, drawn in one call. */
export class Batch {
  readonly instances = new Floats();
  private readonly array: WebGLVertexArrayObject;
  private readonly buffer: WebGLBuffer;
  private readonly indexes: number;

  constructor(
    private readonly device: Device,
    geometry: Geometry,
    vertexFloats: number,
    private readonly instanceFloats: number,
  ) {
    const { gl } = device;
    this.array = device.vertexArray();
    this.indexes = geometry.indexes.length;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, device.buffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, geometry.indexes, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, device.buffer());
    gl.bufferData(gl.ARRAY_BUFFER, geometry.vertices, gl.STATIC_DRAW);
    describe(gl, 0, vertexFloats, 0);
    this.buffer = device.buffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    describe(gl, FIRST_INSTANCE_ATTRIBUTE, instanceFloats, 1);
  }

  clear(): void {
    this.instances.length = 0;
  }

  upload(): void {
    const { gl } = this.device;
    if (this.instances.length === 0) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.instances.data, gl.DYNAMIC_DRAW, 0, this.instances.length);
  }

  draw(): void {
    const count = this.instanceFloats === 0 ? 1 : this.instances.length / this.instanceFloats;
    this.device.draw(this.array, this.indexes, this.device.gl.UNSIGNED_SHORT, count);
  }
}

/** Lays the bound buffer out as consecutive attributes of up to four floats. */
function describe(gl: WebGL2RenderingContext, first: number, floats: number, divisor: number): void {
  for (let at = 0; at < floats; at += 4) {
    const location = first + at / 4;
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, Math.min(4, floats - at), gl.FLOAT, false, floats * 4, at * 4);
    gl.vertexAttribDivisor(location, divisor);
  }
}

/** The square from -1 to 1, cut into a grid. */
export function grid(columns: number, rows: number): Geometry {
  const vertices: number[] = [];
  const indexes: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const at = vertices.length / 2;
      vertices.push((column / columns) * 2 - 1, (row / rows) * 2 - 1);
      if (row < rows && column < columns)
        indexes.push(at, at + 1, at + columns + 2, at, at + columns + 2, at + columns + 1);
    }
  }
  return { vertices: new Float32Array(vertices), indexes: new Uint16Array(indexes) };
}
