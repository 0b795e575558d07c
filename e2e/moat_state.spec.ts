import { expect, test } from "@playwright/test";
import { extendStroke } from "../web/src/moat/controls/stroke.ts";
import { Ground } from "../web/src/moat/ground.ts";
import { Income } from "../web/src/moat/income.ts";
import { SUBCELLS } from "../web/src/moat/view.ts";
import { World } from "../web/src/moat/world.ts";

const OPENING = { side: 0, size: 32, sides: [{ team: 0 }, { team: 1 }], home: [0, 0], tuning: {} };
const FRAME_MS = 1000 / 60;

function seeded(seed: number): () => number {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Walks a unit steadily through a network, and gives each frame's step as a share of the true pace. */
function drawnPaces({ speed, stride, jitterMs, seed }): { paces: number[]; lagMs: number } {
  const random = seeded(seed);
  const world = new World(OPENING);
  const tickMs = 100 / speed;
  world.playhead.speed = speed;
  world.update({ tick: 0, opening: OPENING, entities: [{ id: 1, kind: "worker", x: 0, y: 0 }] }, 150);
  const walker = world.pieces.get(1);
  const paces = [];
  let [tick, arrival, now] = [stride, 150 + stride * tickMs, 150];
  for (; now < 30_000; now += FRAME_MS) {
    while (arrival <= now) {
      world.update({ tick, moves: [1, (SUBCELLS / 4) * stride, 0] }, arrival);
      tick += stride;
      arrival = Math.max(arrival, tick * tickMs + 150 + (2 * random() - 1) * jitterMs);
    }
    const before = walker.x;
    world.advance(now);
    if (now > 4000) paces.push((walker.x - before) / ((0.25 * FRAME_MS) / tickMs));
  }
  return { paces, lagMs: now - 150 - walker.x * 4 * tickMs };
}

test("with 150 ms of delay and up to 150 ms of jitter, a walk keeps its pace at any speed", () => {
  for (const [speed, stride] of [
    [0.25, 1],
    [1, 1],
    [4, 1],
    [32, 16],
  ]) {
    for (let seed = 1; seed <= 10; seed++) {
      const { paces, lagMs } = drawnPaces({ speed, stride, jitterMs: 150, seed });
      const uneven = paces.filter((pace) => Math.abs(pace - 1) > 0.25);
      expect(uneven.length / paces.length, `×${speed}, seed ${seed}`).toBeLessThan(0.005);
      expect(Math.min(...paces)).toBeGreaterThanOrEqual(0);
      expect(lagMs).toBeLessThan((stride * 100) / speed + 350);
    }
  }
});

test("on a steady network the picture is little more than a tick behind", () => {
  const { paces, lagMs } = drawnPaces({ speed: 1, stride: 1, jitterMs: 0, seed: 1 });
  expect(paces.filter((pace) => Math.abs(pace - 1) > 0.01)).toEqual([]);
  expect(lagMs).toBeLessThan(150);
});

function run(first: number, altitudes: number[]): Uint8Array {
  const header = [first, 0, 0, 0, altitudes.length, 0];
  return Uint8Array.of(...header, ...altitudes.flatMap((altitude) => [altitude, 10, 0x21, 0x92, 44, 1]));
}

test("a full view marks only the cells that differ, and forgets those that it leaves out", () => {
  const ground = new Ground(32);
  ground.apply(run(5, [10, 9, 8]), true);
  const dirty = ground.track();
  expect(dirty.take()).toEqual([5, 6, 7]);
  expect(["cover", "biome", "fluid", "marks", "amount"].map((field) => ground[field][6])).toEqual([1, 2, 2, 9, 300]);
  ground.apply(run(5, [10, 7]), true);
  expect(dirty.take()).toEqual([6, 7]);
  expect([...ground.explored.slice(4, 9)]).toEqual([0, 1, 1, 0, 0]);
});

test("any stroke is a chain of cells that share a side, so water can follow it", () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round++) {
    const stroke = [[16, 16]];
    let pointer = { x: 0, y: 0 };
    for (let move = 0; move < 8; move++) {
      pointer = { x: random() * 32, y: random() * 32 };
      extendStroke(stroke, pointer);
    }
    const gaps = stroke.slice(1).map(([x, y], at) => Math.abs(x - stroke[at][0]) + Math.abs(y - stroke[at][1]));
    expect(gaps.filter((gap) => gap !== 1)).toEqual([]);
    expect(Math.hypot(stroke.at(-1)[0] + 0.5 - pointer.x, stroke.at(-1)[1] + 0.5 - pointer.y)).toBeLessThan(1.1);
  }
});

test("a shaky hand draws a straight trench, and going back rubs it out", () => {
  const stroke = [[3, 5]];
  for (let x = 3.5; x < 9; x += 0.25) extendStroke(stroke, { x, y: 5.5 + 0.7 * Math.sin(x * 4) });
  expect(stroke).toEqual([3, 4, 5, 6, 7, 8].map((x) => [x, 5]));
  extendStroke(stroke, { x: 4.5, y: 5.5 });
  expect(stroke).toEqual([3, 4].map((x) => [x, 5]));
});

test("income is what the last minute earned", () => {
  const income = new Income();
  for (let tick = 0; tick <= 2400; tick++) {
    income.record(tick, [{ food: 5 * Math.floor(tick / 50), wood: Math.min(tick, 1200) }]);
  }
  expect([income.perMinute(0, "food"), income.perMinute(0, "wood")]).toEqual([60, 0]);
});
