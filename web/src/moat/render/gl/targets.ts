import type { Device } from "./device.ts";
import { Unit } from "./programs.ts";

export class ShadowMap {
  private readonly framebuffer: WebGLFramebuffer;

  constructor(
    private readonly device: Device,
    private readonly side: number,
  ) {
    const { gl } = device;
    const texture = device.texture(Unit.shadows, gl.DEPTH_COMPONENT24, side, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.framebuffer = device.framebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  }

  begin(): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, this.side, this.side);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }
}

/** A multisampled picture. The canvas has none of its own, since that could never be turned off. */
export class SmoothTarget {
  private readonly sampled: WebGLFramebuffer;
  private readonly resolved: WebGLFramebuffer;
  private readonly colour: WebGLRenderbuffer;
  private readonly depth: WebGLRenderbuffer;
  private readonly resolvedColour: WebGLRenderbuffer;
  private width = 0;
  private height = 0;

  constructor(private readonly device: Device) {
    this.sampled = device.framebuffer();
    this.resolved = device.framebuffer();
    this.colour = device.renderbuffer();
    this.depth = device.renderbuffer();
    this.resolvedColour = device.renderbuffer();
  }

  begin(width: number, height: number): void {
    const { gl } = this.device;
    if (width !== this.width || height !== this.height) {
      this.width = width;
      this.height = height;
      const samples = Math.min(4, gl.getParameter(gl.MAX_SAMPLES));
      this.attach(this.sampled, gl.COLOR_ATTACHMENT0, this.colour, gl.RGBA8, samples);
      this.attach(this.sampled, gl.DEPTH_ATTACHMENT, this.depth, gl.DEPTH_COMPONENT24, samples);
      this.attach(this.resolved, gl.COLOR_ATTACHMENT0, this.resolvedColour, gl.RGBA8, 0);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sampled);
  }

  /** Samples can only be resolved into the same format, which the canvas's may not be. */
  show(): void {
    this.copy(this.sampled, this.resolved);
    this.copy(this.resolved, null);
  }

  private copy(from: WebGLFramebuffer, to: WebGLFramebuffer | null): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(0, 0, this.width, this.height, 0, 0, this.width, this.height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  private attach(
    framebuffer: WebGLFramebuffer,
    point: GLenum,
    buffer: WebGLRenderbuffer,
    format: GLenum,
    samples: number,
  ): void {
    const { gl } = this.device;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, this.width, this.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
  }
}
