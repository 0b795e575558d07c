/** A WebGL context, with a record of the objects made on it so that they can be freed together. */
export class Device {
  drawCalls = 0;
  triangles = 0;
  private readonly releases: (() => void)[] = [];

  constructor(readonly gl: WebGL2RenderingContext) {}

  buffer(): WebGLBuffer {
    return this.own(this.gl.createBuffer(), this.gl.deleteBuffer);
  }

  program(): WebGLProgram {
    return this.own(this.gl.createProgram(), this.gl.deleteProgram);
  }

  shader(type: GLenum, source: string): WebGLShader {
    const shader = this.gl.createShader(type);
    if (!shader) throw new Error("the graphics context gave no shader");
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    return this.own(shader, this.gl.deleteShader);
  }

  framebuffer(): WebGLFramebuffer {
    return this.own(this.gl.createFramebuffer(), this.gl.deleteFramebuffer);
  }

  renderbuffer(): WebGLRenderbuffer {
    return this.own(this.gl.createRenderbuffer(), this.gl.deleteRenderbuffer);
  }

  /** A new vertex array, left bound. */
  vertexArray(): WebGLVertexArrayObject {
    const array = this.own(this.gl.createVertexArray(), this.gl.deleteVertexArray);
    this.gl.bindVertexArray(array);
    return array;
  }

  /** A new square, filtered texture, left bound to its unit for good. */
  texture(unit: number, format: GLenum, side: number, wrap: GLenum): WebGLTexture {
    const { gl } = this;
    const texture = this.own(gl.createTexture(), gl.deleteTexture);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, side, side);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, wrap);
    return texture;
  }

  draw(array: WebGLVertexArrayObject, indexes: number, type: GLenum, instances = 1): void {
    if (indexes === 0 || instances === 0) return;
    this.gl.bindVertexArray(array);
    this.gl.drawElementsInstanced(this.gl.TRIANGLES, indexes, type, 0, instances);
    this.drawCalls++;
    this.triangles += (indexes / 3) * instances;
  }

  dispose(): void {
    for (const release of this.releases.splice(0)) release();
  }

  private own<T>(object: T, release: (object: T) => void): T {
    this.releases.push(() => release.call(this.gl, object));
    return object;
  }
}
