// Every race's catapult is a cart with a long arm, drawn back under a stone. Its wheels turn as legs swing, and its arm
// as a left arm does.

import type { Race } from "../../view.ts";
import { skull } from "./demons.ts";
import { leaf } from "./elves.ts";
import type { Kit } from "./kit.ts";
import { flag } from "./masonry.ts";
import { Gear, Motion, type Paint, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import * as paints from "./paints.ts";

const { BARK, BASALT, BONE, COPPER, FIRE, GOLD, IRON, IVORY, LEAF, PLANK, SLATE, STRAW, TIMBER, YOUNG_LEAF } = paints;

/** The measures below are enlarged by this, so that a catapult stands out in an army. */
export const CATAPULT_SCALE = 1.15;
export const WHEEL_RADIUS = 0.3;
const HINGE: Vector = [0, 0.48, 0.15];
const CUP: Vector = [0, 1.15, -0.85];

/** What each race throws. */
export const SHOT: Record<Race, Paint> = { humans: 0xd9dbe0, elves: 0xcfe0cf, dwarves: 0xb9bec9, demons: FIRE };

/** A pair of wheels. `trim` is built on the outer face of each, which looks toward +z from the origin. */
function wheels(kit: Kit, z: number, radius: number, rim: Paint, face: Paint, trim: () => void): void {
  kit.pair(() =>
    kit.with({ at: [0.44, radius, z], turn: Math.PI / 2, motion: Motion.leftLeg }, () => {
      kit.disc(rim, [0, 0, 0], radius, 0.13);
      kit.disc(face, [0, 0, 0.02], radius * 0.72, 0.125);
      kit.with({ at: [0, 0, 0.15] }, trim);
    }),
  );
}

function spokes(kit: Kit, paint: Paint, count: number, length: number, width: number, endWidth = width): void {
  for (let spoke = 0; spoke < count; spoke++)
    kit.with({ roll: (spoke * 2 * Math.PI) / count }, () =>
      kit.beam(paint, [0, 0, 0], [0, length, 0], width, endWidth),
    );
}

function chassis(kit: Kit, paint: Paint): void {
  kit.pair(() => kit.box(paint, [0.34, 0.26, 0], [0.17, 0.18, 1.55]));
  kit.box(SIDE_DARK, [0, 0.3, 0], [0.55, 0.08, 1.35]);
}

/** The arm, from its hinge to the cup that `build` adds, and the stone in that. */
function arm(kit: Kit, race: Race, build: () => void): void {
  kit.with({ motion: Motion.leftArm, pivot: HINGE }, () => {
    build();
    kit.with({ gear: Gear.weapon }, () => kit.ball(SHOT[race], [CUP[0], CUP[1] + 0.27, CUP[2]], 0.25));
  });
}

export const CATAPULTS: Record<Race, (kit: Kit) => void> = {
  humans(kit) {
    chassis(kit, TIMBER);
    for (const z of [-0.48, 0.48]) wheels(kit, z, WHEEL_RADIUS, IRON, PLANK, () => spokes(kit, TIMBER, 4, 0.24, 0.06));
    kit.pair(() => {
      kit.beam(PLANK, [0.34, 0.4, 0.3], [0.34, 1.15, 0.34], 0.14);
      kit.beam(TIMBER, [0.34, 0.4, 0.75], [0.34, 1.05, 0.36], 0.1);
    });
    kit.box(PLANK, [0, 1.05, 0.34], [0.95, 0.15, 0.16]);
    kit.box(STRAW, [0, 1, 0.3], [0.34, 0.25, 0.26]);
    kit.sheet(SIDE, [-0.36, 0.42, 0.84], [0.36, 0.42, 0.84], [0.36, 1.02, 0.46], [-0.36, 1.02, 0.46]);
    flag(kit, [0.4, 1.15, 0.34], 0.5, 0.42);
    arm(kit, "humans", () => {
      kit.beam(PLANK, HINGE, CUP, 0.17, 0.13);
      kit.round(SIDE, CUP, 7, [0.15, -0.06], [0.31, 0.18]);
    });
  },

  elves(kit) {
    chassis(kit, IVORY);
    wheels(kit, -0.3, 0.42, BARK, SIDE, () => spokes(kit, GOLD, 5, 0.36, 0.07, 0.02));
    wheels(kit, 0.55, 0.22, BARK, GOLD, () => {});
    kit.pair(() => {
      kit.horn(IVORY, 0.17, [0.34, 0.34, 0.7], [0.4, 0.85, 0.62], [0.24, 1.25, 0.42], [0, 1.6, 0.4]);
      kit.with({ at: [0.2, 0.95, 0.42], turn: 0.35 }, () => leaf(kit, SIDE, [0, 0, 0], 0.8, 0.85));
    });
    kit.gem(paints.MOONLIGHT, [0, 1.6, 0.4], 0.1, 0.34);
    arm(kit, "elves", () => {
      kit.beam(BARK, HINGE, [0, 0.72, -0.4], 0.2, 0.16);
      kit.beam(BARK, [0, 0.72, -0.4], CUP, 0.16, 0.11);
      kit.with({ at: CUP }, () => kit.around(6, (at) => leaf(kit, at % 2 ? LEAF : YOUNG_LEAF, [0, 0, 0], 0.5, -0.5)));
    });
  },

  dwarves(kit) {
    chassis(kit, SLATE);
    for (const z of [-0.48, 0.48]) wheels(kit, z, WHEEL_RADIUS, SLATE, GOLD, () => spokes(kit, SLATE, 3, 0.24, 0.09));
    kit.pair(() => {
      kit.box(paints.GRANITE, [0.35, 0.42, 0.3], [0.22, 0.6, 0.8], 1, 0.4);
      kit.box(GOLD, [0.35, 1.02, 0.3], [0.26, 0.2, 0.34], 0.6);
    });
    kit.box(IRON, [0, 0.88, 0.36], [0.6, 0.14, 0.16]);
    kit.with({ at: [0, 0.28, 0.82], tilt: -0.4 }, () => {
      kit.box(SIDE, [0, 0, 0], [0.95, 0.62, 0.1], 0.7, 1);
      kit.box(GOLD, [0, 0.62, 0], [0.72, 0.08, 0.14]);
      kit.box(paints.LAMP, [0, 0.26, 0.06], [0.18, 0.18, 0.08]);
    });
    arm(kit, "dwarves", () => {
      kit.beam(COPPER, HINGE, CUP, 0.22, 0.16);
      kit.box(SIDE, [CUP[0], CUP[1] - 0.06, CUP[2]], [0.36, 0.22, 0.36], 1.55);
    });
  },

  demons(kit) {
    chassis(kit, BASALT);
    for (const z of [-0.48, 0.48])
      wheels(kit, z, WHEEL_RADIUS, BASALT, SIDE, () => spokes(kit, BONE, 5, 0.4, 0.1, 0.01));
    kit.pair(() => {
      kit.horn(BONE, 0.2, [0.34, 0.4, 0.35], [0.55, 0.9, 0.4], [0.5, 1.3, 0.45], [0.25, 1.65, 0.5]);
      kit.sheet(SIDE, [0.4, 0.45, -0.55], [0.38, 0.45, 0.3], [0.52, 1.15, 0.38]);
    });
    kit.box(BASALT, [0, 0.92, 0.38], [1, 0.14, 0.14]);
    skull(kit, [0, 0.36, 0.8], 0.8);
    arm(kit, "demons", () => {
      kit.beam(BONE, HINGE, CUP, 0.19, 0.12);
      kit.round(BASALT, CUP, 5, [0.14, -0.06], [0.33, 0.16]);
      kit.with({ gear: Gear.weapon }, () => kit.cone(paints.SPARK, [0, CUP[1] + 0.42, CUP[2]], 0.14, 0.3, 4));
    });
  },
};
