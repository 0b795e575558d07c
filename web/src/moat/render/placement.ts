import type { Piece } from "../piece.ts";
import { isUnit, type PieceKind, type Race } from "../view.ts";
import type { World } from "../world.ts";
import type { Camera } from "./camera.ts";
import { FOOTPRINTS } from "./dimensions.ts";

const FOOTPRINT_KEYS = Object.fromEntries(Object.keys(FOOTPRINTS).map((kind) => [kind, `${kind}.footprint`]));

export function raceOf(world: World, side: number): Race {
  return world.opening.sides[side]?.race ?? "humans";
}

/** The side of a building's square in this match, or 0 for a unit. */
export function footprintOf(world: World, kind: PieceKind): number {
  return isUnit(kind) ? 0 : world.value(FOOTPRINT_KEYS[kind] ?? "") || FOOTPRINTS[kind];
}

/** The height that a piece stands at. */
export function floorOf(camera: Camera, piece: Piece): number {
  const { relief, elevation } = camera;
  if (piece.isUnit) return relief.heightAt(piece.x, piece.y, elevation);
  return relief.floorAt(piece.x, piece.y, footprintOf(relief.world, piece.kind), elevation);
}
