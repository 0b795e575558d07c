// What the client makes of a drawn moat or rampart, against the engine itself on seeded grounds.

import { expect, test } from "@playwright/test";
import { passesOf, planEarthwork, secondsFor, stoneFor } from "../web/src/moat/controls/earthwork_plan.ts";
import { chain, extendStroke, type StrokeShape, shapeCells } from "../web/src/moat/controls/stroke.ts";
import { findWayRound } from "../web/src/moat/controls/way_round.ts";
import { Worksite } from "../web/src/moat/controls/worksite.ts";
import { entity } from "../web/src/moat/gallery/exhibit.ts";
import { scatter, smoothNoise } from "../web/src/moat/render/noise.ts";
import { type Cell, Cover, type EarthworkVerb, Fluid, MAX_ORDER_CELLS, Marks } from "../web/src/moat/view.ts";
import { type Land, play, SIZE, tuningOf, worldOf } from "./harness/scenario.ts";

const level: Land = () => ({ altitude: 10 });

let tuning: Record<string, number>;
test.beforeAll(() => {
  tuning = tuningOf("standard");
});

function planOn(land: Land, verb: EarthworkVerb, shape: StrokeShape, cells: Cell[]) {
  return planEarthwork(new Worksite(worldOf(land, tuning), verb), shape, cells, 2);
}

/** Slopes, and copses that a ring will cross. */
function rolling(seed: number): Land {
  return (x, y) => ({
    altitude: 9 + Math.floor(smoothNoise(x / 7 + seed * 9, y / 7) * 3),
    cover: smoothNoise(x / 2 + seed * 7, y / 2 + 30) > 0.82 ? Cover.forest : Cover.soil,
  });
}

/** A shaky hand goes nearly round the middle of the map. */
function crookedRing(seed: number): Cell[] {
  const stroke: Cell[] = [[24, 16]];
  for (let step = 0; step <= 38; step++) {
    const [angle, radius] = [(step * Math.PI) / 20, 8 + scatter(seed, step) * 1.5];
    extendStroke(stroke, { x: 16 + Math.cos(angle) * radius, y: 16 + Math.sin(angle) * radius });
  }
  return stroke;
}

/** Whether a warrior from outside gets to the middle, once cells have moved by their levels. */
function getsIn(land: Land, verb: EarthworkVerb, levels: ReadonlyMap<number, number>): boolean {
  const worked: Land = (x, y) => ({ ...land(x, y), [verb === "dig" ? "dug" : "raised"]: levels.get(y * SIZE + x) });
  const { raider } = play(worked, {
    ticks: 600,
    entities: [{ name: "raider", side: 1, kind: "melee", at: [1, 1] }],
    orders: [{ tick: 0, side: 1, do: "move", units: ["raider"], to: [16, 16] }],
  }).entities;
  return Math.hypot(raider.x - 16.5, raider.y - 16.5) < 1;
}

test("a crooked ring over slopes and trees keeps a warrior out, where the stroke as drawn would not", () => {
  for (let seed = 0; seed < 16; seed++) {
    const [land, drawn, verb] = [rolling(seed), crookedRing(seed), seed % 2 ? "dig" : "raise"] as const;
    const { levels, gaps } = planOn(land, verb, "freehand", drawn);
    expect([gaps, getsIn(land, verb, levels)], `seed ${seed}`).toEqual([[], false]);
    if (seed >= 4) continue;
    const bare = drawn.filter((cell) => !land(...cell).cover);
    expect(getsIn(land, verb, new Map(bare.map(([x, y]) => [y * SIZE + x, 2])))).toBe(true);
  }
});

test("a wood too large to go round is shown as a gap, and is one", () => {
  const land: Land = (x, y) => ({ altitude: 10, cover: y === 16 && x > 1 ? Cover.forest : Cover.soil });
  const { levels, gaps } = planOn(land, "raise", "ring", shapeCells("ring", [12, 12], [22, 20]));
  expect(gaps.sort()).toEqual([
    [12, 16],
    [22, 16],
  ]);
  expect(getsIn(land, "raise", levels)).toBe(true);
});

