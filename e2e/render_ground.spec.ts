import { expect, test } from "@playwright/test";
import { shutsGroundIn } from "../web/src/moat/controls/enclosure.ts";
import { square } from "../web/src/moat/controls/ground_checks.ts";
import { encodeGround, entity, opening, type Plot } from "../web/src/moat/gallery/exhibit.ts";
import { Camera } from "../web/src/moat/render/camera.ts";
import { changedEdges } from "../web/src/moat/render/earthworks.ts";
import { scatter, smoothNoise } from "../web/src/moat/render/noise.ts";
import { Pacer } from "../web/src/moat/render/pacer.ts";
import { depositAt, isOnLandmark, pieceAt, piecesIn, pixelOf } from "../web/src/moat/render/picking.ts";
import { AutoQuality } from "../web/src/moat/render/quality.ts";
import { Relief } from "../web/src/moat/render/relief.ts";
import { Currents } from "../web/src/moat/render/terrain/currents.ts";
import { FogTexture } from "../web/src/moat/render/terrain/fog_texture.ts";
import { GroundMesher } from "../web/src/moat/render/terrain/ground_mesh.ts";
import { PATCH, PatchShape } from "../web/src/moat/render/terrain/patch_shape.ts";
import { Patches } from "../web/src/moat/render/terrain/patches.ts";
import { Planting } from "../web/src/moat/render/terrain/planting.ts";
import { QUAD_BYTES, Quads } from "../web/src/moat/render/terrain/quads.ts";
import { type Cell, Cover, type Entity, Fluid, Marks } from "../web/src/moat/view.ts";
import { World } from "../web/src/moat/world.ts";

const SIZE = 96;
type Land = (x: number, y: number) => Partial<Plot> | undefined;

const level: Land = () => ({});
const mountains: Land = (x, y) => ({ altitude: 2 + Math.floor(smoothNoise(x / 7, y / 7) * 20) });

function shape(land: Land): string {
  return encodeGround(SIZE, (x, y) => land(x, y) && { altitude: 10, biome: 0, ...land(x, y) });
}

function worldOf(land: Land, entities: Entity[] = []): World {
  const start = opening(SIZE, ["humans", "elves"], 0);
  const world = new World(start);
  world.update({ tick: 0, opening: start, ground: shape(land), entities }, 0);
  world.advance(0);
  return world;
}

function change(world: World, [x, y]: Cell, plot: Partial<Plot>): void {
  world.update({ tick: world.tick + 1, ground: shape((atX, atY) => (atX === x && atY === y ? plot : undefined)) }, 0);
}

function meshOf(world: World, left: number, top: number): Uint8Array {
  const patch = new PatchShape(new Relief(world));
  const quads = new Quads();
  patch.moveTo(left, top);
  new GroundMesher(patch, quads, true).build();
  return quads.bytes;
}

test("the camera starts at 44, zooms from 22 to 90, and looks down 46° with a field of 38°", () => {
  const camera = new Camera(worldOf(level));
  const dip = ({ y }: { y: number }) => (Math.atan2(camera.eyeHeight - 5, camera.eyeY - y) * 180) / Math.PI;
  const [far, , near] = camera.visibleQuad();
  expect(Math.hypot(camera.eyeHeight - 5, camera.eyeY - camera.y)).toBeCloseTo(44);
  expect([dip(far), dip(camera), dip(near)].map(Math.round)).toEqual([27, 46, 65]);
  camera.zoom(100);
  expect(camera.distance).toBe(90);
  camera.zoom(0.001);
  expect(camera.distance).toBe(22);
});

test("a pixel picks the ground that is drawn there, and zooming keeps it there", () => {
  const camera = new Camera(worldOf(mountains));
  const matrix = new Float32Array(16);
  for (let trial = 0; trial < 200; trial++) {
    camera.centreOn(44 + scatter(trial, 0) * 8, 52);
    camera.distance = 24 + scatter(trial, 1) * 16;
    const pixel = { x: 100 + scatter(trial, 2) * 1080, y: 100 + scatter(trial, 3) * 600 };
    const { x, y } = camera.groundAt(pixel.x, pixel.y);
    const height = camera.relief.heightAt(x, y, 0);
    camera.writeMatrix(matrix);
    const clip = (row: number) => matrix[row] * x + matrix[4 + row] * height + matrix[8 + row] * y + matrix[12 + row];
    const drawn = camera.project(x, y);
    expect(Math.hypot((clip(0) / clip(3) + 1) * 640 - drawn.x, (1 - clip(1) / clip(3)) * 360 - drawn.y)).toBeLessThan(
      0.05,
    );
    // A click on a cliff's wall means the cell on top, which is drawn above the pixel.
    const onWall =
      camera.relief.heightAt(x, y + 0.25, 0) < height - 0.3 ||
      Math.abs(camera.relief.heightAt(x - 0.1, y, 0) - camera.relief.heightAt(x + 0.1, y, 0)) > 0.3;
    if (onWall) continue;
    expect(Math.hypot(drawn.x - pixel.x, drawn.y - pixel.y)).toBeLessThan(16);
    camera.zoom(1.1, pixel);
    expect(Math.hypot(camera.project(x, y).x - drawn.x, camera.project(x, y).y - drawn.y)).toBeLessThan(2);
  }
});

