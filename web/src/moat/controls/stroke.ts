// The cells that a drag draws. A line or a ring is a chain: each cell shares a side with the next, so that a fluid can
// follow it and nobody slips between two corners.

import type { Point } from "../render/camera.ts";
import { type Cell, MAX_ORDER_CELLS } from "../view.ts";

export const SHAPES = ["freehand", "line", "ring", "area"] as const;
export type StrokeShape = (typeof SHAPES)[number];

/** The pointer strays this far from the stroke's last cell before it follows, so that lines come out straight. */
const SLACK = 0.75;
/** A line that strays from a row or a column by less than this share of its length is laid along it. */
const AXIS_PULL = 0.18;
const LONGEST_RING_SIDE = MAX_ORDER_CELLS / 4;

/** Extends a stroke to a point. Going back rubs out. */
export function extendStroke(stroke: Cell[], to: Point): void {
  const [startX, startY] = stroke.at(-1) ?? [0, 0];
  const [spanX, spanY] = [to.x - startX - 0.5, to.y - startY - 0.5];
  const offLine = ([x, y]: Cell) => Math.abs((x - startX) * spanY - (y - startY) * spanX);
  for (let head = stroke.at(-1); head && stroke.length < MAX_ORDER_CELLS; head = stroke.at(-1)) {
    const [dx, dy] = [to.x - head[0] - 0.5, to.y - head[1] - 0.5];
    const steps: Cell[] = [];
    if (Math.abs(dx) > SLACK) steps.push([head[0] + Math.sign(dx), head[1]]);
    if (Math.abs(dy) > SLACK) steps.push([head[0], head[1] + Math.sign(dy)]);
    const [next] = steps.sort((a, b) => offLine(a) - offLine(b));
    if (!next) return;
    const previous = stroke.at(-2);
    if (previous && isSame(previous, next)) stroke.pop();
    else stroke.push(next);
  }
}

export function isSame(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function stepsBetween(a: Cell, b: Cell): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** The straightest chain between two cells, both included. */
export function chain(from: Cell, [x, y]: Cell): Cell[] {
  const cells = [from];
  extendStroke(cells, { x: x + 0.5, y: y + 0.5 });
  return cells;
}

/** What a drag from one cell to another draws. A ring ends on its first cell. */
export function shapeCells(shape: Exclude<StrokeShape, "freehand">, from: Cell, to: Cell): Cell[] {
  if (shape === "line") return chain(from, straightened(from, to));
  return shape === "ring" ? ring(from, to) : area(from, to);
}

function straightened([fromX, fromY]: Cell, [x, y]: Cell): Cell {
  const [across, down] = [Math.abs(x - fromX), Math.abs(y - fromY)];
  return [across < down * AXIS_PULL ? fromX : x, down < across * AXIS_PULL ? fromY : y];
}

/** The farthest place toward `to` that makes a side of at most `most` cells. */
function within(from: number, to: number, most: number): number {
  return Math.max(from - most + 1, Math.min(from + most - 1, to));
}

function ring(from: Cell, to: Cell): Cell[] {
  const [x, y] = [within(from[0], to[0], LONGEST_RING_SIDE), within(from[1], to[1], LONGEST_RING_SIDE)];
  if (x === from[0] || y === from[1]) return chain(from, [x, y]);
  const corners: Cell[] = [from, [x, from[1]], [x, y], [from[0], y], from];
  return [from, ...corners.slice(1).flatMap((corner, at) => chain(corners[at], corner).slice(1))];
}

function area(from: Cell, to: Cell): Cell[] {
  const row = chain(from, [to[0], from[1]]);
  const column = chain(from, [from[0], within(from[1], to[1], Math.floor(MAX_ORDER_CELLS / row.length))]);
  return column.flatMap(([, y]) => row.map(([x]): Cell => [x, y]));
}
