import { Cover, Fluid, Marks } from "./view.ts";

export const RUN_HEADER_BYTES = 6;
export const CELL_BYTES = 6;
/** The amount of a raised cell holds its wear in this many bits, and its builder above them. */
export const WEAR_BITS = 12;

/** The steps to the four cells that share a side with a cell. */
const STEPS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
] as const;

/** What can be seen to happen to a cell. "flooded" is by a dam that burst, and "wetted" by any other flow. */
export type Happening = "crumbled" | "worn" | "wetted" | "flooded" | "hardened";

/** The cells that changed since their reader last took them. */
export class DirtyCells {
  private readonly marked: Uint8Array;
  private indexes: number[] = [];

  constructor(cells: number) {
    this.marked = new Uint8Array(cells);
  }

  add(index: number): void {
    if (this.marked[index]) return;
    this.marked[index] = 1;
    this.indexes.push(index);
  }

  take(): number[] {
    const taken = this.indexes;
    this.indexes = [];
    for (const index of taken) this.marked[index] = 0;
    return taken;
  }
}

/** The map as last seen. Cell (x, y) is at index y * size + x in every array. */
export class Ground {
  readonly altitude: Uint8Array;
  /** The altitude before any digging. */
  readonly original: Uint8Array;
  readonly cover: Uint8Array;
  readonly biome: Uint8Array;
  readonly fluid: Uint8Array;
  readonly marks: Uint8Array;
  readonly amount: Uint16Array;
  readonly explored: Uint8Array;
  /** 1 under a finished gate, whose team walks there at the original altitude. */
  readonly decked: Uint8Array;
  /** 1 on the dug or raised cells that the viewer's team worked first. */
  readonly ownEarthwork: Uint8Array;
  /** Told of what happens to explored cells, except in a full view. */
  onHappening: (index: number, what: Happening) => void = () => {};
  private decks: number[] = [];
  private readonly readers = new Set<DirtyCells>();

  constructor(readonly size: number) {
    const cells = size * size;
    this.altitude = new Uint8Array(cells);
    this.original = new Uint8Array(cells);
    this.cover = new Uint8Array(cells);
    this.biome = new Uint8Array(cells);
    this.fluid = new Uint8Array(cells);
    this.marks = new Uint8Array(cells);
    this.amount = new Uint16Array(cells);
    this.explored = new Uint8Array(cells);
    this.decked = new Uint8Array(cells);
    this.ownEarthwork = new Uint8Array(cells);
  }

  /** Gives a reader its own record of changes, which starts with every explored cell. */
  track(): DirtyCells {
    const reader = new DirtyCells(this.explored.length);
    this.explored.forEach((explored, index) => {
      if (explored) reader.add(index);
    });
    this.readers.add(reader);
    return reader;
  }

  untrack(reader: DirtyCells): void {
    this.readers.delete(reader);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.size && y < this.size;
  }

  index(x: number, y: number): number {
    return Math.floor(y) * this.size + Math.floor(x);
  }

  cell(index: number): [x: number, y: number] {
    return [index % this.size, Math.floor(index / this.size)];
  }

  /** The cells of the map that share a side with one. */
  neighbours(index: number): number[] {
    const [x, y] = this.cell(index);
    return STEPS.filter(([dx, dy]) => this.contains(x + dx, y + dy)).map(([dx, dy]) => this.index(x + dx, y + dy));
  }

  /** The levels by which a cell was raised, or, under 0, dug. */
  rise(index: number): number {
    return this.altitude[index] - this.original[index];
  }

  /** The side that raised a cell. */
  builder(index: number): number {
    return this.amount[index] >> WEAR_BITS;
  }

  /** The health that the top level of a raised cell has lost. */
  wear(index: number): number {
    return this.rise(index) > 0 ? this.amount[index] & ((1 << WEAR_BITS) - 1) : 0;
  }

  /** Replaces the cells that are under gates. */
  setDecks(indexes: number[]): void {
    if (String(indexes) === String(this.decks)) return;
    for (const index of this.decks) this.decked[index] = 0;
    for (const index of indexes) this.decked[index] = 1;
    for (const index of [...this.decks, ...indexes]) for (const reader of this.readers) reader.add(index);
    this.decks = indexes;
  }

  isDeposit(index: number): boolean {
    const cover = this.cover[index];
    return cover === Cover.forest || cover === Cover.quarry || cover === Cover.obsidian;
  }

  /** Applies a view's runs of cells. After a full view, cells that it leaves out are unexplored. */
  apply(bytes: Uint8Array, full: boolean): void {
    const stale = full ? this.explored.slice() : undefined;
    const data = new DataView(bytes.buffer, bytes.byteOffset);
    for (let at = 0; at + RUN_HEADER_BYTES <= bytes.length; ) {
      const first = data.getUint32(at, true);
      const end = first + data.getUint16(at + 4, true);
      at += RUN_HEADER_BYTES;
      for (let index = first; index < end; index++, at += CELL_BYTES) {
        const watched = !full && this.explored[index];
        const rise = this.rise(index);
        const wear = this.wear(index);
        const fluid = this.fluid[index];
        this.store(index, data.getUint32(at, true), data.getUint16(at + 4, true), 1);
        const what = watched && this.happening(index, rise, wear, fluid);
        if (what) this.onHappening(index, what);
      }
      this.ownEarthwork.fill(0, first, end);
      stale?.fill(0, first, end);
    }
    stale?.forEach((forgotten, index) => {
      if (forgotten) this.store(index, 0, 0, 0);
    });
  }

  /** What became of a cell that had this rise, wear and fluid. */
  private happening(index: number, rise: number, wear: number, fluid: number): Happening | undefined {
    if (rise > 0 && this.rise(index) < rise) return "crumbled";
    if (this.wear(index) > wear) return "worn";
    if (this.fluid[index] === fluid) return undefined;
    if (this.fluid[index] !== Fluid.dry) return this.marks[index] & Marks.spilt ? "flooded" : "wetted";
    return this.cover[index] >= Cover.obsidian ? "hardened" : undefined;
  }

  private store(index: number, packed: number, amount: number, explored: number): void {
    if (this.explored[index] === explored && this.amount[index] === amount && this.packed(index) === packed) return;
    this.altitude[index] = packed & 255;
    this.original[index] = (packed >>> 8) & 255;
    this.cover[index] = (packed >>> 16) & 15;
    this.biome[index] = (packed >>> 20) & 15;
    this.fluid[index] = (packed >>> 24) & 15;
    this.marks[index] = packed >>> 28;
    this.amount[index] = amount;
    this.explored[index] = explored;
    for (const reader of this.readers) reader.add(index);
  }

  private packed(index: number): number {
    const low = this.altitude[index] | (this.original[index] << 8);
    const look = this.cover[index] | (this.biome[index] << 4);
    const wet = this.fluid[index] | (this.marks[index] << 4);
    return (low | (look << 16) | (wet << 24)) >>> 0;
  }
}