test("a pixel far off the canvas, or over unexplored ground, still gives a cell of the map", () => {
  const world = worldOf(() => undefined);
  const camera = new Camera(world);
  for (const [x, y] of [
    [-9000, -9000],
    [9000, 9000],
    [640, 360],
  ]) {
    const point = camera.groundAt(x, y);
    expect(world.ground.contains(point.x, point.y)).toBe(true);
  }
});

test("clicks find a unit behind a building, the building, and a tree by its top", () => {
  const cast = [
    entity(1, 0, "town_hall", 48, 48),
    entity(2, 0, "worker", 48.5, 45.5),
    entity(3, 1, "melee", 56.5, 50.5),
  ];
  const world = worldOf((x, y) => ({ cover: x === 40 && y === 50 ? Cover.forest : Cover.soil }), cast);
  const camera = new Camera(world);
  for (const piece of world.pieces.values()) {
    const { x, y } = pixelOf(world, camera, piece);
    expect(pieceAt(world, camera, x, y)?.id).toBe(piece.id);
  }
  expect(pieceAt(world, camera, 100, 600)).toBeUndefined();
  expect(piecesIn(world, camera, { x: 1280, y: 720 }, { x: 750, y: 0 }).map(({ id }) => id)).toEqual([3]);
  const treetop = camera.project(40.5, 50.5, 6.3);
  expect(Math.floor(camera.groundAt(treetop.x, treetop.y).y)).toBeLessThan(50);
  expect(depositAt(world, camera, treetop.x, treetop.y)).toEqual([40, 50]);
});

test("a step of one level is a ramp, and a step of two a wall", () => {
  const steepest = (step: number) => {
    const bytes = meshOf(
      worldOf((_, y) => ({ altitude: y < 30 ? 10 + step : 10 })),
      24,
      24,
    );
    let upright = 127;
    for (let at = 0; at < bytes.length; at += QUAD_BYTES)
      upright = Math.min(upright, Math.abs((bytes[at + 13] << 24) >> 24));
    return (Math.acos(upright / 127) * 180) / Math.PI;
  };
  expect(steepest(0)).toBeLessThan(10);
  expect(steepest(1)).toBeGreaterThan(25);
  expect(steepest(1)).toBeLessThan(45);
  expect(steepest(2)).toBeGreaterThan(80);
});

test("the surface is unbroken wherever a unit can walk", () => {
  const relief = new Relief(worldOf((x, y) => ({ altitude: Math.floor(scatter(x, y) * 4) })));
  let widest = 0;
  for (let trial = 0; trial < 20_000; trial++) {
    const x = 1 + Math.floor(scatter(trial, 0) * 90);
    const y = 1 + scatter(trial, 1) * 90;
    if (Math.abs(relief.level(x, Math.floor(y)) - relief.level(x - 1, Math.floor(y))) > 1) continue;
    widest = Math.max(widest, Math.abs(relief.heightAt(x - 1e-6, y, 0) - relief.heightAt(x + 1e-6, y, 0)));
  }
  expect(widest).toBeLessThan(1e-4);
});

function settled(patches: Patches) {
  patches.takeChanges();
  const stale = patches.all.filter(({ meshStale }) => meshStale).map(({ left, top }) => [left, top]);
  for (const patch of patches.all) patch.meshStale = false;
  return stale;
}

test("a dig rebuilds only its own patch, and felling part of a tree none", () => {
  const world = worldOf((x) => ({ cover: x === 5 ? Cover.forest : Cover.soil }));
  const patches = new Patches(new Relief(world));
  settled(patches);
  change(world, [2 * PATCH + 5, PATCH + 5], { dug: 1 });
  expect(settled(patches)).toEqual([[2 * PATCH, PATCH]]);
  change(world, [5, 5], { cover: Cover.forest, left: 0.5 });
  expect(settled(patches)).toEqual([]);
});

