import type { Piece } from "../piece.ts";
import { isUnit, type PieceKind, type Race } from "../view.ts";
import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import { FOOTPRINTS, LEVEL } from "./dimensions.ts";

/** A unit in a deep moat keeps its head above the water. */
const DEEPEST_WADE = 0.45;
const FOOTPRINT_KEYS = Object.fromEntries(Object.keys(FOOTPRINTS).map((kind) => [kind, `${kind}.footprint`]));

export function raceOf(world: World, side: number): Race {
  return world.opening.sides[side]?.race ?? "humans";
}

/** The side of a building's square in this match, or 0 for a unit. */
export function footprintOf(world: World, kind: PieceKind): number {
  return isUnit(kind) ? 0 : world.value(FOOTPRINT_KEYS[kind]) || FOOTPRINTS[kind];
}

/** The height that a piece stands at. */
export function floorOf(camera: Camera, piece: Piece): number {
  const { relief, elevation } = camera;
  if (!piece.isUnit) return relief.floorAt(piece.x, piece.y, footprintOf(relief.world, piece.kind), elevation);
  const { ground } = relief.world;
  const floor = relief.heightAt(piece.x, piece.y, elevation);
  if (!ground.fluid[ground.index(piece.x, piece.y)]) return floor;
  return Math.max(floor, relief.surface(Math.floor(piece.x), Math.floor(piece.y)) * LEVEL - DEEPEST_WADE);
}
