import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import type { Overlay } from "./overlay.ts";
import type { Quality } from "./quality.ts";

export class NoWebGL2Error extends Error {
  constructor() {
    super("this browser has no WebGL2");
  }
}

/** Draws a World on a canvas. */
export class Renderer {
  quality: Quality = "auto";
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Called when the graphics context is lost, and again when drawing resumes. */
  onContextChange: (lost: boolean) => void = () => {};
  private readonly gl: WebGL2RenderingContext;

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new NoWebGL2Error();
    this.gl = gl;
  }

  draw(_world: World, camera: Camera, _overlay: Overlay, _now: number): boolean {
    camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
    return true;
  }
}