test("a patch that is not marked for rebuilding would come out the same", () => {
  const world = worldOf((x, y) => (scatter(x, y, 9) < 0.3 ? undefined : mountains(x, y)));
  const patches = new Patches(new Relief(world));
  const watched = patches.all.filter(({ left, top }) =>
    [left, top].every((edge) => edge === PATCH || edge === 2 * PATCH),
  );
  const meshes = () => watched.map(({ left, top }) => Buffer.from(meshOf(world, left, top)));
  let before = meshes();
  for (let trial = 0; trial < 60; trial++) {
    settled(patches);
    const [x, y] = [0, 1].map((salt) => 2 * PATCH - 4 + Math.floor(scatter(trial, salt) * 8));
    change(world, [x, y], { ...mountains(x, y), dug: trial % 3, fluid: trial % 4 === 0 ? Fluid.lava : Fluid.dry });
    patches.takeChanges();
    const after = meshes();
    expect(watched.filter((patch, at) => !patch.meshStale && !after[at].equals(before[at]))).toEqual([]);
    before = after;
  }
});

test("culling keeps every cell on screen, and drops most of the map", () => {
  const camera = new Camera(worldOf(mountains));
  const patches = new Patches(camera.relief);
  patches.takeChanges();
  for (let trial = 0; trial < 10; trial++) {
    camera.centreOn(scatter(trial, 0) * SIZE, scatter(trial, 1) * SIZE);
    camera.distance = 22 + trial * 2;
    patches.cull(camera);
    const lost = Array.from({ length: SIZE * SIZE }, (_, index) => [index % SIZE, Math.floor(index / SIZE)]).filter(
      ([x, y]) => {
        const pixel = camera.project(x + 0.5, y + 0.5);
        const shown = pixel.x > 0 && pixel.x < 1280 && pixel.y > 0 && pixel.y < 720;
        return shown && !patches.visible.some(({ left, top }) => x - (x % PATCH) === left && y - (y % PATCH) === top);
      },
    );
    expect(lost).toEqual([]);
    expect(patches.visible.length).toBeLessThan(patches.all.length * 0.6);
  }
});

test("trees, rock and obsidian shrink as they are used", () => {
  for (const [cover, name] of [
    [Cover.forest, "oak"],
    [Cover.quarry, "rock"],
    [Cover.obsidian, "obsidian"],
  ] as const) {
    const sizeWith = (left: number) => {
      const planting = new Planting(new Relief(worldOf((x, y) => (x + y === 0 ? { cover, left } : undefined))), false);
      planting.plant(0, 0);
      return planting.lists.get(name)?.data[7] as number;
    };
    expect(sizeWith(0.5)).toBeLessThan(sizeWith(1) * 0.8);
    expect(sizeWith(0.1)).toBeLessThan(sizeWith(0.5) * 0.8);
    expect(sizeWith(0.1)).toBeGreaterThan(0.3);
  }
});

test("fog has three states, and is whole where the known ground ends", () => {
  const world = worldOf((x) => (x < 40 ? {} : undefined), [entity(1, 0, "worker", 10.5, 10.5, { sight: 6 })]);
  const patches = new Patches(new Relief(world));
  const fogTexture = new FogTexture(world);
  for (const patch of patches.all) fogTexture.chart(patch);
  fogTexture.fade(patches.all, 0);
  const at = (x: number) => [...fogTexture.texels.subarray((10 * fogTexture.side + x) * 4).subarray(0, 2)];
  expect([at(10), at(25), at(40), at(60)]).toEqual([
    [255, 255],
    [255, 0],
    [0, 0],
    [0, 0],
  ]);
  expect(at(38)[0]).toBeGreaterThan(0);
  expect(at(38)[0]).toBeLessThan(255);
});

test("fed fluid runs away from its source, and a pocket lies still", () => {
  const world = worldOf((x, y) => ({
    fluid: x < 20 && (y === 5 || y === 9) ? Fluid.water : Fluid.dry,
    marks: x === 10 && y === 5 ? Marks.source : 0,
  }));
  const flows = new Map<string, number>();
  new Currents(world.ground).trace((x, y, flowX) => flows.set(`${x},${y}`, flowX));
  expect([flows.get("4,5"), flows.get("15,5"), flows.get("15,9")]).toEqual([-1, 1, 0]);
});

