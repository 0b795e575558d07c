// What the side view shows at one moment. It knows nothing of the server's shapes.

import type { Kit } from "../../shared/art.ts";

export type Pose = "seated" | "standing" | "tucked" | "winning";

export interface Outfit extends Kit {
  /** The leader of the mountains wears dots. */
  dotted?: boolean;
}

export interface Figure {
  rider: number;
  outfit: Outfit;
  pose: Pose;
  /** Written above the rider. */
  label?: string;
  isOwn: boolean;
}

export interface Bunch {
  /** From the front. */
  figures: Figure[];
  /** Seconds behind the bunch before it. */
  behind: number;
  /** How many ride in single file at its head. */
  file: number;
  isEchelon: boolean;
}

export interface Banner {
  metres: number;
  text: string;
  colour: string;
}

export interface Scene {
  /** In the order of the road. */
  bunches: Bunch[];
  /** The index of the bunch in view, and the rider to keep in sight. */
  focus: number;
  followed?: number | undefined;
  /** Where that bunch is. */
  metres: number;
  /** In km/h. */
  speed: number;
  /** The rise over the distance. */
  slope: number;
  /** From 0, a plain, to 1, high mountains. */
  relief: number;
  /** From 0 to 1. */
  crowd: number;
  isCobbled: boolean;
  sky: "clear" | "hot" | "cloudy" | "rain";
  /** In km/h: against the riders, and from their left. */
  headwind: number;
  crosswind: number;
  banners: Banner[];
  isMoving: boolean;
}
