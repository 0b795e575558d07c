import type { Piece } from "../piece.ts";
import { type Cell, Fluid, MAX_ORDER_CELLS, Marks } from "../view.ts";
import { avoidObstacles, cliffLevels, closeRing, findGaps, joinEnds } from "./barrier.ts";
import type { StrokeShape } from "./stroke.ts";
import type { Worksite } from "./worksite.ts";

/** The work that a stroke comes to. */
export interface Plan {
  /** The levels of work on each cell that has any, by index. */
  levels: Map<number, number>;
  /** The cells that something keeps the work off. */
  skipped: Cell[];
  /** Where units will still get through a moat or a rampart. */
  gaps: Cell[];
}

/** With enough levels for a cliff, a chain is meant to bar the way. Otherwise each cell moves by that many. */
export function planEarthwork(site: Worksite, shape: StrokeShape, drawn: readonly Cell[], depth: number): Plan {
  const { ground } = site.world;
  const isChain = shape !== "area" && site.verb !== "fill" && drawn.length > 1;
  const bars = isChain && depth > site.maxSlope;
  let cells = drawn;
  if (bars) cells = joinEnds(site, shape === "freehand" ? closeRing(cells) : cells);
  if (isChain) cells = avoidObstacles(site, cells);
  if (isChain && !bars && site.verb === "dig") cells = withoutBeds(site, cells);
  const indexes = [...new Set(cells.map((cell) => ground.index(...cell)))];
  const levels = bars
    ? cliffLevels(site, indexes, depth)
    : new Map(indexes.map((index) => [index, Math.min(depth, site.levelsLeft(index))]));
  return {
    levels: new Map([...levels].filter(([, count]) => count > 0)),
    skipped: indexes.filter((index) => site.isBarred(index)).map((index) => ground.cell(index)),
    gaps: bars ? findGaps(site, cells, levels) : [],
  };
}

/** A trench leaves alone the river or the pond that it meets. Dug too, its fluid would lie lower than the trench. */
function withoutBeds({ world: { ground } }: Worksite, cells: readonly Cell[]): readonly Cell[] {
  const isWetBed = (index: number) =>
    ground.fluid[index] !== Fluid.dry && (ground.marks[index] & Marks.bed) !== 0 && ground.rise(index) === 0;
  const others = cells.filter((cell) => !isWetBed(ground.index(...cell)));
  return others.length > 0 ? others : cells;
}

/** An order moves its cells by one level, so a plan is an order for each level, and more if it has too many cells. */
export function passesOf({ world }: Worksite, { levels }: Plan): Cell[][] {
  const passes: Cell[][] = [];
  for (let level = 0; level < Math.max(0, ...levels.values()); level++) {
    const cells = [...levels].filter(([, count]) => count > level).map(([index]) => world.ground.cell(index));
    for (let at = 0; at < cells.length; at += MAX_ORDER_CELLS) passes.push(cells.slice(at, at + MAX_ORDER_CELLS));
  }
  return passes;
}

export function stoneFor(site: Worksite, { levels }: Plan): number {
  return [...levels].reduce((sum, [index, count]) => sum + site.stone(index, count), 0);
}

/** About how long a crew takes: its walk there, and its share of the work and of the walk along it. */
export function secondsFor(site: Worksite, { levels }: Plan, crew: readonly Piece[]): number {
  const { world } = site;
  const [leader] = crew;
  if (!leader || levels.size === 0) return 0;
  const spades = world.standings[leader.side]?.research?.includes("spades") ? world.value("spades.effect") : 1;
  const speed = world.value(`${leader.kind}.speed`);
  const cells = [...levels.keys()].map((index) => world.ground.cell(index));
  const distances = crew.map((worker) => Math.min(...cells.map(([x, y]) => Math.hypot(x - worker.x, y - worker.y))));
  const hands = Math.min(crew.length, levels.size);
  // Each worker steps past the cells that the others have taken.
  const step = Math.sqrt(hands) / speed;
  const work = [...levels].reduce((sum, [index, count]) => sum + site.seconds(index, count) * spades + count * step, 0);
  return Math.ceil(distances.reduce((sum, distance) => sum + distance, 0) / crew.length / speed + work / hands);
}
