import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { LEVEL } from "../render/dimensions.ts";
import { isDug } from "../render/palette.ts";
import { depositAt, pieceAt } from "../render/picking.ts";
import type { Cell } from "../view.ts";

/** What the pointer is over. */
export interface Aim {
  point: Point;
  cell: Cell;
  piece?: Piece | undefined;
  deposit?: Cell | undefined;
}

function cellOf({ x, y }: Point): Cell {
  return [Math.floor(x), Math.floor(y)];
}

export function centreOf([x, y]: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

/** The ground under a pixel. A trench's floor hides behind its near bank, so its far wall stands for it. */
function groundUnder({ world: { ground }, camera }: Game, { x, y }: Point): Point {
  const hit = camera.groundAt(x, y);
  const index = ground.index(hit.x, hit.y);
  if (isDug(ground, index)) return hit;
  const rim = camera.planeAt(x, y, ground.altitude[index] * LEVEL);
  return ground.contains(rim.x, rim.y) && isDug(ground, ground.index(rim.x, rim.y)) ? rim : hit;
}

export function aimAtPixel(game: Game, { x, y }: Point): Aim {
  const { world, camera } = game;
  const point = groundUnder(game, { x, y });
  return { point, cell: cellOf(point), piece: pieceAt(world, camera, x, y), deposit: depositAt(world, camera, x, y) };
}

/** The minimap is too coarse to pick a piece. */
export function aimAtPoint({ world: { ground } }: Game, point: Point): Aim {
  const cell = cellOf(point);
  return { point, cell, deposit: ground.isDeposit(ground.index(...cell)) ? cell : undefined };
}
