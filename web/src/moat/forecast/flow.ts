import { Cover, Fluid } from "../view.ts";
import type { Basin } from "./basin.ts";

/** A forecast stops here, far past the length of any trench that one stroke draws on a screen. */
const MOST_STEPS = 400;
/** A pour runs across this many bucketfuls of fluid that is already there. */
const POUR_SPAN = 4;

/** Wets a cell and, in a pocket, dries another. */
interface Move {
  from?: number;
  to: number;
  fluid: number;
}

/** Moves the fluids around some cells of a basin until they rest. */
export class Flow {
  /** The step at which each cell was last wetted. */
  readonly arrivals = new Map<number, number>();
  /** The cells that were wet at some time, and joined to a change. The others are at rest, and are left alone. */
  private readonly woken = new Set<number>();
  private steps = 0;

  constructor(private readonly basin: Basin) {}

  /** Takes in a change to a cell. */
  wake(changed: number): void {
    const { ground } = this.basin;
    const queue = [changed, ...ground.neighbours(changed)];
    for (const index of queue) {
      if (ground.fluid[index] === Fluid.dry || this.woken.has(index)) continue;
      this.woken.add(index);
      queue.push(...ground.neighbours(index));
    }
  }

  wet(index: number, fluid: number, step = this.steps): void {
    this.basin.ground.fluid[index] = fluid;
    this.arrivals.set(index, step);
    this.wake(index);
  }

  /** Wets up to `cells` cells from a target outward, lowest first, and none higher than it. */
  pour(target: number, fluid: number, cells: number): void {
    const { basin } = this;
    const { ground } = basin;
    const touched = [target];
    const met = new Set(touched);
    for (let done = 0, left = cells; done < cells * POUR_SPAN && left > 0; done++) {
      touched.sort((a, b) => ground.altitude[b] - ground.altitude[a] || this.apart(b, target) - this.apart(a, target));
      const index = touched.pop();
      if (index === undefined) return;
      if (basin.isWettable(index)) {
        this.wet(index, fluid);
        left--;
      }
      for (const next of ground.neighbours(index)) {
        const passes = left === cells || basin.isWettable(next) || ground.fluid[next] === fluid;
        if (!passes || ground.altitude[next] > ground.altitude[target] || met.has(next)) continue;
        met.add(next);
        touched.push(next);
      }
    }
  }

  settle(): void {
    for (let moved = true; moved && this.steps < MOST_STEPS; ) {
      this.steps++;
      this.coolLava();
      const moves = this.moves();
      for (const move of moves) this.apply(move);
      moved = moves.length > 0;
    }
  }

  private coolLava(): void {
    const { ground } = this.basin;
    for (const index of this.woken) {
      if (ground.fluid[index] !== Fluid.lava || this.basin.isSource(index)) continue;
      if (ground.neighbours(index).some((next) => ground.fluid[next] === Fluid.water)) this.harden(index);
    }
  }

  private harden(index: number): void {
    this.basin.ground.fluid[index] = Fluid.dry;
    this.basin.ground.cover[index] = Cover.obsidian;
  }

  private moves(): Move[] {
    const { basin } = this;
    const { ground } = basin;
    const moves: Move[] = [];
    const queue = [...this.woken].filter((index) => basin.isSource(index));
    const levels = new Map(queue.map((index) => [index, basin.surface(index)]));
    for (const index of queue) {
      const [surface, fluid] = [levels.get(index) ?? 0, ground.fluid[index]];
      for (const next of ground.neighbours(index)) {
        const altitude = ground.altitude[next];
        // A cut through a hill fills no higher than the fluid that enters it.
        const level = Math.min(basin.surface(next), Math.max(surface, altitude));
        if (ground.fluid[next] === fluid && level > (levels.get(next) ?? -1)) {
          levels.set(next, level);
          queue.push(next);
        } else if (basin.isWettable(next) && (altitude < surface || (altitude === surface && basin.isChannel(next)))) {
          moves.push({ to: next, fluid });
        }
      }
    }
    for (const index of this.woken) {
      if (ground.fluid[index] === Fluid.dry || levels.has(index)) continue;
      const pocket = [...basin.body(index)];
      for (const cell of pocket) levels.set(cell, 0);
      moves.push(...this.slide(pocket));
    }
    return moves;
  }

  /** The highest cell of a pocket moves to the lowest dry one beside it. The engine breaks ties its own way. */
  private slide(pocket: number[]): Move[] {
    const { ground } = this.basin;
    const { altitude } = ground;
    const shores = pocket.flatMap((index) => ground.neighbours(index)).filter((index) => this.basin.isWettable(index));
    if (shores.length === 0) return [];
    const to = shores.reduce((lowest, index) => (altitude[index] < altitude[lowest] ? index : lowest));
    const from = pocket.reduce((highest, index) =>
      (altitude[index] - altitude[highest] || this.apart(index, to) - this.apart(highest, to)) > 0 ? index : highest,
    );
    return altitude[to] < altitude[from] ? [{ from, to, fluid: ground.fluid[from] }] : [];
  }

  private apply({ from, to, fluid }: Move): void {
    const { ground } = this.basin;
    if (this.basin.isWettable(to)) this.wet(to, fluid);
    else if (ground.fluid[to] !== Fluid.dry && ground.fluid[to] !== fluid) this.harden(to);
    else return;
    if (from !== undefined) ground.fluid[from] = Fluid.dry;
  }

  /** The square of the distance between two cells. */
  private apart(a: number, b: number): number {
    const [[x, y], [otherX, otherY]] = [this.basin.ground.cell(a), this.basin.ground.cell(b)];
    return (x - otherX) ** 2 + (y - otherY) ** 2;
  }
}