test("a preview marks the edges that become cliffs, and those that stop being so", () => {
  const cells: Cell[] = [
    [5, 5],
    [6, 5],
  ];
  const edges = (dug: number, work: "dig" | "fill" | "raise", levels = 1) => {
    const found: boolean[] = [];
    const relief = new Relief(worldOf((x, y) => ({ dug: y === 5 && (x === 5 || x === 6) ? dug : 0 })));
    changedEdges(relief, { do: work, cells, levels: [levels, levels] }, (_x, _y, _dx, _dy, becomesCliff) =>
      found.push(becomesCliff),
    );
    return found;
  };
  expect(edges(0, "dig")).toEqual([]);
  expect(edges(1, "dig")).toEqual(Array(6).fill(true));
  expect(edges(0, "dig", 2)).toEqual(Array(6).fill(true));
  expect(edges(1, "fill")).toEqual([]);
  expect(edges(0, "raise", 2)).toEqual(Array(6).fill(true));
  expect(edges(2, "dig")).toEqual([]);
  expect(edges(2, "fill")).toEqual(Array(6).fill(false));
});

test("an earthwork shuts ground in only when it closes a ring of cliffs", () => {
  const ring = (side: number) =>
    square([10, 10], side).filter((cell) => cell.some((at) => at === 10 || at === 9 + side));
  const moved = (cells: Cell[], levels: number) => new Map(cells.map(([x, y]) => [y * SIZE + x, levels]));
  const twice = (cells: Cell[]) => moved(cells, -2);
  const gate: Cell = [12, 10];
  const walls = ring(6).filter((cell) => String(cell) !== String(gate));
  const dug = (cells: Cell[]) =>
    worldOf((x, y) => ({ dug: cells.some((cell) => String(cell) === String([x, y])) ? 2 : 0 }));
  expect(shutsGroundIn(worldOf(level), twice(ring(6)))).toBe(true);
  expect(shutsGroundIn(worldOf(level), twice(ring(40)))).toBe(true);
  expect(shutsGroundIn(worldOf(level), moved(ring(6), -1))).toBe(false);
  expect(shutsGroundIn(worldOf(level), moved(ring(6), 2))).toBe(true);
  expect(shutsGroundIn(worldOf(level), twice(walls))).toBe(false);
  expect(shutsGroundIn(dug(walls), twice([gate]))).toBe(true);
  // Widening a ring that is already closed, from either side, changes nothing.
  expect(
    shutsGroundIn(
      dug(ring(6)),
      twice([
        [12, 9],
        [12, 11],
      ]),
    ),
  ).toBe(false);
});

test("the landmark is found under the pointer, once its ground is known", () => {
  const found = (land: Land, x: number) => {
    const world = worldOf(land);
    Object.assign(world.opening, { landmark: { builder: "Ada", race: "elves" }, landmark_at: [48, 48] });
    return isOnLandmark(world, new Camera(world), x, 320);
  };
  expect([found(level, 640), found(level, 740), found(() => undefined, 640)]).toEqual([true, false, false]);
});

test("automatic quality steps down for slow frames, but not for 30 Hz or a hidden tab", () => {
  const levelAfter = (...runs: [gap: number, frames: number][]) => {
    const autoQuality = new AutoQuality("high");
    for (const [gap, frames] of runs) for (let frame = 0; frame < frames; frame++) autoQuality.observe(gap);
    return autoQuality.level;
  };
  expect(levelAfter([33.4, 1000])).toBe("high");
  expect(levelAfter([16, 100], [60_000, 1], [16, 100])).toBe("high");
  expect(levelAfter([60, 50], [16, 1000])).toBe("medium");
  expect(levelAfter([60, 500], [16, 1000])).toBe("low");
});

test("software rendering waits for its last frame, then rests twice as long", () => {
  let finished = false;
  const pacer = new Pacer({
    SIGNALED: true,
    fenceSync: () => ({}),
    deleteSync() {},
    getSyncParameter: () => finished,
  } as never);
  pacer.frameSent(0);
  expect(pacer.isReady(90, 80)).toBe(false);
  finished = true;
  expect([100, 299, 300].map((now) => pacer.isReady(now, 80))).toEqual([false, false, true]);
  pacer.frameSent(300);
  expect([301, 379, 380].map((now) => pacer.isReady(now, 80))).toEqual([false, false, true]);
});
