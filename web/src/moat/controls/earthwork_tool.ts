import { t } from "../../ui/i18n.ts";
import { isAvailable } from "../catalogue.ts";
import { type Forecast, forecastEarthwork } from "../forecast/forecast.ts";
import type { Game } from "../game.ts";
import type { Overlay } from "../render/overlay.ts";
import type { Cell, EarthworkVerb } from "../view.ts";
import { type Aim, centreOf } from "./aim.ts";
import { type Plan, passesOf, planEarthwork, secondsFor, stoneFor } from "./earthwork_plan.ts";
import { shutsGroundIn } from "./enclosure.ts";
import { Memo } from "./memo.ts";
import { addMoves, orderedMoves } from "./ordered_work.ts";
import { describeRefusal } from "./orders.ts";
import { extendStroke, SHAPES, type StrokeShape, shapeCells } from "./stroke.ts";
import type { Choice, Tool } from "./tool.ts";
import { findWayRound } from "./way_round.ts";
import { Worksite } from "./worksite.ts";

const MOST_LEVELS = 3;

/** All that the player is told of a stroke. */
interface Estimate extends Forecast {
  plan: Plan;
  stone: number;
  seconds: number;
  shutsIn: boolean;
  wayRound: Cell[];
}

/** Digs, fills or raises the cells of a dragged shape, by one level or several. */
export class EarthworkTool implements Tool {
  readonly cursor = "work";
  private readonly mostLevels: number;
  private readonly cliffLevels: number;
  private readonly estimates: Memo<Estimate>;
  levels: number;
  private shape: StrokeShape = "freehand";
  private stroke: Cell[] = [];

  constructor(
    private readonly game: Game,
    readonly id: EarthworkVerb,
  ) {
    const { world } = game;
    const range = world.value(id === "raise" ? "ground.raise_height" : "ground.dig_depth");
    this.mostLevels = Math.max(1, Math.min(MOST_LEVELS, range));
    this.cliffLevels = world.value("ground.max_slope") + 1;
    this.levels = id === "raise" ? Math.min(this.cliffLevels, this.mostLevels) : 1;
    this.estimates = new Memo(world);
  }

  again(): void {
    this.levels = (this.levels % this.mostLevels) + 1;
  }

  nextShape(): void {
    this.chooseShape(SHAPES[(SHAPES.indexOf(this.shape) + 1) % SHAPES.length]);
  }

  choices(): Choice[][] {
    const shapes = SHAPES.map((shape) => ({
      label: t(`moat.shape.${shape}`),
      glyph: shape,
      chosen: shape === this.shape,
      choose: () => this.chooseShape(shape),
    }));
    const depths = Array.from({ length: this.mostLevels }, (_, at) => {
      const name = at + 1 === this.cliffLevels && this.id !== "fill" ? this.id : "levels";
      const choose = () => {
        this.levels = at + 1;
      };
      return { label: t(`moat.depth.${name}`, { count: at + 1 }), chosen: at + 1 === this.levels, choose };
    });
    return [shapes, depths];
  }

  hint(): string {
    if (this.stroke.length === 0) return `${t(`moat.hint.${this.id}`)} ${t(`moat.hint.shape.${this.shape}`)}`;
    const { plan, stone, seconds } = this.estimate(this.stroke);
    return t(stone > 0 ? "moat.hint.paidStroke" : "moat.hint.stroke", { count: plan.levels.size, stone, seconds });
  }

  problem(aim: Aim): string | undefined {
    const { world, focusSide } = this.game;
    const { plan, stone, shutsIn, dam } = this.estimate(this.cells(aim));
    const lacking = stone - (world.standings[focusSide]?.stock?.stone ?? 0);
    if (plan.levels.size === 0) return describeRefusal("noWorkableCell");
    if (lacking > 0) return t("moat.lacking", { missing: t("moat.amount.stone", { amount: lacking }) });
    if (dam === "broken") return t("moat.hint.breaksDam");
    if (plan.gaps.length > 0) return t("moat.hint.gaps");
    return shutsIn && !isAvailable(world, "gate") ? t("moat.hint.shutsIn") : undefined;
  }

  note(aim: Aim): string | undefined {
    const { shutsIn, wayRound, dam } = this.estimate(this.cells(aim));
    if (shutsIn) return t("moat.hint.needsGate");
    const notes = [dam === "made" && t("moat.hint.makesDam"), wayRound.length > 0 && t("moat.hint.wayRound")];
    return notes.filter(Boolean).join(" ") || undefined;
  }

  press({ cell }: Aim): void {
    this.stroke = [cell];
  }

  drag({ point, cell }: Aim): void {
    if (this.stroke.length === 0) return;
    if (this.shape === "freehand") extendStroke(this.stroke, point);
    else this.stroke = shapeCells(this.shape, this.stroke[0], cell);
  }

  abandon(): void {
    this.stroke = [];
  }

  preview(aim: Aim, overlay: Overlay): void {
    const { plan, wetted, wayRound } = this.estimate(this.cells(aim));
    const cells = [...plan.levels.keys()].map((index) => this.game.world.ground.cell(index));
    const work = { do: this.id, cells, levels: [...plan.levels.values()], skipped: [...plan.skipped, ...plan.gaps] };
    overlay.earthworks = [...(overlay.earthworks ?? []), work];
    overlay.wetted = wetted;
    overlay.paths = [...(overlay.paths ?? []), { points: wayRound.map(centreOf), tone: "attack", bold: true }];
  }

  apply(aim: Aim, queue: boolean): boolean {
    const { orders, selection, world } = this.game;
    const drawn = this.cells(aim);
    const site = new Worksite(world, this.id);
    const passes = passesOf(site, planEarthwork(site, this.shape, drawn, this.levels));
    this.stroke = [];
    if (passes.length === 0) this.game.refuse(describeRefusal("noWorkableCell"));
    const send = (cells: Cell[], pass: number) =>
      orders.give({ do: this.id, cells, queue: queue || pass > 0 }, selection.workers, aim.point);
    return passes.length > 0 && passes.every(send);
  }

  private chooseShape(shape: StrokeShape): void {
    this.shape = shape;
    this.stroke = this.stroke.slice(0, 1);
  }

  private cells({ cell }: Aim): Cell[] {
    return this.stroke.length > 0 ? this.stroke : [cell];
  }

  private estimate(drawn: Cell[]): Estimate {
    const { world, selection, queuing } = this.game;
    return this.estimates.get([this.shape, this.levels, queuing, drawn], () => {
      const site = new Worksite(world, this.id);
      const plan = planEarthwork(site, this.shape, drawn, this.levels);
      const moves = new Map([...plan.levels].map(([index, levels]) => [index, levels * site.upward]));
      const underway = orderedMoves(world, queuing ? new Set() : selection.handles);
      const bars = this.id !== "fill" && this.shape !== "area" && this.levels >= this.cliffLevels;
      return {
        plan,
        stone: stoneFor(site, plan),
        seconds: secondsFor(site, plan, selection.workers),
        shutsIn: this.id !== "fill" && drawn.length > 1 && shutsGroundIn(world, moves, underway),
        wayRound: bars && plan.gaps.length === 0 ? findWayRound(world, drawn, addMoves(moves, underway)) : [],
        ...forecastEarthwork(world, moves, underway),
      };
    });
  }
}
