import { expect, test } from "@playwright/test";
import { buildPiece } from "../web/src/moat/render/pieces/catalogue.ts";
import { Kit } from "../web/src/moat/render/pieces/kit.ts";
import {
  buildingOrder,
  type Face,
  Gear,
  Motion,
  pack,
  RESTING_GEAR,
  TEAM,
  VERTEX_FLOATS,
} from "../web/src/moat/render/pieces/mesh.ts";
import type { PieceKind, Race } from "../web/src/moat/view.ts";

// Written out, and not imported, so that a change to the renderer's own table cannot pass unseen.
const UNITS = { worker: [1.45, 0.34], melee: [1.75, 0.38], ranged: [1.65, 0.34] };
const BUILDINGS = {
  farm: [2.1, 3],
  barracks: [3.2, 3],
  tower: [4.2, 2],
  town_hall: [4.6, 4],
  energy: [4.8, 2],
  monument: [7.4, 3],
  gate: [2.8, 3],
};
const STATURES = { humans: 1, elves: 1.06, dwarves: 0.82, demons: 1.1 };
const RACES = Object.keys(STATURES) as Race[];
const KINDS = [...Object.keys({ ...UNITS, ...BUILDINGS }), "catapult"] as PieceKind[];

function facesOf(kind: string, race: Race, detailed = true): Face[] {
  const kit = new Kit(detailed);
  buildPiece(kit, kind as PieceKind, race);
  return kit.faces;
}

const atRest = (faces: Face[]) => faces.filter(({ gear }) => gear === Gear.none || gear & RESTING_GEAR);
const along = (faces: Face[], axis: number) => faces.flatMap(({ points }) => points.map((point) => point[axis]));
const heightOf = (faces: Face[]) => Math.max(...along(atRest(faces), 1));
const spanOf = (faces: Face[], axis: number) => Math.max(...along(faces, axis)) - Math.min(...along(faces, axis));
const shouldersOf = (faces: Face[]) =>
  spanOf(
    faces.filter(({ motion, gear }) => gear === Gear.none && (motion === Motion.leftArm || motion === Motion.rightArm)),
    0,
  );

function expectNear(measured: number, wanted: number, what: string): void {
  expect
    .soft(Math.abs(measured / wanted - 1), `${what} is ${measured.toFixed(2)}, for ${wanted.toFixed(2)}`)
    .toBeLessThanOrEqual(0.15);
}

for (const detailed of [true, false]) {
  test(`units are within 15 % of their sizes, ${detailed ? "with" : "without"} detail`, () => {
    for (const [kind, [height, radius]] of Object.entries(UNITS)) {
      const widths = Object.fromEntries(RACES.map((race) => [race, shouldersOf(facesOf(kind, race, detailed))]));
      for (const race of RACES) {
        expectNear(
          heightOf(facesOf(kind, race, detailed)),
          height * STATURES[race],
          `the height of the ${race}' ${kind}`,
        );
        expectNear(widths[race] / 2, radius * (race === "dwarves" ? 1.26 : 1), `the radius of the ${race}' ${kind}`);
      }
      expect(widths.elves).toBeLessThan(widths.humans * 0.95);
      expectNear(widths.dwarves / widths.humans, 1.26, `the breadth of the dwarves' ${kind}`);
    }
  });

  test(`catapults are within 15 % of one height, with wheels, an arm and a stone, ${detailed ? "with" : "without"} detail`, () => {
    for (const race of RACES) {
      const faces = facesOf("catapult", race, detailed);
      expectNear(heightOf(faces), 1.95, `the height of the ${race}' catapult`);
      expect(faces.some(({ motion }) => motion === Motion.leftLeg)).toBe(true);
      expect(faces.some(({ motion, gear }) => motion === Motion.leftArm && gear === Gear.weapon)).toBe(true);
    }
  });

  test(`buildings are within 15 % of their sizes, ${detailed ? "with" : "without"} detail`, () => {
    for (const [kind, [height, footprint]] of Object.entries(BUILDINGS)) {
      for (const race of RACES) {
        const faces = atRest(facesOf(kind, race, detailed));
        expectNear(heightOf(faces), height, `the height of the ${race}' ${kind}`);
        expectNear(spanOf(faces, 0), footprint, `the width of the ${race}' ${kind}`);
        expectNear(spanOf(faces, 2), footprint, `the depth of the ${race}' ${kind}`);
      }
    }
  });
}

test("the shortest Monument stands well above every other piece", () => {
  const heights = (kinds: PieceKind[]) => kinds.flatMap((kind) => RACES.map((race) => heightOf(facesOf(kind, race))));
  expect(Math.min(...heights(["monument"]))).toBeGreaterThan(
    1.3 * Math.max(...heights(KINDS.filter((kind) => kind !== "monument"))),
  );
});

test("every piece has a shape of its own, wears its side's colour and fits 16-bit indexes", () => {
  const shapes = new Set<string>();
  for (const kind of KINDS) {
    for (const race of RACES) {
      const faces = facesOf(kind, race);
      const { vertices } = pack({ faces });
      shapes.add(`${kind} ${atRest(faces).length} ${heightOf(faces)}`);
      expect(
        atRest(faces).some(({ paint }) => paint & TEAM),
        `${race}' ${kind}`,
      ).toBe(true);
      expect(vertices.every(Number.isFinite)).toBe(true);
      expect(vertices.length / VERTEX_FLOATS).toBeLessThan(65536);
    }
  }
  expect(shapes.size).toBe(44);
});

test("a building rises from the ground up, in many blocks, all laid by 99 %", () => {
  for (const kind of Object.keys(BUILDINGS)) {
    for (const race of RACES) {
      const faces = atRest(facesOf(kind, race, false));
      const order = buildingOrder(faces);
      const topAt = (share: number) => heightOf(faces.filter(({ block }) => (order.get(block) as number) <= share));
      expect(order.size).toBeGreaterThanOrEqual(20);
      expect(topAt(0)).toBeLessThan(0.3);
      expect(topAt(0.25)).toBeLessThan(topAt(0.75));
      expect(topAt(0.99)).toBe(heightOf(faces));
    }
  }
});
