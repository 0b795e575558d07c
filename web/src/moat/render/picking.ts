import type { Piece } from "../piece.ts";
import { type Cell, Cover, isUnit } from "../view.ts";
import type { World } from "../world.ts";
import type { Camera, Point } from "./camera.ts";
import { FOOTPRINTS, heightOf, RADII, reclineOf } from "./dimensions.ts";
import { floorOf, footprintOf, raceOf } from "./placement.ts";

/** A unit can be clicked this far from its spine, in cells, and never less than the pixels. */
const UNIT_REACH = 0.5;
const LEAST_REACH_PIXELS = 9;
const SLICE = 0.2;

/** The piece drawn under a pixel. Units come before buildings, since they show through them. */
export function pieceAt(world: World, camera: Camera, x: number, y: number): Piece | undefined {
  let best: Piece | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const piece of world.pieces.values()) {
    if (!camera.sees(piece.x, piece.y, camera.elevation, 16)) continue;
    const score = piece.isUnit ? unitScore(world, camera, piece, x, y) : buildingScore(world, camera, piece, x, y);
    if (score < bestScore) {
      best = piece;
      bestScore = score;
    }
  }
  return best;
}

/** The pieces in a box between two pixels: units that it touches, buildings whose centre it holds. */
export function piecesIn(world: World, camera: Camera, from: Point, to: Point): Piece[] {
  const found: Piece[] = [];
  for (const piece of world.pieces.values()) {
    const floor = floorOf(camera, piece);
    const foot = camera.project(piece.x, piece.y, floor);
    const head = piece.isUnit ? onSpine(camera, piece, floor, tallness(world, piece)) : foot;
    const margin = piece.isUnit ? camera.pixelsPerCell() * 0.25 : 0;
    const across = foot.x + margin >= Math.min(from.x, to.x) && foot.x - margin <= Math.max(from.x, to.x);
    if (across && foot.y >= Math.min(from.y, to.y) && head.y <= Math.max(from.y, to.y)) found.push(piece);
  }
  return found;
}

/** The deposit drawn under a pixel: a click on a treetop means the tree, not the ground behind it. */
export function depositAt(world: World, camera: Camera, x: number, y: number): Cell | undefined {
  const { ground } = world;
  const behind = camera.groundAt(x, y);
  if (ground.isDeposit(ground.index(behind.x, behind.y))) return [Math.floor(behind.x), Math.floor(behind.y)];
  const floor = camera.relief.heightAt(behind.x, behind.y, camera.elevation);
  for (let above = SLICE; above < 1.6; above += SLICE) {
    const point = camera.planeAt(x, y, floor + above);
    if (!ground.contains(point.x, point.y)) continue;
    const index = ground.index(point.x, point.y);
    const top = ground.cover[index] === Cover.forest ? 1.6 : 0.5;
    if (ground.isDeposit(index) && above < top) return [Math.floor(point.x), Math.floor(point.y)];
  }
  return undefined;
}

/** Whether the Monument that an earlier winner left is drawn under a pixel. */
export function isOnLandmark({ opening }: World, camera: Camera, x: number, y: number): boolean {
  const { landmark, landmark_at: at } = opening;
  if (!landmark || !at || camera.relief.level(...at) < 0) return false;
  const centre = { x: at[0] + 0.5, y: at[1] + 0.5 };
  const floor = camera.relief.floorAt(centre.x, centre.y, FOOTPRINTS.monument, 0);
  const box = { centre, floor, height: heightOf("monument", landmark.race), half: FOOTPRINTS.monument / 2 };
  return Number.isFinite(depthInto(box, camera, x, y));
}

/** The pixel at the middle of a piece, where a click finds it. */
export function pixelOf(world: World, camera: Camera, piece: Piece): Point {
  return onSpine(camera, piece, floorOf(camera, piece), tallness(world, piece) * (piece.isUnit ? 0.5 : 0.3));
}

function onSpine(camera: Camera, piece: Piece, floor: number, above: number): Point {
  return camera.project(piece.x, piece.y - above * reclineOf(piece.kind), floor + above);
}

function tallness(world: World, piece: Piece): number {
  const built = piece.state.site ? Math.max(0.2, (piece.state.progress ?? 0) / 100) : 1;
  return heightOf(piece.kind, raceOf(world, piece.side)) * built;
}

/** Under 2 for a hit, and lower the nearer the pixel is to the unit's middle. */
function unitScore(world: World, camera: Camera, piece: Piece, x: number, y: number): number {
  const floor = floorOf(camera, piece);
  const foot = camera.project(piece.x, piece.y, floor + 0.15);
  const head = onSpine(camera, piece, floor, tallness(world, piece) - 0.25);
  const along = Math.min(1, Math.max(0, (y - foot.y) / (head.y - foot.y)));
  const away = Math.hypot(x - foot.x - (head.x - foot.x) * along, y - foot.y - (head.y - foot.y) * along);
  const cells = Math.max(UNIT_REACH, isUnit(piece.kind) ? RADII[piece.kind] : 0);
  const reach = Math.max(LEAST_REACH_PIXELS, cells * camera.pixelsPerCell(camera.depthOf(piece.y, floor)));
  return away <= reach ? away / reach + Math.abs(along - 0.5) : Number.POSITIVE_INFINITY;
}

function buildingScore(world: World, camera: Camera, piece: Piece, x: number, y: number): number {
  const floor = floorOf(camera, piece);
  const height = tallness(world, piece);
  const half = footprintOf(world, piece.kind) / 2;
  return 2 + depthInto({ centre: piece, floor, height, half }, camera, x, y);
}

interface Box {
  centre: Point;
  floor: number;
  height: number;
  half: number;
}

/** The depth at which a pixel's ray enters a building, taken as a box that narrows toward its top. */
function depthInto({ centre, floor, height, half }: Box, camera: Camera, x: number, y: number): number {
  const point = { x: 0, y: 0 };
  for (let slice = Math.floor(height / SLICE); slice >= 0; slice--) {
    const above = slice * SLICE;
    camera.planeAt(x, y, floor + above, point);
    const reach = half * Math.min(1, 1.3 - above / height);
    if (Math.abs(point.x - centre.x) <= reach && Math.abs(point.y - centre.y) <= reach) {
      return camera.depthOf(point.y, floor + above);
    }
  }
  return Number.POSITIVE_INFINITY;
}
