import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import type { Overlay } from "../render/overlay.ts";
import { type Cell, MAX_ORDER_CELLS } from "../view.ts";
import type { Aim } from "./aim.ts";
import { shutsGroundIn } from "./enclosure.ts";
import { builtCells, levelsLeft } from "./ground_checks.ts";
import { describeRefusal } from "./orders.ts";
import type { Tool } from "./tool.ts";

/** The pointer strays this far from the stroke's last cell before it follows, so that lines come out straight. */
const SLACK = 0.75;
const MOST_LEVELS = 3;

/** Extends a stroke to a point through cells that share a side, as fluids need. Going back rubs out. */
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
    if (previous?.[0] === next[0] && previous[1] === next[1]) stroke.pop();
    else stroke.push(next);
  }
}

/** Digs or fills the cells of a dragged stroke, by one level or several. */
export class EarthworkTool implements Tool {
  readonly cursor = "work";
  readonly mostLevels: number;
  levels = 1;
  private stroke: Cell[] = [];
  /** The search for a ring is too slow for each frame, so its answer is kept until the stroke changes. */
  private ring = { stroke: "", closed: false };

  constructor(
    private readonly game: Game,
    readonly id: "dig" | "fill",
  ) {
    this.mostLevels = Math.max(1, Math.min(MOST_LEVELS, game.world.value("ground.dig_depth")));
  }

  deepen(): void {
    this.levels = (this.levels % this.mostLevels) + 1;
  }

  hint(): string {
    if (this.stroke.length === 0) return t(`moat.hint.${this.id}`);
    const { world, selection, focusSide } = this.game;
    const spades = world.standings[focusSide]?.research?.includes("spades") ? world.value("spades.effect") : 1;
    const passes = this.passes(this.stroke);
    const work = passes.flat().length * world.value("ground.dig_time") * spades;
    const seconds = Math.ceil(work / Math.max(1, selection.ofKind("worker").length));
    return t("moat.hint.stroke", { count: passes[0]?.length ?? 0, seconds });
  }

  problem({ cell }: Aim): string | undefined {
    const workable = this.passes(this.stroke.length > 0 ? this.stroke : [cell]).length > 0;
    if (!workable) return describeRefusal("noWorkableCell");
    return this.closesRing() ? t("moat.hint.shutsIn") : undefined;
  }

  private closesRing(): boolean {
    if (this.id !== "dig" || this.stroke.length === 0) return false;
    const stroke = String([this.levels, this.stroke]);
    if (stroke !== this.ring.stroke)
      this.ring = { stroke, closed: shutsGroundIn(this.game.world, this.passes(this.stroke)) };
    return this.ring.closed;
  }

  press({ cell }: Aim): void {
    this.stroke = [cell];
  }

  drag({ point }: Aim): void {
    extendStroke(this.stroke, point);
  }

  preview({ cell }: Aim, overlay: Overlay): void {
    const stroke = this.stroke.length > 0 ? this.stroke : [cell];
    const cells = this.passes(stroke)[0] ?? [];
    const worked = new Set(cells.map(String));
    const skipped = stroke.filter((candidate) => !worked.has(String(candidate)));
    const work = { do: this.id, cells, skipped, levels: this.levels };
    overlay.earthworks = [...(overlay.earthworks ?? []), work];
  }

  apply(aim: Aim, queue: boolean): boolean {
    const { orders, selection } = this.game;
    const stroke = this.stroke.length > 0 ? this.stroke : [aim.cell];
    const passes = this.passes(stroke);
    this.stroke = [];
    const sent = (passes.length > 0 ? passes : [stroke]).every((cells, pass) =>
      orders.give({ do: this.id, cells, queue: queue || pass > 0 }, selection.ofKind("worker"), aim.point),
    );
    return sent && passes.length > 0;
  }

  /** An order changes a cell by one level, so each level of a stroke is an order. */
  private passes(stroke: readonly Cell[]): Cell[][] {
    const { world } = this.game;
    const built = builtCells(world, false);
    const cells = [...new Map(stroke.map((cell) => [String(cell), cell])).values()];
    const pass = (level: number) => cells.filter((cell) => levelsLeft(world, this.id, cell, built) > level);
    return Array.from({ length: this.levels }, (_, level) => pass(level)).filter((cells) => cells.length > 0);
  }
}
