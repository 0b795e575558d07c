export type Vector = readonly [x: number, y: number, z: number];

/** The height of the slab that a building stands on. */
export const FLOOR = 0.12;

/** The height of a gate's deck, which units walk on. */
export const DECK = 0.05;

/** 0xRRGGBB, with TEAM or GLOW added. */
export type Paint = number;

/** The colour is multiplied by the side's. */
export const TEAM = 1 << 24;
/** The surface gives its own light. */
export const GLOW = 2 << 24;

export const SIDE: Paint = TEAM | 0xffffff;
export const SIDE_DARK: Paint = TEAM | 0xb8b8b8;

/** How a part moves around its pivot. piece.vert.glsl has the same numbers. */
export const Motion = {
  none: 0,
  leftLeg: 1,
  rightLeg: 2,
  leftArm: 3,
  rightArm: 4,
  wheel: 5,
  hover: 6,
  flutter: 7,
  wing: 8,
  door: 9,
} as const;

/** Parts that are drawn only when an instance has all their bits. */
export const Gear = {
  none: 0,
  weapon: 1 << 0,
  axe: 1 << 1,
  pick: 1 << 2,
  hammer: 1 << 3,
  spade: 1 << 4,
  bucket: 1 << 5,
  water: 1 << 6,
  lava: 1 << 7,
  wood: 1 << 8,
  stone: 1 << 9,
  scaffold: 1 << 10,
  /** In a model that holds all four races, the parts of each. */
  humans: 1 << 11,
  elves: 1 << 12,
  dwarves: 1 << 13,
  demons: 1 << 14,
} as const;

/** What a piece holds when it has nothing to do. */
export const RESTING_GEAR = Gear.weapon | Gear.pick;

/** A flat convex polygon, counter-clockwise from outside. */
export interface Face {
  points: Vector[];
  normal: Vector;
  paint: Paint;
  motion: number;
  pivot: Vector;
  gear: number;
  /** The solid that it belongs to. Buildings rise one solid at a time. */
  block: number;
}

export const VERTEX_FLOATS = 16;

export interface Model {
  faces: readonly Face[];
  /** Those that are drawn, in order. The default is all. */
  drawn?: readonly Face[];
  /** The gear that shows the model, among others in one mesh. */
  variant?: number;
}

/** Position, gear; normal, building order; colour, paint flags; pivot, motion. */
export function pack(...models: Model[]): { vertices: Float32Array; indexes: Uint16Array } {
  const vertices: number[] = [];
  const indexes: number[] = [];
  for (const { faces, drawn = faces, variant = Gear.none } of models) {
    const order = buildingOrder(faces);
    for (const { points, normal, paint, motion, pivot, gear, block } of drawn) {
      const first = vertices.length / VERTEX_FLOATS;
      const colour = [(paint >> 16) & 255, (paint >> 8) & 255, paint & 255].map((channel) => channel / 255);
      const rank = order.get(block) ?? 0;
      for (const point of points)
        vertices.push(...point, gear | variant, ...normal, rank, ...colour, paint >> 24, ...pivot, motion);
      for (let corner = 2; corner < points.length; corner++) indexes.push(first, first + corner - 1, first + corner);
    }
  }
  return { vertices: new Float32Array(vertices), indexes: new Uint16Array(indexes) };
}

/** The share of the work after which each block is laid: lowest first, and scaffolding from the start. */
export function buildingOrder(faces: readonly Face[]): Map<number, number> {
  const heights = new Map<number, number>();
  for (const { points, block, gear } of faces) {
    if (gear === Gear.scaffold) continue;
    heights.set(block, Math.max(heights.get(block) ?? -1, ...points.map((point) => point[1])));
  }
  const blocks = [...heights].sort((a, b) => a[1] - b[1]);
  return new Map(blocks.map(([block], rank) => [block, (0.98 * rank) / blocks.length]));
}
