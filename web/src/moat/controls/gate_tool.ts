import type { Game } from "../game.ts";
import { isGate } from "../gates.ts";
import type { Point } from "../render/camera.ts";
import type { Overlay } from "../render/overlay.ts";
import type { BuildingKind, Cell } from "../view.ts";
import { instruction } from "../wording.ts";
import { type Aim, centreOf } from "./aim.ts";
import { BuildTool } from "./build_tool.ts";
import { builtCells, siteRefusals, square } from "./ground_checks.ts";
import { Memo } from "./memo.ts";

/** A gate goes to the nearest place where it fits, within this many cells of the pointer. */
const SNAP_CELLS = 3.5;

/** Places a gate. It shows the stretches of moat and rampart that can take one, and snaps to them. */
export class GateTool extends BuildTool {
  private readonly fitting: Memo<Cell[]>;

  constructor(game: Game, id: BuildingKind) {
    super(game, id);
    this.fitting = new Memo(game.world);
  }

  override hint(): string {
    return instruction(this.places().length > 0 ? "moat.hint.gate" : "moat.hint.noGatePlace");
  }

  guide(overlay: Overlay): void {
    overlay.cells = this.places().map((cell) => ({ cell, tone: "move", filled: true }));
  }

  protected override centre({ point }: Aim): Point {
    const away = ([x, y]: Cell) => Math.hypot(x + 0.5 - point.x, y + 0.5 - point.y);
    const [nearest] = this.places()
      .filter((cell) => away(cell) <= SNAP_CELLS)
      .sort((a, b) => away(a) - away(b));
    return nearest ? centreOf(nearest) : point;
  }

  protected override refusals(corner: Cell, built = builtCells(this.game.world, true)): (string | undefined)[] {
    const { world } = this.game;
    const { ground } = world;
    const cells = square(corner, this.side);
    const reshaped = cells.map((cell) => ground.index(...cell)).filter((index) => ground.rise(index) !== 0);
    const reach = this.side + world.value("gate.spacing");
    const [x, y] = [corner[0] + this.side / 2, corner[1] + this.side / 2];
    const crowded = [...world.pieces.values()].some(
      (piece) =>
        Math.abs(piece.x - x) < reach && Math.abs(piece.y - y) < reach && isGate(piece) && world.isFriend(piece.side),
    );
    let code = crowded ? "gateTooNear" : undefined;
    if (reshaped.length < this.side) code = "noEarthwork";
    if (reshaped.some((index) => !ground.ownEarthwork[index])) code = "foreignEarthwork";
    return siteRefusals(world, cells, built, true).map((refusal) => refusal ?? code);
  }

  /** The dug and raised cells on screen on which a gate can be centred. */
  private places(): Cell[] {
    const { world, camera } = this.game;
    const { ground } = world;
    return this.fitting.get([camera.x >> 2, camera.y >> 2, camera.distance >> 2], () => {
      const built = builtCells(world, true);
      const places: Cell[] = [];
      for (let index = 0; index < ground.altitude.length; index++) {
        const cell = ground.rise(index) === 0 ? undefined : ground.cell(index);
        if (!cell || !camera.sees(...cell, camera.elevation, 10)) continue;
        if (this.refusals(this.cornerAround(centreOf(cell)), built).every((refusal) => !refusal)) places.push(cell);
      }
      return places;
    });
  }
}
