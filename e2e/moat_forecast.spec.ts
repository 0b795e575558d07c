// The client's previews of fluids, against the engine itself on seeded grounds.

import { expect, test } from "@playwright/test";
import { chain } from "../web/src/moat/controls/stroke.ts";
import { Worksite } from "../web/src/moat/controls/worksite.ts";
import { forecastBurst, forecastEarthwork, forecastPour } from "../web/src/moat/forecast/forecast.ts";
import { encodeGround } from "../web/src/moat/gallery/exhibit.ts";
import { scatter, smoothNoise } from "../web/src/moat/render/noise.ts";
import type { Wetting } from "../web/src/moat/render/overlay.ts";
import { type Cell, Cover, Fluid, Marks } from "../web/src/moat/view.ts";
import { type Land, play, type Result, SIZE, tuningOf, worldOf } from "./harness/scenario.ts";

const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);
const STREAM_Y = 16;
const STREAM_END = 9;

let tuning: Record<string, number>;
test.beforeAll(() => {
  tuning = tuningOf("standard");
});

/** A plateau in the west with a stream on it, above rolling ground with trees. Odd seeds have lava. */
function valley(seed: number): Land {
  const fluid = seed % 2 ? Fluid.lava : Fluid.water;
  return (x, y) => {
    if (x >= 1 && x <= STREAM_END && Math.abs(y - STREAM_Y) <= 1)
      return { altitude: 11, fluid, marks: Marks.bed | (x === 1 && y === STREAM_Y ? Marks.source : 0) };
    if (x <= STREAM_END + 1) return { altitude: 12 };
    const altitude = 9 + Math.floor(smoothNoise(x / 5 + seed * 9, y / 5) * (x < 14 ? 3 : 5));
    return { altitude, cover: x > 13 && scatter(x, y, seed) < 0.04 ? Cover.forest : Cover.soil };
  };
}

const listed = (wetted: Wetting[]) => wetted.map(({ cell, tone }) => `${cell} ${tone[0]}`).sort();

/** The cells that a result has wet, and the land had not. */
function newlyWet(land: Land, { fluid }: Result): string[] {
  return fluid
    .flatMap((row, y) =>
      [...row].flatMap((letter, x) => (letter === "." || land(x, y).fluid ? [] : `${[x, y]} ${letter}`)),
    )
    .sort();
}

test("a trench's preview wets the very cells that the engine does", () => {
  let wetted = 0;
  for (const seed of SEEDS) {
    const land = valley(seed);
    const world = worldOf(land, tuning);
    const site = new Worksite(world, "dig");
    const place = (salt: number): Cell => [
      4 + Math.floor(scatter(seed, salt) * 24),
      3 + Math.floor(scatter(salt, seed, 1) * 26),
    ];
    const cells = [...chain([6, STREAM_Y + 2], place(1)), ...chain(place(1), place(2))];
    const indexes = cells.map((cell) => world.ground.index(...cell)).filter((index) => !world.ground.fluid[index]);
    const moves = new Map(indexes.map((index) => [index, -Math.min(1 + (seed % 3), site.levelsLeft(index))]));
    const dug: Land = (x, y) => ({ ...land(x, y), dug: -(moves.get(y * SIZE + x) ?? 0) });
    const foreseen = listed(forecastEarthwork(world, moves).wetted);
    expect(foreseen, `seed ${seed}`).toEqual(newlyWet(land, play(dug, { ticks: 1500 })));
    wetted += foreseen.length;
  }
  expect(wetted).toBeGreaterThan(10 * SEEDS.length);
});

test("a dam's preview covers the very cells that its flood does, before the dam is built and after", () => {
  const dam: Cell = [STREAM_END + 1, STREAM_Y];
  const index = dam[1] * SIZE + dam[0];
  for (const seed of SEEDS) {
    const land = valley(seed);
    const dammed: Land = (x, y) => ({ ...land(x, y), ...(y * SIZE + x === index && { raised: 1 }) });
    const foreseen = forecastBurst(worldOf(dammed, tuning), index, false);
    const planned = forecastEarthwork(worldOf(land, tuning), new Map([[index, 1]]));
    expect([planned.dam, listed(planned.wetted)]).toEqual(["made", listed(foreseen)]);
    expect(forecastEarthwork(worldOf(dammed, tuning), new Map([[index, -1]])).dam).toBe("broken");

    // The flood is whole once its last ring is wet. Until it drains, it stays so.
    const script = {
      entities: [{ name: "sapper", side: 0, kind: "worker", at: [dam[0], dam[1] + 1] }],
      orders: [{ tick: 0, side: 0, do: "dig", units: ["sapper"], cells: [dam] }],
    };
    const burst = 10 * tuning["ground.dig_time"];
    const seen = [0.9, 1.8].flatMap((lives) =>
      newlyWet(land, play(dammed, { ...script, ticks: burst + Math.round(lives * 10 * tuning["flood.time"]) })),
    );
    expect([...new Set(seen)].sort(), `seed ${seed}`).toEqual(listed(foreseen));
    expect(foreseen.length).toBeGreaterThan(10);
  }
});

test("a bucket's preview runs down a trench as the engine's does", () => {
  const land: Land = (x, y) => ({ altitude: 10, dug: y === 5 && x >= 5 && x < 28 ? 1 + Number(x >= 20) : 0 });
  const result = play(land, {
    ticks: 600,
    entities: [{ name: "bearer", side: 0, kind: "worker", at: [12, 6], bucket: "water" }],
    orders: [{ tick: 0, side: 0, do: "pour", units: ["bearer"], to: [17, 5], fluid: "water" }],
  });
  expect(listed(forecastPour(worldOf(land, tuning), 5 * SIZE + 17, "water"))).toEqual(newlyWet(land, result));
});

test("a river that comes out of the fog feeds a trench, and the preview stops at the unexplored", () => {
  const land = valley(0);
  const world = worldOf(land, tuning);
  const ground = encodeGround(SIZE, (x, y) => (x >= 4 && y < 24 ? { biome: 0, ...land(x, y) } : undefined));
  world.update({ tick: 1, opening: world.opening, ground }, 0);
  const trench = chain([6, STREAM_Y + 2], [6, 27]);
  const { wetted } = forecastEarthwork(world, new Map(trench.map((cell) => [world.ground.index(...cell), -1])));
  expect(wetted.map(({ cell }) => cell)).toEqual(trench.filter(([, y]) => y < 24));
});
