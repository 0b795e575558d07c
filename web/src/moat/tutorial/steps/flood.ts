import { builtCells } from "../../controls/ground_checks.ts";
import { forecastEarthwork } from "../../forecast/forecast.ts";
import { type Cell, Cover, Fluid, Marks } from "../../view.ts";
import type { World } from "../../world.ts";
import { A_WORKER, send, WORKERS } from "../advice.ts";
import { gathered, harvests, middleOf, own, tasksOf } from "../facts.ts";
import { type Advice, lost, type Situation, type Step, wait } from "../step.ts";
import { byDistance, cellsWhere, nearestCover } from "../terrain.ts";

/** The moat runs round this square, but for a causeway in its south side. */
const MOAT = { left: 15, right: 24, top: 14, bottom: 22, causeway: [19, 20] };
/** A few buckets do not make a flooded moat, and a few cells filled in do not spoil one. */
const FLOODED_SHARE = 0.75;
/** Of channels that take the same work, the one nearest to here is marked. */
const CHANNEL = middleOf([10, 20]);
const LAVA_SHORE = middleOf([21, 27]);

function isMoat([x, y]: Cell): boolean {
  const inside = x >= MOAT.left && x <= MOAT.right && y >= MOAT.top && y <= MOAT.bottom;
  const onSouthSide = y === MOAT.bottom && !MOAT.causeway.includes(x);
  return inside && (x === MOAT.left || x === MOAT.right || y === MOAT.top || onSouthSide);
}

function isFlooded({ world }: Situation): boolean {
  const moat = cellsWhere(world, (index) => isMoat(world.ground.cell(index)));
  return moat.filter((index) => world.ground.fluid[index] === Fluid.water).length >= moat.length * FLOODED_SHARE;
}

/** The shortest way from the river's water to a dry part of the moat, both ends included. */
function wayToMoat(world: World): number[] | undefined {
  const { ground } = world;
  const built = builtCells(world, false);
  const isWater = (index: number) => ground.fluid[index] === Fluid.water;
  const river = new Set(cellsWhere(world, (index) => isWater(index) && (ground.marks[index] & Marks.source) !== 0));
  for (const index of river) for (const next of world.ground.neighbours(index).filter(isWater)) river.add(next);
  const ways = new Map(
    byDistance(world, river, CHANNEL).map((cell) => [ground.index(...cell), [ground.index(...cell)]]),
  );
  for (const [index, way] of ways) {
    if (!river.has(index) && isMoat(world.ground.cell(index))) return way;
    for (const next of world.ground.neighbours(index)) {
      const open = ground.cover[next] === Cover.soil && ground.fluid[next] !== Fluid.lava && !built.has(next);
      if (open && !ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}

/** The first cell of a way that the river will not reach, unless it is on its way to the moat by any. */
function gapIn(world: World, way: readonly number[]): number | undefined {
  const { ground } = world;
  const coming = forecastEarthwork(world, new Map([[way[0], 0]])).wetted.map(({ cell }) => cell);
  if (coming.some(isMoat)) return undefined;
  const reached = new Set(coming.map((cell) => ground.index(...cell)));
  return way.find((index) => ground.fluid[index] === Fluid.dry && !reached.has(index));
}

function digChannel(now: Situation): Advice {
  const { world } = now;
  const { ground } = world;
  const way = wayToMoat(world);
  if (!way) return lost("means");
  const cells = way.map((index) => world.ground.cell(index));
  if (tasksOf(own(now, "worker"), "dig").length > 0) return wait("wait.digging");
  const gap = gapIn(world, way);
  if (gap === undefined) return wait("flood.flowing");
  const begun = ground.altitude.some(
    (level, index) => level < ground.original[index] && !isMoat(world.ground.cell(index)),
  );
  const crew = { ...WORKERS, ask: { text: begun ? "select.workers" : "flood.workers" } };
  const text = begun ? "flood.gap" : "flood.channel";
  return send(now, crew, { text, command: "dig", cells, at: middleOf(world.ground.cell(gap)) });
}

function pour(now: Situation): Advice {
  const { world } = now;
  const { fluid, cover } = world.ground;
  if (tasksOf(own(now, "worker"), "pour").length > 0) return wait("wait.pouring", LAVA_SHORE);
  const touchesLava = (index: number) => world.ground.neighbours(index).some((next) => fluid[next] === Fluid.lava);
  const shore = cellsWhere(
    world,
    (index) => fluid[index] === Fluid.dry && cover[index] === Cover.soil && touchesLava(index),
  );
  const cells = byDistance(world, shore, LAVA_SHORE).slice(0, 1);
  return send(now, A_WORKER, { text: "flood.pour", command: "pour_water", cells, at: cells.map(middleOf)[0] });
}

const obsidian = ({ world }: Situation) => nearestCover(world, Cover.obsidian, LAVA_SHORE);
/** This map has no other stone. */
const hasMined = (now: Situation) => harvests(now, Cover.obsidian) || gathered(now, "stone") > 0;

export const flood: Step[] = [
  { needs: ["worker"], done: isFlooded, advise: digChannel },
  { done: (now) => obsidian(now) !== undefined || hasMined(now), advise: pour },
  {
    needs: ["worker"],
    done: hasMined,
    advise: (now) => send(now, A_WORKER, { text: "flood.obsidian", at: obsidian(now) }),
  },
];
