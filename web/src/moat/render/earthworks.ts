import type { Earthwork } from "./overlay.ts";
import type { Relief } from "./relief.ts";
import { SIDES } from "./terrain/ground_mesh.ts";

/** An edge of the cell (x, y), toward (dx, dy), that some work turns into a cliff, or else into a slope. */
export type EdgeVisitor = (x: number, y: number, dx: number, dy: number, becomesCliff: boolean) => void;

export function changedEdges(relief: Relief, work: Earthwork, visit: EdgeVisitor): void {
  const worked = new Set(work.cells.map(([x, y]) => y * relief.size + x));
  for (const [x, y] of work.cells) {
    const level = relief.level(x, y);
    for (const { dx, dy } of SIDES) {
      const other = relief.level(x + dx, y + dy);
      const shared = worked.has((y + dy) * relief.size + x + dx);
      // An edge between two worked cells is met twice.
      if (level < 0 || other < 0 || (shared && dx + dy < 0)) continue;
      const walkable = relief.joins(level, other);
      const otherAfter = shared ? levelAfter(relief, work, x + dx, y + dy) : other;
      if (walkable !== relief.joins(levelAfter(relief, work, x, y), otherAfter)) visit(x, y, dx, dy, walkable);
    }
  }
}

function levelAfter(relief: Relief, { do: verb, levels = 1 }: Earthwork, x: number, y: number): number {
  const { world } = relief;
  const original = world.ground.original[world.ground.index(x, y)];
  if (verb === "fill") return Math.min(original, relief.level(x, y) + levels);
  return Math.max(0, original - world.value("ground.dig_depth"), relief.level(x, y) - levels);
}
