import type { Device } from "../gl/device.ts";
import type { Patch } from "./patches.ts";
import { QUAD_BYTES, VERTEX_BYTES } from "./quads.ts";

/** One mesh for each patch. Those on screen are copied end to end on the graphics card, and drawn in one call. */
export class Layer {
  private readonly meshes = new Map<Patch, { buffer: WebGLBuffer; bytes: number }>();
  private readonly array: WebGLVertexArrayObject;
  private readonly joined: WebGLBuffer;
  private capacity = 0;
  private quads = 0;

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.array = device.vertexArray();
    this.joined = device.buffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, device.buffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, this.joined);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 4, gl.BYTE, true, VERTEX_BYTES, 12);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    for (const location of [0, 1, 2]) gl.enableVertexAttribArray(location);
  }

  store(patch: Patch, bytes: Uint8Array): void {
    const { gl } = this.device;
    const buffer = this.meshes.get(patch)?.buffer ?? (bytes.length > 0 ? this.device.buffer() : undefined);
    if (!buffer) return;
    this.meshes.set(patch, { buffer, bytes: bytes.length });
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
  }

  join(patches: readonly Patch[]): void {
    const { gl } = this.device;
    this.quads = patches.reduce((sum, patch) => sum + (this.meshes.get(patch)?.bytes ?? 0), 0) / QUAD_BYTES;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.joined);
    if (this.quads > this.capacity) this.grow(Math.ceil(this.quads * 1.5));
    let offset = 0;
    for (const patch of patches) {
      const mesh = this.meshes.get(patch);
      if (!mesh?.bytes) continue;
      gl.bindBuffer(gl.COPY_READ_BUFFER, mesh.buffer);
      gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, 0, offset, mesh.bytes);
      offset += mesh.bytes;
    }
  }

  draw(): void {
    this.device.draw(this.array, this.quads * 6, this.device.gl.UNSIGNED_INT);
  }

  private grow(quads: number): void {
    const { gl } = this.device;
    this.capacity = quads;
    const corners = [0, 1, 2, 0, 2, 3];
    const indexes = new Uint32Array(quads * 6);
    for (let at = 0; at < indexes.length; at++) indexes[at] = Math.floor(at / 6) * 4 + corners[at % 6];
    gl.bindVertexArray(this.array);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indexes, gl.STATIC_DRAW);
    gl.bufferData(gl.ARRAY_BUFFER, quads * QUAD_BYTES, gl.DYNAMIC_DRAW);
  }
}
