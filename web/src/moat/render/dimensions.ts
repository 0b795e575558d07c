// Sizes in world units. A cell is one unit wide; map x is world x, map y is world z, and y is up.

import { lobs } from "../catalogue.ts";
import { isUnit, type PieceKind, type Race, type UnitKind } from "../view.ts";

/** The height of one level of altitude: a step comes to the knee, a cliff to the chest. */
export const LEVEL = 0.5;

/** A figure leans north, away from the camera, by this share of its height. piece.vert.glsl has the same number. */
export const RECLINE = 0.3;

export const RACES: readonly Race[] = ["humans", "elves", "dwarves", "demons"];

const HEIGHTS: Record<PieceKind, number> = {
  worker: 1.45,
  melee: 1.75,
  ranged: 1.65,
  catapult: 1.95,
  town_hall: 4.6,
  farm: 2.1,
  energy: 4.8,
  barracks: 3.2,
  tower: 4.2,
  monument: 7.4,
  gate: 2.8,
};

/** The side of the square that each building is modelled on. A tuning may stretch it. */
export const FOOTPRINTS = { town_hall: 4, farm: 3, energy: 2, barracks: 3, tower: 2, monument: 3, gate: 3 } as const;

/** How a race's units differ from a human's. */
export const PROPORTIONS: Record<Race, { height: number; width: number }> = {
  humans: { height: 1, width: 1 },
  elves: { height: 1.06, width: 0.88 },
  dwarves: { height: 0.82, width: 1.26 },
  demons: { height: 1.1, width: 1 },
};

export function heightOf(kind: PieceKind, race: Race): number {
  return HEIGHTS[kind] * (isFigure(kind) ? PROPORTIONS[race].height : 1);
}

/** Whether a kind is drawn as a person, and not as a machine or a building. */
export function isFigure(kind: PieceKind): boolean {
  return isUnit(kind) && !lobs(kind);
}

export function reclineOf(kind: PieceKind): number {
  return isFigure(kind) ? RECLINE : 0;
}

/** As drawn, for rings and clicks. */
export const RADII: Record<UnitKind, number> = { worker: 0.34, melee: 0.38, ranged: 0.34, catapult: 0.8 };
