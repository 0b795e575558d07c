import type { DirtyCells } from "../../ground.ts";
import type { Camera } from "../camera.ts";
import { LEVEL } from "../dimensions.ts";
import type { Relief } from "../relief.ts";
import { PATCH } from "./patch_shape.ts";
import { wearStage } from "./rampart_mesh.ts";

/** How far what belongs to a patch reaches past its ground: sideways with shadows, up with trees, down with cliffs. */
const OVERHANG = 1.5;
const TREETOPS = 2.2;
const DROP = 3;

/** The mist thins over this many cells at the edge of what is explored. */
export const MIST_REACH = 3;

export interface Patch {
  left: number;
  top: number;
  /** The range of its known ground, in levels. It only widens, and is empty until some is known. */
  lowest: number;
  highest: number;
  meshStale: boolean;
  plantingStale: boolean;
}

/** Cuts the map into squares, and keeps account of which are on screen and which have changed. */
export class Patches {
  readonly all: Patch[] = [];
  /** Nearest first. */
  readonly visible: Patch[] = [];
  /** Set when a cell gets wet or dry; cleared by whoever acts on it. */
  fluidsChanged = false;
  private readonly across: number;
  private readonly changes: DirtyCells;
  /** All that a cell's mesh depends on, as last seen. A deposit that only shrinks leaves it the same. */
  private readonly shapes: Int32Array;

  constructor(private readonly relief: Relief) {
    this.across = Math.ceil(relief.size / PATCH);
    this.shapes = new Int32Array(relief.size * relief.size);
    this.changes = relief.world.ground.track();
    for (let top = 0; top < relief.size; top += PATCH) {
      for (let left = 0; left < relief.size; left += PATCH) {
        this.all.push({ left, top, lowest: 255, highest: -1, meshStale: false, plantingStale: false });
      }
    }
  }

  dispose(): void {
    this.relief.world.ground.untrack(this.changes);
  }

  takeChanges(): void {
    for (const index of this.changes.take()) this.noteChange(index);
  }

  /** Lists the patches on screen, and says whether the list changed. */
  cull(camera: Camera): boolean {
    let count = 0;
    let changed = false;
    for (let at = this.all.length - 1; at >= 0; at--) {
      const patch = this.all[at];
      if (!isOnScreen(patch, camera)) continue;
      changed ||= this.visible[count] !== patch;
      this.visible[count++] = patch;
    }
    changed ||= count !== this.visible.length;
    this.visible.length = count;
    return changed;
  }

  private noteChange(index: number): void {
    const { ground, size } = this.relief.world;
    const x = index % size;
    const y = Math.floor(index / size);
    const level = this.relief.level(x, y);
    const own = this.patchAt(x, y);
    own.plantingStale = true;
    if (level >= 0) {
      own.lowest = Math.min(own.lowest, level);
      own.highest = Math.max(own.highest, level);
    }
    const fluid = ground.fluid[index];
    const look = ground.cover[index] | (ground.biome[index] << 3) | (ground.marks[index] << 6);
    const shape =
      fluid |
      ((level + 1) << 2) |
      (ground.original[index] << 11) |
      (look << 19) |
      (wearStage(this.relief, index) << 29);
    const before = this.shapes[index];
    if (shape === before) return;
    this.shapes[index] = shape;
    this.fluidsChanged ||= (before & 3) !== fluid;
    // A cell shapes the edges of its neighbours, and the mist farther off when it is explored.
    const reach = before === 0 || shape === 0 ? MIST_REACH : 1;
    for (let corner = 0; corner < 4; corner++) {
      const patch = this.patchAt(x + (corner & 1 ? reach : -reach), y + (corner & 2 ? reach : -reach));
      patch.meshStale = true;
    }
  }

  private patchAt(x: number, y: number): Patch {
    const column = Math.min(this.across - 1, Math.max(0, Math.floor(x / PATCH)));
    const row = Math.min(this.across - 1, Math.max(0, Math.floor(y / PATCH)));
    return this.all[row * this.across + column];
  }
}

function isOnScreen({ left, top, lowest, highest }: Patch, camera: Camera): boolean {
  // At the near edge of the map, the cut goes all the way down.
  const bottom = (top + PATCH < camera.relief.size ? lowest * LEVEL : 0) - DROP;
  const summit = highest * LEVEL + TREETOPS;
  return highest >= 0 && camera.seesBox(left + PATCH / 2, top + PATCH / 2, PATCH / 2 + OVERHANG, bottom, summit);
}
