// Draws Moat with WebGL2. Every model and texture is made in code.

import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import { Shaders } from "./gl/programs.ts";
import type { Overlay } from "./overlay.ts";
import { Pacer } from "./pacer.ts";
import { AutoQuality, DETAILS, type Detail, isSoftware, type Level, type Quality } from "./quality.ts";
import { GpuResources } from "./resources.ts";

/** Shaders lose precision on a large clock, so it starts again after this long. */
const CLOCK_SECONDS = 4000;

export class NoWebGL2Error extends Error {
  constructor() {
    super("this browser has no WebGL2");
  }
}

export interface FrameStatistics {
  frames: number;
  /** Of the last frame. */
  drawCalls: number;
  triangles: number;
}

/** Draws a World on a canvas, which the page sizes with CSS. */
export class Renderer {
  quality: Quality = "auto";
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Called when the graphics context is lost, and again when drawing resumes. */
  onContextChange: (lost: boolean) => void = () => {};
  private readonly gl: WebGL2RenderingContext;
  private readonly autoQuality: AutoQuality;
  private pacer: Pacer | undefined;
  private shaders: Shaders | undefined;
  private resources: GpuResources | undefined;
  private drawnAt: number | undefined;
  private frames = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" });
    if (!gl) throw new NoWebGL2Error();
    this.gl = gl;
    this.autoQuality = new AutoQuality("high");
    this.detectSoftware();
    canvas.addEventListener("webglcontextlost", (event) => {
      // Unless this is prevented, the browser never restores the context.
      event.preventDefault();
      this.resources?.dispose();
      this.shaders?.dispose();
      this.resources = this.shaders = undefined;
      this.onContextChange(true);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.detectSoftware();
      this.onContextChange(false);
    });
  }

  /** The level in use, which for "auto" depends on the machine. */
  get level(): Level {
    return this.quality === "auto" ? this.autoQuality.level : this.quality;
  }

  get statistics(): FrameStatistics {
    const { drawCalls = 0, triangles = 0 } = this.resources?.device ?? {};
    return { frames: this.frames, drawCalls, triangles };
  }

  /** Starts compiling for the level in use. Called while a match is on its way, it shortens the first frame. */
  prepare(): Shaders | undefined {
    const shadows = DETAILS[this.level].shadowSide > 0;
    if (this.shaders?.shadows === shadows) return this.shaders;
    this.shaders?.dispose();
    this.shaders = this.unlessLost(() => new Shaders(this.gl, shadows));
    return this.shaders;
  }

  /** Draws a frame, unless the last is still being worked on or the context is lost. `now` is in milliseconds. */
  draw(world: World, camera: Camera, overlay: Overlay, now: number): boolean {
    camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.gl.isContextLost() || this.pacer?.isReady(performance.now(), DETAILS[this.level].softwareGap) === false)
      return false;
    const gap = Math.max(0, now - (this.drawnAt ?? now));
    this.drawnAt = now;
    if (this.quality === "auto" && document.hasFocus()) this.autoQuality.observe(gap);
    const resources = this.resourcesFor(world, DETAILS[this.level]);
    if (!resources) return false;
    this.fit(camera, resources.detail);
    const still = this.reducedMotion;
    resources.draw({
      world,
      camera,
      overlay,
      now,
      elapsed: gap / 1000,
      clock: still ? 0 : (now / 1000) % CLOCK_SECONDS,
      still,
    });
    this.pacer?.frameSent(performance.now());
    this.frames++;
    return true;
  }

  /** A context that is restored after a crash may be on another device than the first. */
  private detectSoftware(): void {
    this.pacer = isSoftware(this.gl) ? new Pacer(this.gl) : undefined;
    if (this.pacer) this.autoQuality.level = "low";
  }

  private resourcesFor(world: World, detail: Detail): GpuResources | undefined {
    const shaders = this.prepare();
    const { resources } = this;
    if (resources?.world === world && resources.detail === detail && resources.shaders === shaders) return resources;
    resources?.dispose();
    this.resources = shaders && this.unlessLost(() => new GpuResources(this.gl, world, detail, shaders));
    return this.resources;
  }

  private unlessLost<T>(make: () => T): T | undefined {
    try {
      return make();
    } catch (error) {
      if (!this.gl.isContextLost()) throw error;
      return undefined;
    }
  }

  private fit({ width, height }: Camera, detail: Detail): void {
    const scale = Math.min(devicePixelRatio, detail.density, Math.sqrt(detail.mostPixels / (width * height)));
    const across = Math.max(1, Math.round(width * scale));
    const down = Math.max(1, Math.round(height * scale));
    if (this.canvas.width !== across) this.canvas.width = across;
    if (this.canvas.height !== down) this.canvas.height = down;
  }
}
