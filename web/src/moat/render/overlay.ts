import type { BuildingKind, Cell, EarthworkVerb, Handle } from "../view.ts";
import type { Point } from "./camera.ts";

/** What a mark stands for, which sets its colour. */
export type Tone = "move" | "attack" | "work" | "water" | "lava" | "refused";

/** What the player's selection, tool and orders add to the picture. Points are in cells: a cell's centre ends in .5. */
export interface Overlay {
  selected?: ReadonlySet<Handle>;
  hovered?: Handle | undefined;
  /** Selected and hovered pieces always have one. The default is "hurt". */
  healthBars?: "hurt" | "all" | "selected";
  ghost?: Ghost | undefined;
  earthworks?: readonly Earthwork[];
  /** Where a fluid will go. */
  wetted?: readonly Wetting[];
  /** Outlined or filled cells, such as the deposit under the pointer. */
  cells?: readonly { cell: Cell; tone: Tone; filled?: boolean }[];
  /** Waypoints, joined by a dashed line from the first point. */
  paths?: readonly { points: readonly Point[]; tone: Tone; bold?: boolean }[];
  flags?: readonly (Point & { side: number })[];
  ranges?: readonly (Point & { radius: number; tone: Tone })[];
  /** Each shows for MARKER_MILLISECONDS after `at`, on the clock given to draw. With a target, it rings that piece. */
  markers?: readonly (Point & { tone: Tone; at: number; target?: Handle | undefined })[];
  /** Each shows for PING_MILLISECONDS after `at`. */
  pings?: readonly (Point & { side: number; at: number })[];
}

export const MARKER_MILLISECONDS = 600;
export const PING_MILLISECONDS = 3000;

/** A building about to be placed. */
export interface Ghost {
  kind: BuildingKind;
  side: number;
  /** Its cell of least x and y. */
  corner: Cell;
  /** Whether each cell under it can be built on, row by row. */
  valid: readonly boolean[];
}

export interface Wetting {
  cell: Cell;
  tone: "water" | "lava";
  /** Steps before the fluid gets there. */
  delay: number;
  /** It comes only if a dam is broken later, and so is drawn fainter. */
  heldBack?: boolean;
}

/** Cells to dig, fill or raise. The edges that the work turns into cliffs are marked. */
export interface Earthwork {
  do: EarthworkVerb;
  cells: readonly Cell[];
  /** By how many levels each cell moves. The default is 1. */
  levels?: readonly number[];
  /** Cells that the work will skip, or that will let units through. */
  skipped?: readonly Cell[];
  /** Already ordered, and so drawn fainter. */
  ordered?: boolean;
}
