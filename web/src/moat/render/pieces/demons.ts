// Demons raise black basalt, split by fire and crowned with horns.

import type { BuildingKind } from "../../view.ts";
import { deck, leaves, POST_X } from "./gateway.ts";
import type { Kit } from "./kit.ts";
import * as masonry from "./masonry.ts";
import { FLOOR, GLOW, Motion, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import { BASALT, BONE, DARK, FIRE, LEAF, SPARK } from "./paints.ts";

const CINDER = 0x2e262c;
const STONE = 0x574755;

function horns(kit: Kit, between: Vector, apart: number, size: number): void {
  kit.with({ at: between }, () => {
    kit.pair(() =>
      kit.with({ at: [apart, 0, 0], scale: size }, () =>
        kit.horn(BONE, 0.28, [0, 0, 0], [0.42, 0.25, 0], [0.5, 0.68, 0], [0.28, 1.1, 0]),
      ),
    );
  });
}

export function skull(kit: Kit, jaw: Vector, scale: number): void {
  kit.with({ at: jaw, scale, tilt: -0.35 }, () => {
    kit.box(BONE, [0, 0, 0], [0.45, 0.3, 0.4], 1.2, 1);
    kit.box(BONE, [0, 0.3, 0], [0.8, 0.5, 0.44], 0.8, 1);
    kit.pair(() => {
      kit.sheet(DARK, [0.05, 0.38, 0.23], [0.3, 0.36, 0.23], [0.32, 0.64, 0.23], [0.05, 0.5, 0.23]);
      kit.panel(FIRE, [0.19, 0.41, 0.24], 0.11, 0.1);
      kit.panel(DARK, [0.08, 0, 0.21], 0.05, 0.18);
    });
  });
}

function spire(kit: Kit, base: Vector, radius: number, height: number, point: number): void {
  masonry.turret(kit, STONE, base, radius, height, radius * 0.75, 5);
  kit.drum(FIRE, [base[0], base[1] + height, base[2]], radius * 0.72, 0.14, 5);
  kit.round(
    SIDE,
    [base[0], base[1] + height + 0.14, base[2]],
    5,
    [radius * 1.1, 0],
    [radius * 0.45, point * 0.35],
    [0, point],
  );
}

export const DEMON_BUILDINGS: Record<BuildingKind, (kit: Kit) => void> = {
  town_hall(kit) {
    masonry.plinth(kit, CINDER, 4);
    kit.box(FIRE, [0, FLOOR, -0.15], [3.15, 0.05, 2.95]);
    masonry.walls(kit, STONE, [0, FLOOR, -0.15], [2.9, 1.4, 2.7], 0.85);
    kit.box(SIDE_DARK, [0, 1.52, -0.15], [2.65, 0.4, 2.5], 0.65);
    spire(kit, [0, 1.8, -0.3], 0.95, 1.25, 1.5);
    horns(kit, [0, 2.7, -0.1], 0.6, 1.55);
    kit.around(4, () => spire(kit, [1.45, FLOOR, 1.45], 0.46, 1.35, 1.1));
    skull(kit, [0, 1.4, 1.2], 1.2);
    masonry.doorway(kit, CINDER, FIRE, [0, FLOOR, 1.21], 0.85, 1);
    kit.pair(() => kit.horn(BONE, 0.18, [0.62, FLOOR, 1.6], [0.72, 0.55, 1.62], [0.52, 0.95, 1.6]));
  },

  farm(kit) {
    masonry.field(kit, (index) => {
      kit.round(index % 2 ? 0xf08a24 : 0xe0641c, [0, 0, 0], 7, [0.15, 0], [0.25, 0.13], [0.21, 0.26], [0.06, 0.31]);
      kit.cone(LEAF, [0, 0.29, 0], 0.07, 0.17, 4);
    });
    spire(kit, [-0.7, FLOOR, -0.8], 0.68, 0.85, 1);
    horns(kit, [-0.7, 1.15, -0.7], 0.35, 0.9);
    skull(kit, [-0.7, 0.4, -0.1], 0.95);
    masonry.flame(kit, [0.45, FLOOR, -1.15], 1);
  },

  energy(kit) {
    masonry.plinth(kit, CINDER, 2);
    kit.drum(FIRE, [0, FLOOR, 0], 0.98, 0.05, 6);
    masonry.turret(kit, STONE, [0, FLOOR, 0], 0.85, 2.5, 0.4, 5);
    kit.round(SIDE, [0, 2.4, 0], 6, [0.4, 0], [0.8, 0.45], [0.7, 0.55]);
    kit.around(4, () => kit.horn(BONE, 0.24, [0, 2.7, 0.6], [0, 3.3, 1], [0, 4, 0.95], [0, 4.55, 0.5]), Math.PI / 4);
    kit.with({ at: [0, 3.65, 0], motion: Motion.hover }, () => kit.ball(FIRE, [0, 0, 0], 0.55));
    masonry.flame(kit, [0, 3.75, 0], 1.15);
    masonry.bolt(kit, [0, 0.95, 0.9], 0.95);
  },

  // The Portal.
  barracks(kit) {
    masonry.plinth(kit, CINDER, 3);
    masonry.walls(kit, STONE, [0, FLOOR, -0.45], [2.6, 0.2, 1.5]);
    kit.box(SIDE_DARK, [0, FLOOR, 0.6], [1.1, 0.23, 1.7], 1, 0.8);
    kit.with({ at: [0, 1.5, -0.35], tilt: -0.3 }, () => {
      for (let stone = 0; stone < 12; stone++) {
        kit.with({ roll: (stone * Math.PI) / 6 }, () => {
          kit.box(stone % 2 ? SIDE : STONE, [0, 0.95, 0], [0.52, 0.36, 0.5], 1.35, 1);
          if (stone % 2 === 0 && stone !== 6) kit.box(BASALT, [0, 1.3, 0], [0.3, 0.3, 0.3], 0);
        });
      }
      kit.disc(GLOW | 0x6a1fb0, [0, 0, -0.05], 1.1, 0.05, 12);
    });
    kit.with({ at: [0, 1.5, -0.05], motion: Motion.wheel }, () => {
      for (let arm = 0; arm < 5; arm++) {
        kit.with({ roll: arm * 1.257 }, () =>
          kit.horn(
            GLOW | (arm % 2 ? 0xff8ae2 : 0xc95cff),
            0.15,
            [0, 0, 0],
            [0.3, 0.2, 0],
            [0.35, 0.55, 0],
            [0.08, 0.85, 0],
          ),
        );
      }
      kit.disc(SPARK, [0, 0, 0.06], 0.15, 0.04);
    });
    horns(kit, [0, 2.3, -0.6], 0.8, 0.95);
    masonry.crossedSwords(kit, [0, 2.85, -0.3], 1.1);
    masonry.drillYard(kit, 1.1);
  },

  tower(kit) {
    masonry.plinth(kit, CINDER, 2);
    kit.drum(FIRE, [0, FLOOR, 0], 0.98, 0.05, 6);
    masonry.turret(kit, STONE, [0, FLOOR, 0], 0.85, 2.2, 0.55, 5);
    kit.round(SIDE, [0, 2.3, 0], 6, [0.5, 0], [0.9, 0.42]);
    kit.drum(FIRE, [0, 2.72, 0], 0.84, 0.05, 6);
    kit.drum(CINDER, [0, 2.72, 0], 0.7, 0.09, 6);
    horns(kit, [0, 2.2, 0.3], 0.6, 0.85);
    masonry.sentry(kit, "demons", [0, 2.81, 0.1]);
    masonry.drawnBow(kit, [0, 0.95, 0.95], 0.95);
  },

  gate(kit) {
    deck(kit, STONE, CINDER);
    leaves(kit, BASALT, () => {
      for (const x of [-0.2, -0.47, -0.74]) kit.cone(BONE, [x, 0, 0], 0.11, 0.3, 4);
    });
    kit.pair(() => {
      spire(kit, [POST_X, 0, 0], 0.4, 1.75, 1);
      kit.horn(BONE, 0.22, [1.05, 1.5, 0], [0.75, 2.05, 0], [0.15, 2.3, 0]);
      kit.box(FIRE, [1.38, 0.2, 0], [0.1, 0.02, 2.7]);
      for (const z of [-1.3, 1.3]) kit.horn(BONE, 0.18, [1.36, 0.1, z], [1.42, 0.5, z], [1.25, 0.85, z]);
    });
    skull(kit, [0, 2, 0.1], 0.85);
  },

  monument(kit) {
    masonry.statue(kit, "demons", STONE, 2.6, 1.95, 2.25);
    kit.around(4, () => {
      kit.horn(BONE, 0.3, [1.15, 0.4, 1.15], [1.35, 1.3, 1.35], [1.1, 2.3, 1.1]);
      masonry.flame(kit, [0, 0.48, 1.25], 0.5);
    });
    masonry.flag(kit, [-1.2, 0.48, -1.2], 2.6);
  },
};
