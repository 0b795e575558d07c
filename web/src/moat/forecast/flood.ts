import { Fluid } from "../view.ts";
import type { Basin } from "./basin.ts";

export interface Flood {
  fluid: number;
  /** The surface of the fluid behind the dam. */
  level: number;
  /** The cells that it covers, one ring for each step, from the dam on. */
  rings: number[][];
}

interface Reservoir {
  shore: number;
  level: number;
  cells: Set<number>;
  fed: boolean;
}

/** What a raised cell lets go if it loses a level, with its reservoir full. Nothing, if it is no dam. */
export function floodFrom(basin: Basin, dam: number): Flood | undefined {
  const { ground, world } = basin;
  const reservoir = ground.rise(dam) > 0 ? reservoirBehind(basin, dam) : undefined;
  if (!reservoir) return undefined;
  const { level, cells } = reservoir;
  const fluid = ground.fluid[reservoir.shore];
  const taken = new Set([dam]);
  const isOpen = (index: number) =>
    !taken.has(index) &&
    !cells.has(index) &&
    ground.altitude[index] <= level &&
    basin.isBare(index) &&
    !basin.isSource(index) &&
    (ground.fluid[index] === Fluid.dry || ground.fluid[index] === fluid);
  /** Takes the open cells that touch a ring on that many sides. */
  const takeBeside = (ring: number[], sides: number) => {
    const touches = new Map<number, number>();
    for (const next of ring.flatMap((index) => ground.neighbours(index)))
      touches.set(next, (touches.get(next) ?? 0) + 1);
    const found = [...touches.keys()].filter((index) => (touches.get(index) ?? 0) >= sides && isOpen(index));
    for (const index of found) taken.add(index);
    return found;
  };
  if (!ground.neighbours(dam).some(isOpen)) return undefined;

  const full = Math.min(cells.size * world.value("flood.spread"), world.value("flood.cells"));
  let volume = fluid === Fluid.lava ? Math.floor(full * world.value("flood.lava_share")) : full;
  const rings: number[][] = [];
  for (let ring = [dam]; ring.length > 0 && volume > 0; ) {
    rings.push(ring);
    volume -= ring.length;
    ring = takeBeside(ring, 1);
    if (rings.length % 2 === 0) ring.push(...takeBeside(ring, 2));
  }
  return rings.length > 0 ? { fluid, level, rings } : undefined;
}

/** Of the fluids that stand against a cell, the one upstream. */
function reservoirBehind(basin: Basin, dam: number): Reservoir | undefined {
  const { ground } = basin;
  const [upstream] = ground
    .neighbours(dam)
    .filter((shore) => ground.fluid[shore] !== Fluid.dry && basin.surface(shore) + 1 >= ground.original[dam])
    .map((shore) => {
      const cells = basin.body(shore, dam);
      return { shore, level: basin.surface(shore), cells, fed: [...cells].some((index) => basin.isSource(index)) };
    })
    .sort(
      (a, b) => b.level - a.level || Number(b.fed) - Number(a.fed) || b.cells.size - a.cells.size || a.shore - b.shore,
    );
  return upstream;
}
