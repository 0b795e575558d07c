export const QUALITIES = ["auto", "minimal", "low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];
export type Level = Exclude<Quality, "auto">;

export interface Detail {
  /** The picture is drawn smaller than the screen, and stretched, beyond this. */
  mostPixels: number;
  /** The most device pixels across a CSS pixel. */
  density: number;
  /** Milliseconds from one frame to the next, at least, when there is no graphics card. */
  softwareGap: number;
  /** The side of the shadow map. Without one, pieces stand on soft blots. */
  shadowSide: number;
  antialiased: boolean;
  /** Whether models have their small parts, and the ground its grass. It must be set wherever there are shadows, which need the faces that it keeps. */
  detailed: boolean;
}

export const DETAILS: Record<Level, Detail> = {
  minimal: {
    mostPixels: 640 * 400,
    density: 0.5,
    softwareGap: 330,
    shadowSide: 0,
    antialiased: false,
    detailed: false,
  },
  low: { mostPixels: 1280 * 800, density: 1, softwareGap: 80, shadowSide: 0, antialiased: false, detailed: false },
  medium: {
    mostPixels: 1920 * 1200,
    density: 1.5,
    softwareGap: 80,
    shadowSide: 2048,
    antialiased: false,
    detailed: true,
  },
  high: { mostPixels: 3840 * 2160, density: 2, softwareGap: 80, shadowSide: 4096, antialiased: true, detailed: true },
};

/** Slower than a screen held at 30 Hz to save its battery. */
const SLOW_MILLISECONDS = 38;
const PATIENCE_MILLISECONDS = 2500;
/** One long gap, such as a hidden tab's, counts for no more than this. */
const LONGEST_GAP_MILLISECONDS = 250;

/** Chooses the level for "auto": it steps down while frames are slow, and never back up, so it cannot flicker. */
export class AutoQuality {
  private slowFor = 0;

  constructor(public level: Level) {}

  observe(gapMilliseconds: number): void {
    const gap = Math.min(gapMilliseconds, LONGEST_GAP_MILLISECONDS);
    this.slowFor = Math.max(0, this.slowFor + (gap > SLOW_MILLISECONDS ? gap : -gap));
    if (this.slowFor < PATIENCE_MILLISECONDS) return;
    this.slowFor = 0;
    this.level = this.level === "high" ? "medium" : "low";
  }
}

/** Whether the processor stands in for a graphics card. */
export function isSoftware(gl: WebGL2RenderingContext): boolean {
  let name: string = gl.getParameter(gl.RENDERER) ?? "";
  // Firefox gives the real name here, and warns if it is asked for the extension.
  if (name.startsWith("WebKit")) {
    const extension = gl.getExtension("WEBGL_debug_renderer_info");
    if (extension) name = gl.getParameter(extension.UNMASKED_RENDERER_WEBGL);
  }
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}
