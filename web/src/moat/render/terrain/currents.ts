import type { Ground } from "../../ground.ts";
import { Fluid, Marks } from "../../view.ts";

/** Which way fluids are seen to run: away from a source, or along a river whose source is still unexplored. */
export class Currents {
  /** For each wet cell, 1 more than its steps from where its stream begins; 0 for still fluid. */
  private readonly steps: Int32Array;
  private readonly wet: number[] = [];
  private readonly queue: number[] = [];

  constructor(private readonly ground: Ground) {
    this.steps = new Int32Array(ground.size * ground.size);
  }

  /** Calls `visit` for each wet cell with its current, which is no longer than 1. */
  trace(visit: (x: number, y: number, flowX: number, flowY: number) => void): void {
    const { fluid, marks, size } = this.ground;
    const { wet, steps } = this;
    for (const index of wet) steps[index] = 0;
    wet.length = 0;
    for (let index = 0; index < fluid.length; index++) if (fluid[index] !== Fluid.dry) wet.push(index);
    this.spread(wet.filter((index) => marks[index] & Marks.source));
    const unfed = wet.filter((index) => steps[index] === 0 && marks[index] & Marks.bed);
    for (const index of unfed.sort((a, b) => this.upstream(b) - this.upstream(a)))
      if (steps[index] === 0) this.spread([index]);
    for (const index of wet) {
      const x = index % size;
      const y = Math.floor(index / size);
      const flowX = this.rise(index, x + 1, y) - this.rise(index, x - 1, y);
      const flowY = this.rise(index, x, y + 1) - this.rise(index, x, y - 1);
      const length = Math.hypot(flowX, flowY) || 1;
      visit(x, y, flowX / length, flowY / length);
    }
  }

  /** Rivers run downhill, and toward the centre of the map. */
  private upstream(index: number): number {
    const { size, altitude } = this.ground;
    return altitude[index] * size + Math.abs((index % size) - size / 2) + Math.abs(index / size - size / 2);
  }

  private rise(from: number, x: number, y: number): number {
    const there = this.ground.contains(x, y) ? this.steps[this.ground.index(x, y)] : 0;
    return there === 0 ? 0 : Math.sign(there - this.steps[from]);
  }

  private spread(springs: number[]): void {
    const { ground, steps, queue } = this;
    const reach = (from: number, x: number, y: number) => {
      const index = ground.index(x, y);
      if (!ground.contains(x, y) || steps[index] !== 0 || ground.fluid[index] !== ground.fluid[from]) return;
      steps[index] = steps[from] + 1;
      queue.push(index);
    };
    queue.length = 0;
    for (const index of springs) {
      steps[index] = 1;
      queue.push(index);
    }
    for (const index of queue) {
      const x = index % ground.size;
      const y = Math.floor(index / ground.size);
      reach(index, x - 1, y);
      reach(index, x + 1, y);
      reach(index, x, y - 1);
      reach(index, x, y + 1);
    }
  }
}
