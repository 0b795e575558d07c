// Elves grow their buildings: living trunks, ivory spires, and roofs shaped like buds and leaves.

import type { BuildingKind } from "../../view.ts";
import { deck, leaves, POST_X } from "./gateway.ts";
import type { Kit } from "./kit.ts";
import * as masonry from "./masonry.ts";
import { FLOOR, Motion, type Paint, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import { BARK, DARK, GOLD, IVORY, LEAF, MOONLIGHT, YOUNG_LEAF } from "./paints.ts";

const MOSS = 0x8fb36b;

function trunk(kit: Kit, base: Vector, radius: number, height: number): void {
  masonry.turret(kit, BARK, base, radius, height, radius * 0.7, 7);
  kit.with({ at: base }, () => {
    kit.around(
      5,
      () =>
        kit.horn(
          BARK,
          radius * 0.6,
          [0, radius * 1.3, radius * 0.5],
          [0, radius * 0.35, radius * 1.15],
          [0, 0, radius * 1.75],
        ),
      0.63,
    );
  });
}

function bud(kit: Kit, base: Vector, radius: number, height: number): void {
  kit.round(
    SIDE,
    base,
    8,
    [radius * 0.85, 0],
    [radius, height * 0.16],
    [radius * 0.6, height * 0.45],
    [radius * 0.16, height * 0.72],
  );
  kit.cone(GOLD, [base[0], base[1] + height * 0.7, base[2]], radius * 0.19, height * 0.3, 5);
  kit.with({ at: base }, () => kit.around(6, () => leaf(kit, LEAF, [0, 0.06, radius * 0.5], radius * 0.85, 0.35)));
}

/** A leaf that points to +z from its stalk, and droops by an angle. */
export function leaf(kit: Kit, paint: Paint, stalk: Vector, length: number, droop: number): void {
  kit.with({ at: stalk, tilt: droop, scale: length }, () => {
    kit.pair(() => kit.sheet(paint, [0, 0, 0], [0.3, -0.07, 0.3], [0.26, -0.06, 0.62], [0, 0, 1]));
  });
}

function pavilion(kit: Kit, base: Vector, radius: number, height: number, roof: number): void {
  masonry.turret(kit, IVORY, base, radius, height, radius * 0.9);
  bud(kit, [base[0], base[1] + height, base[2]], radius * 1.2, roof);
  masonry.doorway(kit, GOLD, MOONLIGHT, [base[0], base[1], base[2] + radius * 0.93], radius * 0.4, height * 0.5);
}

export const ELF_BUILDINGS: Record<BuildingKind, (kit: Kit) => void> = {
  town_hall(kit) {
    masonry.plinth(kit, MOSS, 4);
    trunk(kit, [0, FLOOR, -0.45], 0.95, 3.1);
    kit.with({ at: [0, 0, -0.7] }, () => {
      kit.around(
        5,
        (branch) => {
          kit.beam(BARK, [0, 2.4, 0], [0, 3.3, 1], 0.35, 0.18);
          kit.ball(branch % 2 ? LEAF : YOUNG_LEAF, [0, 3.45 + 0.12 * (branch % 2), 0.85], 0.72, 0.7);
          kit.gem(MOONLIGHT, [0.3, 2.8, 1.3], 0.1, 0.3);
        },
        0.63,
      );
      kit.ball(YOUNG_LEAF, [0, 4.1, 0], 0.9, 0.65);
    });
    kit.round(GOLD, [0, 1.55, -0.4], 8, [0.9, 0], [1.3, 0.16]);
    kit.round(SIDE_DARK, [0, 1.71, -0.4], 8, [1.3, 0], [0.75, 0.45]);
    pavilion(kit, [0, FLOOR, 0.95], 0.72, 1.15, 1.35);
    kit.pair(() => {
      pavilion(kit, [1.35, FLOOR, 0.6], 0.42, 1.6, 1.3);
      masonry.flag(kit, [1.35, FLOOR, 1.7], 1.2, 0.5);
    });
  },

  farm(kit) {
    masonry.field(kit, (index) => {
      kit.round(index % 2 ? LEAF : YOUNG_LEAF, [0, 0, 0], 6, [0.15, 0], [0.25, 0.16], [0.1, 0.34]);
      kit.pair((left) => kit.cone(index % 2 ? 0xffb43c : 0xe8413c, [0.11, left ? 0.27 : 0.2, 0.14], 0.11, 0.12, 4));
    });
    trunk(kit, [0.25, FLOOR, -1.1], 0.22, 1.3);
    kit.ball(YOUNG_LEAF, [0.25, 1.7, -1.05], 0.62, 0.8);
    kit.gem(MOONLIGHT, [0.6, 1.25, -0.6], 0.13, 0.42);
    pavilion(kit, [-0.75, FLOOR, -0.7], 0.55, 0.85, 1.2);
  },

  energy(kit) {
    masonry.plinth(kit, MOSS, 2);
    trunk(kit, [0, FLOOR, 0], 0.52, 2);
    kit.round(SIDE, [0, 1.9, 0], 8, [0.36, 0], [0.78, 0.4], [0.7, 0.5]);
    kit.around(
      4,
      () => {
        kit.horn(BARK, 0.22, [0, 2.1, 0.5], [0, 2.6, 0.85], [0, 3.2, 0.85]);
        kit.ball(YOUNG_LEAF, [0, 3.05, 0.85], 0.36, 0.8);
        leaf(kit, LEAF, [0, 2.4, 0.6], 0.7, 0.2);
      },
      Math.PI / 4,
    );
    kit.with({ at: [0, 3.8, 0], motion: Motion.hover }, () => kit.gem(MOONLIGHT, [0, 0, 0], 0.5, 2));
    masonry.bolt(kit, [0, 0.95, 0.8], 0.95);
  },

  barracks(kit) {
    masonry.plinth(kit, MOSS, 3);
    kit.with({ at: [0, FLOOR, -0.45], scale: [1.35, 1, 0.95] }, () => {
      masonry.turret(kit, IVORY, [0, 0, 0], 0.9, 1.3, 0.85);
      kit.around(8, (petal) => leaf(kit, petal % 2 ? SIDE : SIDE_DARK, [0, 2.25, 0], 1.5, 0.72));
      kit.around(5, () => leaf(kit, LEAF, [0, 2.45, 0], 0.65, 0.55));
    });
    masonry.flag(kit, [0, 2.4, -0.45], 0.85);
    kit.pair(() => {
      kit.horn(BARK, 0.26, [1.15, 0, 0.35], [1.22, 1.2, 0.35], [0.95, 2.2, 0.35]);
      kit.ball(YOUNG_LEAF, [1.12, 2.1, 0.3], 0.36, 0.8);
    });
    masonry.doorway(kit, GOLD, DARK, [0, FLOOR, 0.36], 0.65, 0.85);
    masonry.crossedSwords(kit, [0, 1.7, 0.85], 1.05);
    masonry.drillYard(kit, 1.1);
  },

  tower(kit) {
    masonry.plinth(kit, MOSS, 2);
    trunk(kit, [0, FLOOR, 0], 0.52, 2.5);
    kit.round(SIDE, [0, 2.35, 0], 8, [0.36, 0], [0.8, 0.45]);
    kit.drum(IVORY, [0, 2.8, 0], 0.66, 0.06);
    kit.around(9, (index) => leaf(kit, index % 2 ? LEAF : YOUNG_LEAF, [0, 2.85, 0.55], 0.6, -0.15));
    masonry.sentry(kit, "elves", [0, 2.86, 0.1]);
    kit.pair((left) => {
      const height = left ? 1.9 : 1.5;
      kit.beam(BARK, [0.2, height - 0.7, 0], [0.65, height, 0.1], 0.2, 0.1);
      kit.ball(left ? YOUNG_LEAF : LEAF, [0.66, height, 0.1], 0.44, 0.8);
    });
    masonry.drawnBow(kit, [0, 0.95, 0.85], 0.95);
  },

  gate(kit) {
    deck(kit, IVORY, BARK);
    leaves(kit, GOLD, () => kit.box(GOLD, [-0.6, 0, 0], [0.6, 0.28, 0.18], 0.1, 1));
    kit.pair((left) => {
      masonry.turret(kit, BARK, [POST_X, 0, 0], 0.32, 1.6, 0.22, 7);
      kit.horn(BARK, 0.32, [POST_X, 1.5, 0], [0.9, 2.1, 0], [0.35, 2.45, 0], [-0.1, 2.5, 0]);
      kit.ball(left ? LEAF : YOUNG_LEAF, [1.1, 2.15, 0], 0.45, 0.8);
      for (const z of [-1.3, 1.3]) bud(kit, [1.32, 0.2, z], 0.17, 0.5);
    });
    kit.with({ at: [0, 2.65, 0], motion: Motion.hover }, () => kit.gem(MOONLIGHT, [0, 0, 0], 0.17, 0.6));
  },

  monument(kit) {
    masonry.statue(kit, "elves", IVORY, 2.6, 2.6, 2.2);
    kit.around(4, () => {
      kit.horn(BARK, 0.26, [1.2, 0.4, 1.2], [1.12, 1.2, 1.12], [1.2, 2.2, 1.2]);
      kit.ball(LEAF, [1.15, 1.9, 1.15], 0.42, 0.8);
      kit.gem(MOONLIGHT, [1.15, 2.55, 1.15], 0.13, 0.45);
    });
  },
};
