// Draws Moat with WebGL2. Every model and texture is made in code.

import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import { Shaders } from "./gl/programs.ts";
import type { Overlay } from "./overlay.ts";
import { Pacer } from "./pacer.ts";
import { DETAILS, type Detail, Governor, isSoftware, type Level, type Quality } from "./quality.ts";
import { Stage } from "./stage.ts";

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
  /** Patches of ground meshed since the level of quality last changed. */
  patchesBuilt: number;
}

/** Draws a World on a canvas, which the page sizes with CSS. */
export class Renderer {
  quality: Quality = "auto";
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Called when the graphics context is lost, and again when drawing resumes. */
  onContextChange: (lost: boolean) => void = () => {};
  private readonly gl: WebGL2RenderingContext;
  private readonly governor: Governor;
  private pacer: Pacer | undefined;
  private shaders: Shaders | undefined;
  private stage: Stage | undefined;
  private drawnAt: number | undefined;
  private frames = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" });
    if (!gl) throw new NoWebGL2Error();
    this.gl = gl;
    this.governor = new Governor("high");
    this.meetContext();
    canvas.addEventListener("webglcontextlost", (event) => {
      // Unless this is prevented, the browser never restores the context.
      event.preventDefault();
      this.stage?.dispose();
      this.shaders?.dispose();
      this.stage = this.shaders = undefined;
      this.onContextChange(true);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.meetContext();
      this.onContextChange(false);
    });
  }

  /** The level in use, which for "auto" depends on the machine. */
  get level(): Level {
    return this.quality === "auto" ? this.governor.level : this.quality;
  }

  get statistics(): FrameStatistics {
    const { drawCalls = 0, triangles = 0 } = this.stage?.device ?? {};
    return { frames: this.frames, drawCalls, triangles, patchesBuilt: this.stage?.landscape.patchesBuilt ?? 0 };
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
    if (this.quality === "auto" && document.hasFocus()) this.governor.observe(gap);
    const stage = this.stageFor(world, DETAILS[this.level]);
    if (!stage) return false;
    this.fit(camera, stage.detail);
    const still = this.reducedMotion;
    stage.draw({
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
  private meetContext(): void {
    this.pacer = isSoftware(this.gl) ? new Pacer(this.gl) : undefined;
    if (this.pacer) this.governor.level = "low";
  }

  private stageFor(world: World, detail: Detail): Stage | undefined {
    const shaders = this.prepare();
    const { stage } = this;
    if (stage?.world === world && stage.detail === detail && stage.shaders === shaders) return stage;
    stage?.dispose();
    this.stage = shaders && this.unlessLost(() => new Stage(this.gl, world, detail, shaders));
    return this.stage;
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