test("a wall across a plateau shows the way round it, until a warrior has none", () => {
  // The plateau's west side is a slope, and its north side has a ramp, or none.
  const plateau =
    (ramp: boolean): Land =>
    (x, y) => {
      const slope = (x === 9 && y >= 10 && y <= 22) || (ramp && x === 20 && y === 9);
      return { altitude: x >= 10 && x <= 24 && y >= 10 && y <= 22 ? 12 : 10 + Number(slope) };
    };
  for (const ramp of [true, false]) {
    const [land, drawn] = [plateau(ramp), chain([12, 10], [12, 22])];
    const { levels } = planOn(land, "raise", "line", drawn);
    const way = findWayRound(worldOf(land, tuning), drawn, levels);
    const usesRamp = way.some(([x, y]) => x === 20 && y <= 9);
    expect([way.length > 0, usesRamp, getsIn(land, "raise", levels)]).toEqual([ramp, ramp, ramp]);
  }
});

test("a wall that stops a cell short of a cliff or the map's edge is joined to it, but never to a river", () => {
  const columns = (land: Land) =>
    [...planOn(land, "dig", "line", chain([1, 5], [8, 5])).levels.keys()].map((index) => index % SIZE);
  expect(columns((x) => ({ altitude: x >= 10 ? 13 : 10 }))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(columns((x) => ({ altitude: x >= 10 ? 8 : 10, fluid: x >= 10 ? Fluid.water : Fluid.dry })).at(-1)).toBe(8);
});

test("a trench that is drawn from the middle of a river fills, where the stroke as drawn would stay dry", () => {
  const river: Land = (x, y) =>
    x >= 4 && x <= 6
      ? { altitude: 9, fluid: Fluid.water, marks: Marks.bed | (y === 0 ? Marks.source : 0) }
      : { altitude: 10 };
  const drawn = chain([5, 16], [14, 16]);
  const { levels } = planEarthwork(new Worksite(worldOf(river, tuning), "dig"), "freehand", drawn, 1);
  const fluidAtEnd = (isDug: (index: number) => boolean) =>
    play((x, y) => ({ ...river(x, y), dug: Number(isDug(y * SIZE + x)) }), { ticks: 300 }).fluid[16][14];
  expect(fluidAtEnd((index) => levels.has(index))).toBe("w");
  expect(fluidAtEnd((index) => drawn.some(([x, y]) => y * SIZE + x === index))).toBe(".");
});

test("a line is pulled straight, a ring is closed, and an area fits one order", () => {
  expect(shapeCells("line", [2, 5], [12, 6])).toEqual(chain([2, 5], [12, 5]));
  expect(shapeCells("line", [2, 5], [12, 9]).at(-1)).toEqual([12, 9]);
  const ring = shapeCells("ring", [9, 9], [4, 6]);
  expect([ring.length, ring.at(-1), new Set(ring.map(String)).size]).toEqual([17, [9, 9], 16]);
  expect(shapeCells("area", [9, 9], [4, 6])).toHaveLength(24);
  expect(shapeCells("area", [0, 0], [99, 99]).length).toBeLessThanOrEqual(MAX_ORDER_CELLS);
});

test("workers finish a drawing for the stone shown, in about the time shown", () => {
  const drawings = [
    ["raise", "ring", [10, 10], [20, 18], 5],
    ["dig", "ring", [10, 10], [20, 18], 8],
    ["raise", "line", [6, 6], [24, 12], 2],
    ["dig", "area", [20, 20], [24, 23], 3],
  ] as const;
  for (const [verb, shape, from, to, workers] of drawings) {
    const places = Array.from({ length: workers }, (_, at): Cell => [12 + at, 14]);
    const world = worldOf(
      level,
      tuning,
      places.map(([x, y], at) => entity(1 + at, 0, "worker", x + 0.5, y + 0.5)),
    );
    const site = new Worksite(world, verb);
    const plan = planEarthwork(site, shape, shapeCells(shape, from, to), shape === "area" ? 1 : 2);
    const units = places.map((_, at) => `worker${at}`);
    const after = (share: number) =>
      play(level, {
        ticks: Math.round(10 * share * secondsFor(site, plan, [...world.pieces.values()])),
        entities: places.map((at, rank) => ({ name: units[rank], side: 0, kind: "worker", at })),
        orders: passesOf(site, plan).map((cells) => ({ tick: 0, side: 0, do: verb, units, cells, queue: true })),
      });
    const isDone = ({ altitude }) =>
      [...plan.levels].every(([index, levels]) => altitude.flat()[index] === 10 + levels * site.upward);
    const late = after(1.25);
    expect([isDone(after(0.75)), isDone(late)], `${verb} ${shape}`).toEqual([false, true]);
    expect(2000 - late.sides[0].stone).toBe(stoneFor(site, plan));
  }
});
