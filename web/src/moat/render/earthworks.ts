import type { Earthwork } from "./overlay.ts";
import type { Relief } from "./relief.ts";
import { SIDES } from "./terrain/ground_mesh.ts";

/** An edge of the cell (x, y), toward (dx, dy), that some work turns into a cliff, or else into a slope. */
export type EdgeVisitor = (x: number, y: number, dx: number, dy: number, becomesCliff: boolean) => void;

export function changedEdges(relief: Relief, work: Earthwork, visit: EdgeVisitor): void {
  const upward = work.do === "dig" ? -1 : 1;
  const moves = new Map(work.cells.map(([x, y], at) => [y * relief.size + x, upward * (work.levels?.[at] ?? 1)]));
  const after = (x: number, y: number) => relief.level(x, y) + (moves.get(y * relief.size + x) ?? 0);
  for (const [x, y] of work.cells) {
    const level = relief.level(x, y);
    for (const { dx, dy } of SIDES) {
      const other = relief.level(x + dx, y + dy);
      const shared = moves.has((y + dy) * relief.size + x + dx);
      // An edge between two worked cells is met twice.
      if (level < 0 || other < 0 || (shared && dx + dy < 0)) continue;
      const walkable = relief.joins(level, other);
      if (walkable !== relief.joins(after(x, y), after(x + dx, y + dy))) visit(x, y, dx, dy, walkable);
    }
  }
}
