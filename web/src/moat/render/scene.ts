import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import type { FlatShapes } from "./flat_shapes.ts";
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
  floor: FlatShapes;
  /** Drawn only where something hides them. */
  outlines: FlatShapes;
  /** Drawn over everything. */
  signs: FlatShapes;
}
