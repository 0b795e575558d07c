import { expect, test } from "@playwright/test";
import { encodeGround, entity, opening } from "../web/src/moat/gallery/exhibit.ts";
import { Piece } from "../web/src/moat/piece.ts";
import { Instance } from "../web/src/moat/render/instance.ts";
import { Gear } from "../web/src/moat/render/pieces/mesh.ts";
import { gearOf, pose, poseDeath } from "../web/src/moat/render/poses.ts";
import { Cover, type Entity, type UnitKind } from "../web/src/moat/view.ts";
import { World } from "../web/src/moat/world.ts";

const world = new World(opening(32, ["humans"], 0));
world.update(
  {
    tick: 0,
    ground: encodeGround(32, (x) => ({ altitude: 0, biome: 0, cover: x === 0 ? Cover.forest : Cover.quarry })),
  },
  0,
);

const unit = (kind: UnitKind, state: Partial<Entity>) => new Piece(entity(1, 0, kind, 1, 1, state));

/** How far a joint travels in a second that begins with a blow. */
function sweep(piece: Piece, joint: "legs" | "rightArm", stride = 0): number {
  const angles = Array.from({ length: 50 }, (_, step) => {
    const instance = new Instance();
    instance.gear = gearOf(world, piece);
    piece.walked = (step / 50) * 2.5;
    pose(instance, piece, stride, step / 50, piece.state.doing === "fighting" ? step / 50 : 9);
    return instance[joint];
  });
  return Math.max(...angles) - Math.min(...angles);
}

test("a worker holds the tool of its trade, its load or its bucket", () => {
  const gear = (state: Partial<Entity>) => gearOf(world, unit("worker", state));
  expect(gear({ doing: "harvesting", facing: [0, 1] })).toBe(Gear.axe);
  expect(gear({ doing: "harvesting", facing: [2, 1] })).toBe(Gear.pick);
  expect(gear({ doing: "building" })).toBe(Gear.hammer);
  expect(gear({ doing: "digging" })).toBe(Gear.spade);
  expect(gear({ doing: "walking", load: Cover.forest })).toBe(Gear.wood);
  expect(gear({ doing: "walking", load: Cover.obsidian })).toBe(Gear.stone);
  expect(gear({ doing: "pouring", bucket: "lava" })).toBe(Gear.bucket | Gear.lava);
});

test("limbs swing to walk, work and fight, and hardly at rest", () => {
  expect(sweep(unit("melee", {}), "legs")).toBe(0);
  expect(sweep(unit("melee", {}), "rightArm")).toBeLessThan(0.1);
  expect(sweep(unit("melee", { doing: "walking" }), "legs", 1)).toBeGreaterThan(1);
  for (const doing of ["harvesting", "building", "digging"] as const)
    expect(sweep(unit("worker", { doing }), "rightArm")).toBeGreaterThan(1);
  for (const kind of ["worker", "melee", "ranged"] as const)
    expect(sweep(unit(kind, { doing: "fighting" }), "rightArm")).toBeGreaterThan(0.8);
});

test("the dead topple, lie a while and are gone", () => {
  const instance = new Instance();
  const at = (age: number) => [poseDeath(instance, age, false), Math.round(Math.abs(instance.lean) * 10)];
  expect([at(0), at(0.3), at(2), at(5.5)]).toEqual([
    [true, 0],
    [true, 7],
    [true, 15],
    [false, 15],
  ]);
});

test("whichever way a unit faces, its bow or its blade is never seen edge on", () => {
  for (const [kind, swivel, bearing] of [
    ["ranged", "leftSwivel", 0.85],
    ["melee", "rightSwivel", -1.35],
  ] as const) {
    for (let yaw = -7; yaw < 7; yaw += 0.05) {
      const instance = Object.assign(new Instance(), { yaw });
      pose(instance, unit(kind, {}), 0, 0, 9);
      expect(Math.abs(Math.sin(yaw + bearing + instance[swivel]))).toBeGreaterThan(0.75);
    }
  }
});
