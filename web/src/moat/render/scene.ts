import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import type { Marks } from "./marks.ts";
import type { Models } from "./models.ts";
import type { Overlay } from "./overlay.ts";
import type { Detail } from "./quality.ts";

/** What one frame is made from. */
export interface Moment {
  world: World;
  camera: Camera;
  overlay: Overlay;
  /** Milliseconds, on the overlay's clock. */
  now: number;
  /** Seconds since the last frame. */
  elapsed: number;
  /** Seconds on the clock of looping animations, which stands still under reduced motion. */
  clock: number;
  still: boolean;
}

/** The lists that a frame is written into. */
export interface Scene {
  detail: Detail;
  models: Models;
  /** Drawn on the ground, under all that stands on it. */
  floor: Marks;
  /** Drawn only where something hides them. */
  outlines: Marks;
  /** Drawn over everything. */
  signs: Marks;
}
