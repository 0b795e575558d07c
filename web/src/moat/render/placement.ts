import { hasAbility } from "../catalogue.ts";
import type { Piece } from "../piece.ts";
import { isUnit, Marks, type PieceKind, type Race } from "../view.ts";
import type { World } from "../world.ts";
import type { Camera, Point } from "./camera.ts";
import { FOOTPRINTS, LEVEL } from "./dimensions.ts";
import { DECK } from "./pieces/mesh.ts";

/** A unit in a deep moat keeps its head above the water. */
const DEEPEST_WADE = 0.45;
/** A flood comes up to the chest. */
const FLOOD_WADE = 0.4;
const FOOTPRINT_KEYS = Object.fromEntries(Object.keys(FOOTPRINTS).map((kind) => [kind, `${kind}.footprint`]));

export function raceOf(world: World, side: number): Race {
  return world.opening.sides[side]?.race ?? "humans";
}

/** The side of a building's square in this match, or 0 for a unit. */
export function footprintOf(world: World, kind: PieceKind): number {
  return isUnit(kind) ? 0 : world.value(FOOTPRINT_KEYS[kind]) || FOOTPRINTS[kind];
}

/** The indexes of the cells under a building. */
export function cellsUnder(world: World, { x, y, kind }: Piece): number[] {
  const side = footprintOf(world, kind);
  const corner = world.ground.index(Math.round(x - side / 2), Math.round(y - side / 2));
  return Array.from({ length: side * side }, (_, at) => corner + Math.floor(at / side) * world.size + (at % side));
}

/** The height that a building stands at, around a centre. A gate's deck is level with the ground as it was made. */
export function buildingFloor({ relief, elevation }: Camera, kind: PieceKind, { x, y }: Point): number {
  return relief.floorAt(x, y, footprintOf(relief.world, kind), elevation, hasAbility(kind, "spans"));
}

/** The height that a piece stands at. */
export function floorOf(camera: Camera, piece: Piece): number {
  const { relief, elevation } = camera;
  if (!piece.isUnit) return buildingFloor(camera, piece.kind, piece);
  const { ground } = relief.world;
  const index = ground.index(piece.x, piece.y);
  if (ground.decked[index]) return ground.original[index] * LEVEL + DECK;
  const floor = relief.heightAt(piece.x, piece.y, elevation);
  if (!ground.fluid[index]) return floor;
  if (ground.marks[index] & Marks.spilt && ground.rise(index) >= 0) return floor - FLOOD_WADE;
  return Math.max(floor, relief.surface(Math.floor(piece.x), Math.floor(piece.y)) * LEVEL - DEEPEST_WADE);
}
