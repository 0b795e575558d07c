import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { depositAt, pieceAt } from "../render/picking.ts";
import type { Cell } from "../view.ts";

/** What the pointer is over. */
export interface Aim {
  point: Point;
  cell: Cell;
  piece?: Piece | undefined;
  deposit?: Cell | undefined;
}

export function cellOf({ x, y }: Point): Cell {
  return [Math.floor(x), Math.floor(y)];
}

export function centreOf([x, y]: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

export function aimAtPixel({ world, camera }: Game, { x, y }: Point): Aim {
  const point = camera.groundAt(x, y);
  return { point, cell: cellOf(point), piece: pieceAt(world, camera, x, y), deposit: depositAt(world, camera, x, y) };
}

/** The minimap is too coarse to pick a piece. */
export function aimAtPoint({ world: { ground } }: Game, point: Point): Aim {
  const cell = cellOf(point);
  return { point, cell, deposit: ground.isDeposit(ground.index(...cell)) ? cell : undefined };
}
