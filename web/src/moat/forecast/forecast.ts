// Where a fluid will go after an order, as marks for the overlay.

import type { Wetting } from "../render/overlay.ts";
import { Fluid, type FluidName } from "../view.ts";
import type { World } from "../world.ts";
import { Basin } from "./basin.ts";
import { type Flood, floodFrom } from "./flood.ts";
import { Flow } from "./flow.ts";

/** A long wall beside a river has many cells that are dams, and one flood says enough. */
const MOST_DAMS_TRIED = 32;

export interface Forecast {
  wetted: Wetting[];
  /** Whether the work breaks a dam, or makes one. */
  dam?: "broken" | "made";
}

/** The levels by which cells move, by their indexes: under 0 for a dig. */
type Moves = ReadonlyMap<number, number>;

/** After some work, and that which is already under way. */
export function forecastEarthwork(world: World, moves: Moves, underway: Moves = new Map()): Forecast {
  const basin = new Basin(world);
  const { ground } = basin;
  const flow = new Flow(basin);
  basin.assumeSources(moves.keys());
  const moved = (sign: number) => [...moves.keys()].filter((index) => Math.sign(moves.get(index) ?? 0) === sign);
  const burst = firstFlood(basin, moved(-1));
  for (const [index, levels] of new Map([...underway, ...moves])) {
    ground.altitude[index] = Math.max(0, ground.altitude[index] + levels);
    if (levels > 0) ground.fluid[index] = Fluid.dry;
  }
  if (burst) release(basin, flow, burst);
  for (const index of moves.keys()) flow.wake(index);
  flow.settle();
  const held = burst ? undefined : firstFlood(basin, moved(1));
  const flooded = burst ? floodMarks(world, burst, false) : held ? floodMarks(world, held, true) : [];
  const lasting = flowMarks(basin, flow);
  const marks = new Map([...flooded, ...lasting].map((mark) => [String(mark.cell), mark]));
  return { wetted: [...marks.values()], ...((burst || held) && { dam: burst ? "broken" : "made" }) };
}

/** If a cell is a dam, what breaking it would flood. */
export function forecastBurst(world: World, dam: number, heldBack: boolean): Wetting[] {
  const { ground } = world;
  if (ground.rise(dam) <= 0 || ground.neighbours(dam).every((next) => ground.fluid[next] === Fluid.dry)) return [];
  const basin = new Basin(world);
  basin.assumeSources([dam]);
  const flood = floodFrom(basin, dam);
  return flood ? floodMarks(world, flood, heldBack) : [];
}

export function forecastPour(world: World, target: number, fluid: FluidName): Wetting[] {
  const basin = new Basin(world);
  const flow = new Flow(basin);
  flow.pour(target, Fluid[fluid], world.value("fluid.bucket"));
  flow.settle();
  return flowMarks(basin, flow);
}

function firstFlood(basin: Basin, cells: number[]): Flood | undefined {
  const { ground } = basin;
  const shores = cells.filter(
    (index) => ground.rise(index) > 0 && ground.neighbours(index).some((next) => ground.fluid[next] !== Fluid.dry),
  );
  for (const index of shores.slice(0, MOST_DAMS_TRIED)) {
    const flood = floodFrom(basin, index);
    if (flood) return flood;
  }
  return undefined;
}

/** The dam is washed out, and the flood stays in the channels that it crosses. */
function release(basin: Basin, flow: Flow, { fluid, level, rings }: Flood): void {
  const { ground } = basin;
  const [[dam]] = rings;
  ground.altitude[dam] = Math.min(ground.altitude[dam], ground.original[dam], level);
  rings.forEach((ring, step) => {
    for (const index of ring) if (basin.isChannel(index)) flow.wet(index, fluid, step);
  });
}

function toneOf(fluid: number): FluidName {
  return fluid === Fluid.lava ? "lava" : "water";
}

function floodMarks({ ground }: World, { fluid, rings }: Flood, heldBack: boolean): Wetting[] {
  return rings.flatMap((ring, delay) =>
    ring.map((index) => ({ cell: ground.cell(index), tone: toneOf(fluid), delay, heldBack })),
  );
}

/** The cells that are wet at rest, and are not so now. */
function flowMarks({ ground, world }: Basin, { arrivals }: Flow): Wetting[] {
  return [...arrivals]
    .filter(([index]) => ground.fluid[index] !== Fluid.dry && ground.fluid[index] !== world.ground.fluid[index])
    .map(([index, delay]) => ({ cell: ground.cell(index), tone: toneOf(ground.fluid[index]), delay }));
}
