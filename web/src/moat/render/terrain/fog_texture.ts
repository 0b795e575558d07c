import type { World } from "../../world.ts";
import { ease } from "../noise.ts";
import { Currents } from "./currents.ts";
import { PATCH } from "./patch_shape.ts";
import { MIST_REACH, type Patch } from "./patches.ts";

const FADE_SECONDS = 0.35;
const STILL = 128;
const CORNERS = PATCH + 1;

/** What one patch's corners are fading toward. */
interface Goal {
  known: Uint8Array;
  seen: Uint8Array;
  sightVersion: number;
  settled: boolean;
  /** The last update in which the patch was on screen. */
  update: number;
}

/** A texel for each corner of a cell: how well it is known, how well it is seen, and the current there. */
export class FogTexture {
  readonly side: number;
  readonly texels: Uint8Array;
  /** The rows of texels that changed, for whoever uploads them to reset. */
  firstRow = 0;
  lastRow: number;
  private readonly goals = new Map<Patch, Goal>();
  private readonly currents: Currents;
  private readonly sums = new Uint8Array(CORNERS * (CORNERS + 2 * MIST_REACH));
  private updates = 0;

  constructor(private readonly world: World) {
    this.side = world.size + 1;
    this.lastRow = world.size;
    this.texels = new Uint8Array(this.side * this.side * 4);
    this.currents = new Currents(world.ground);
  }

  /** Takes in what is now explored around a patch. The mist is whole at the edge of the known ground. */
  chart(patch: Patch): void {
    const { explored } = this.world.ground;
    const goal = this.goalOf(patch);
    this.soften(explored, patch, goal.known, MIST_REACH, 0.54, 1);
    for (let at = 0; at < goal.known.length; at++) {
      const x = patch.left + (at % CORNERS);
      const y = patch.top + Math.floor(at / CORNERS);
      const around =
        this.cell(explored, x - 1, y - 1) &
        this.cell(explored, x, y - 1) &
        this.cell(explored, x - 1, y) &
        this.cell(explored, x, y);
      if (!around) goal.known[at] = 0;
    }
    goal.settled = false;
  }

  /** Moves the patches on screen toward their goals. One that has just come on screen is there at once. */
  fade(patches: readonly Patch[], seconds: number): void {
    this.updates++;
    for (const patch of patches) {
      const goal = this.goalOf(patch);
      if (goal.sightVersion !== this.world.sightVersion) {
        goal.sightVersion = this.world.sightVersion;
        this.soften(this.world.inSight, patch, goal.seen, 2, 0, 0.85);
        goal.settled = false;
      }
      const step = goal.update === this.updates - 1 ? Math.ceil((255 * seconds) / FADE_SECONDS) : 255;
      if (!goal.settled) goal.settled = this.approach(patch, goal, step);
      goal.update = this.updates;
    }
  }

  traceCurrents(): void {
    const { texels, side } = this;
    for (let at = 2; at < texels.length; at += 4) texels[at] = texels[at + 1] = STILL;
    this.currents.trace((x, y, flowX, flowY) => {
      for (let corner = 0; corner < 4; corner++) {
        const at = ((y + (corner >> 1)) * side + x + (corner & 1)) * 4;
        texels[at + 2] = texels[at + 2] + Math.round(flowX * 31);
        texels[at + 3] = texels[at + 3] + Math.round(flowY * 31);
      }
    });
    this.firstRow = 0;
    this.lastRow = side - 1;
  }

  private goalOf(patch: Patch): Goal {
    let goal = this.goals.get(patch);
    if (!goal) {
      const corners = CORNERS * CORNERS;
      goal = {
        known: new Uint8Array(corners),
        seen: new Uint8Array(corners),
        sightVersion: -1,
        settled: false,
        update: -1,
      };
      this.goals.set(patch, goal);
    }
    return goal;
  }

  private approach({ left, top }: Patch, goal: Goal, step: number): boolean {
    const rows = Math.min(CORNERS, this.side - top);
    const columns = Math.min(CORNERS, this.side - left);
    let moved = 0;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const at = ((top + row) * this.side + left + column) * 4;
        moved |= this.nudge(at, goal.known[row * CORNERS + column], step);
        moved |= this.nudge(at + 1, goal.seen[row * CORNERS + column], step);
      }
    }
    if (moved === 0) return true;
    this.firstRow = Math.min(this.firstRow, top);
    this.lastRow = Math.max(this.lastRow, top + rows - 1);
    return false;
  }

  /** Moves a value by at most a step, and gives how far it was from its goal. */
  private nudge(at: number, goal: number, step: number): number {
    const value = this.texels[at];
    if (goal !== value) this.texels[at] = value + Math.max(-step, Math.min(step, goal - value));
    return goal - value;
  }

  /** For each corner, the share of the cells within reach of it that are set, eased from `none` to `full`. */
  private soften(
    cells: Uint8Array,
    { left, top }: Patch,
    into: Uint8Array,
    reach: number,
    none: number,
    full: number,
  ): void {
    const { sums } = this;
    const span = 2 * reach;
    for (let row = 0; row < CORNERS + span - 1; row++) {
      const y = top + row - reach;
      let sum = 0;
      for (let x = left - reach; x < left + reach - 1; x++) sum += this.cell(cells, x, y);
      for (let column = 0; column < CORNERS; column++) {
        sum += this.cell(cells, left + column + reach - 1, y);
        sums[row * CORNERS + column] = sum;
        sum -= this.cell(cells, left + column - reach, y);
      }
    }
    for (let at = 0; at < into.length; at++) {
      let count = 0;
      for (let row = 0; row < span; row++) count += sums[at + row * CORNERS];
      into[at] = 255 * ease((count / (span * span) - none) / (full - none));
    }
  }

  /** Past the edge of the map, the edge goes on, so that no mist gathers there. */
  private cell(cells: Uint8Array, x: number, y: number): number {
    const last = this.world.size - 1;
    return cells[Math.max(0, Math.min(last, y)) * this.world.size + Math.max(0, Math.min(last, x))];
  }
}
