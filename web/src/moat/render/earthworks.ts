import type { Earthwork } from "./overlay.ts";
import type { Relief } from "./relief.ts";
import { SIDES } from "./terrain/ground_mesh.ts";

/** An edge of the cell (x, y), toward (dx, dy), that some work turns into a cliff, or else into a slope. */
export type EdgeVisitor = (x: number, y: number, dx: number, dy: number, becomesCliff: boolean) => void;

export function changedEdges(relief: Relief, work: Earthwork, visit: EdgeVisitor): void {
  const change = work.do === "dig" ? -1 : 1;
  const worked = new Set(work.cells.map(([x, y]) => y * relief.size + x));
  for (const [x, y] of work.cells) {
    const level = relief.level(x, y);
    for (const { dx, dy } of SIDES) {
      const other = relief.level(x + dx, y + dy);
      if (level < 0 || other < 0 || worked.has((y + dy) * relief.size + x + dx)) continue;
      const walkable = relief.joins(level, other);
      if (walkable !== relief.joins(level + change, other)) visit(x, y, dx, dy, walkable);
    }
  }
}
