import { t } from "../../ui/i18n.ts";
import { describeShortfall, hasAbility, isArmed, kindName } from "../catalogue.ts";
import type { Game } from "../game.ts";
import { scorchingCells } from "../hazards.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import type { Overlay } from "../render/overlay.ts";
import { footprintOf, raceOf } from "../render/placement.ts";
import type { BuildingKind, Cell } from "../view.ts";
import { instruction } from "../wording.ts";
import type { Aim } from "./aim.ts";
import { siteRefusals, square } from "./ground_checks.ts";
import { describeRefusal } from "./orders.ts";
import type { Tool } from "./tool.ts";

const RETURN_CELLS = 24;
const GROVE_CELLS = 2;

/** Places a building, with a ghost that shows which cells stand in the way. */
export class BuildTool implements Tool {
  readonly cursor = "work";
  protected readonly side: number;
  /** The deposit that each builder was taken off. */
  private readonly interrupted = new Map<Piece, Cell>();

  constructor(
    protected readonly game: Game,
    readonly id: BuildingKind,
  ) {
    this.side = footprintOf(game.world, id);
  }

  hint(): string {
    return instruction("moat.hint.build", {
      building: kindName(this.id, raceOf(this.game.world, this.game.focusSide)),
    });
  }

  problem(aim: Aim): string | undefined {
    const { world } = this.game;
    const plot = square(this.corner(aim), this.side).map((cell) => world.ground.index(...cell));
    return (
      this.obstacle(aim) ?? (scorchingCells(world, this.id, plot).length > 0 ? t("moat.hint.scorched") : undefined)
    );
  }

  preview(aim: Aim, overlay: Overlay): void {
    const { world, focusSide } = this.game;
    const corner = this.corner(aim);
    const valid = this.refusals(corner).map((refusal) => refusal === undefined);
    overlay.ghost = { kind: this.id, side: focusSide, corner, valid };
    if (isArmed(this.id)) {
      const radius = world.value(`${this.id}.range`);
      overlay.ranges = [{ x: corner[0] + this.side / 2, y: corner[1] + this.side / 2, radius, tone: "attack" }];
    }
  }

  apply(aim: Aim, queue: boolean): boolean {
    const { orders, selection, focusSide } = this.game;
    const builders = selection.workers.filter((worker) => worker.side === focusSide);
    const order = { do: "build", kind: this.id, to: this.corner(aim), ...(queue && { queue }) } as const;
    // A doubtful site is sent all the same, but the tool stays armed for a second try.
    const placed = orders.give(order, builders, aim.point) && this.obstacle(aim) === undefined;
    if (placed && !hasAbility(this.id, "takesLoads")) this.noteWork(builders, aim);
    return placed;
  }

  /** Builders taken off a deposit nearby go back to it after the last site. */
  putDown(): void {
    const crews = new Map<string, { to: Cell; crew: Piece[] }>();
    for (const [builder, to] of this.interrupted) {
      if (!this.game.world.pieces.has(builder.id)) continue;
      crews.set(String(to), { to, crew: [...(crews.get(String(to))?.crew ?? []), builder] });
    }
    for (const { to, crew } of crews.values()) this.game.orders.give({ do: "harvest", to, queue: true }, crew);
  }

  private noteWork(builders: Piece[], { cell: [x, y] }: Aim): void {
    for (const builder of builders) {
      const task = builder.state.tasks?.at(-1);
      if (task?.do === "harvest" && Math.hypot(task.to[0] - x, task.to[1] - y) <= RETURN_CELLS)
        this.interrupted.set(builder, this.lastingDeposit(task.to));
    }
  }

  /** The old cell may be spent before the tool is put down, so builders return to the fullest that nobody is on. */
  private lastingDeposit([x, y]: Cell): Cell {
    const { ground, pieces } = this.game.world;
    const worked = new Set([...pieces.values()].map(({ state }) => String(state.tasks?.[0]?.to)));
    const coverOf = (cell: Cell) => ground.cover[ground.index(...cell)];
    const worth = (cell: Cell) =>
      (worked.has(String(cell)) ? 0 : ground.amount[ground.index(...cell)]) - Math.hypot(cell[0] - x, cell[1] - y);
    const [best] = square([x - GROVE_CELLS, y - GROVE_CELLS], 2 * GROVE_CELLS + 1)
      .filter((cell) => ground.contains(...cell) && ground.isDeposit(ground.index(...cell)))
      .filter((cell) => !ground.isDeposit(ground.index(x, y)) || coverOf(cell) === coverOf([x, y]))
      .sort((a, b) => worth(b) - worth(a));
    return best ?? [x, y];
  }

  private obstacle(aim: Aim): string | undefined {
    const code = this.refusals(this.corner(aim)).find((refusal) => refusal !== undefined);
    return code ? describeRefusal(code) : describeShortfall(this.game.world, this.game.focusSide, this.id);
  }

  private corner(aim: Aim): Cell {
    return this.cornerAround(this.centre(aim));
  }

  protected centre({ point }: Aim): Point {
    return point;
  }

  protected cornerAround(point: Point): Cell {
    const last = this.game.world.size - this.side;
    const snap = (centre: number) => Math.min(last, Math.max(0, Math.round(centre - this.side / 2)));
    return [snap(point.x), snap(point.y)];
  }

  protected refusals(corner: Cell): (string | undefined)[] {
    const { world } = this.game;
    return siteRefusals(world, square(corner, this.side));
  }
}
