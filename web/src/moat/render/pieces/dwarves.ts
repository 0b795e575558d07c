// Dwarves build low and thick, in granite bound with gold, around a forge.

import type { BuildingKind } from "../../view.ts";
import { deck, leaves, POST_X } from "./gateway.ts";
import type { Kit } from "./kit.ts";
import * as masonry from "./masonry.ts";
import { FLOOR, Motion, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import { COPPER, DARK, FIRE, GOLD, GRANITE, IRON, LAMP, PLANK, SLATE } from "./paints.ts";
import { battleAxe } from "./tools.ts";

/** Sloping walls under a gold band and a flat roof in the side's colour. */
function bastion(kit: Kit, base: Vector, size: Vector): void {
  const [x, y, z] = base;
  masonry.walls(kit, GRANITE, base, size, 0.86);
  kit.box(GOLD, [x, y + size[1], z], [size[0] * 0.9, 0.09, size[2] * 0.9]);
  kit.box(SLATE, [x, y + size[1] + 0.09, z], [size[0] * 0.95, 0.14, size[2] * 0.95]);
  kit.box(SIDE, [x, y + size[1] + 0.23, z], [size[0] * 0.8, 0.16, size[2] * 0.8], 0.7);
}

/** The helmed and bearded head of an ancestor, a unit wide. */
function ancestor(kit: Kit, chin: Vector, scale: number): void {
  kit.with({ at: chin, scale, tilt: -0.2 }, () => {
    kit.box(0xc3c6cd, [0, 0, 0], [0.9, 0.62, 0.6]);
    kit.round(GOLD, [0, 0.6, 0], 8, [0.58, 0], [0.48, 0.28], [0.15, 0.48]);
    kit.box(0xd9dbe0, [0, 0.15, 0.36], [0.22, 0.32, 0.18], 0.6);
    kit.with({ at: [0, 0.14, 0.25], tilt: Math.PI - 0.1 }, () => kit.box(COPPER, [0, 0, 0], [1, 0.95, 0.3], 0.3, 0.6));
    kit.pair(() => {
      kit.panel(LAMP, [0.24, 0.34, 0.305], 0.17, 0.1);
      kit.beam(0xe59a5c, [0.03, 0.14, 0.44], [0.52, -0.12, 0.42], 0.18, 0.06);
    });
  });
}

function cog(kit: Kit, centre: Vector, radius: number): void {
  kit.with({ at: centre, scale: radius, motion: Motion.wheel }, () => {
    kit.disc(GOLD, [0, 0, 0], 0.8, 0.2);
    kit.disc(SLATE, [0, 0, 0.1], 0.3, 0.16);
    for (let tooth = 0; tooth < 8; tooth++)
      kit.with({ roll: (tooth * Math.PI) / 4 }, () => kit.box(GOLD, [0, 0.7, 0.1], [0.32, 0.34, 0.19], 0.7, 1));
  });
}

function brazier(kit: Kit, base: Vector): void {
  kit.round(IRON, base, 6, [0.1, 0], [0.22, 0.25]);
  masonry.flame(kit, [base[0], base[1] + 0.22, base[2]], 0.5);
}

export const DWARF_BUILDINGS: Record<BuildingKind, (kit: Kit) => void> = {
  town_hall(kit) {
    masonry.plinth(kit, SLATE, 4);
    bastion(kit, [0, FLOOR, -0.3], [3.6, 1.35, 3]);
    bastion(kit, [0, 1.7, -0.6], [2.1, 1.5, 1.8]);
    masonry.flag(kit, [0, 3.55, -0.6], 1.1, 0.9);
    kit.pair(() => {
      bastion(kit, [1.42, FLOOR, 1.3], [1, 1.3, 1]);
      brazier(kit, [1.42, 1.8, 1.3]);
      kit.box(SLATE, [1.35, 1.7, -1.2], [0.5, 1.4, 0.5], 0.75);
      kit.box(FIRE, [1.35, 3.1, -1.2], [0.25, 0.03, 0.25]);
    });
    ancestor(kit, [0, 2.3, 0.75], 1.1);
    kit.box(GRANITE, [0, FLOOR, 1.2], [1.4, 1.1, 0.5], 0.9);
    masonry.doorway(kit, GOLD, LAMP, [0, FLOOR, 1.45], 0.7, 0.85);
  },

  farm(kit) {
    masonry.field(kit, (index) => masonry.wheat(kit, index));
    bastion(kit, [-0.7, FLOOR, -0.8], [1.45, 0.95, 1.2]);
    kit.box(SLATE, [-1.05, 1.3, -1], [0.32, 0.8, 0.32], 0.8);
    ancestor(kit, [-0.7, 0.95, -0.2], 0.7);
    kit.with({ at: [0.55, 0.62, -1.3] }, () => {
      kit.disc(PLANK, [0, 0, 0], 0.44, 0.8);
      for (const z of [0.12, 0.6]) kit.disc(IRON, [0, 0, z], 0.47, 0.08);
    });
  },

  energy(kit) {
    masonry.plinth(kit, SLATE, 2);
    bastion(kit, [0, FLOOR, -0.05], [1.8, 1.5, 1.7]);
    masonry.turret(kit, COPPER, [0, 1.9, -0.15], 0.58, 2.1, 0.38);
    for (const y of [2.9, 3.5]) kit.drum(SIDE_DARK, [0, y, -0.15], 0.52, 0.2);
    kit.round(SLATE, [0, 3.95, -0.15], 8, [0.38, 0], [0.56, 0.25]);
    masonry.flame(kit, [0, 4.1, -0.15], 0.9);
    cog(kit, [0.3, 2.55, 0.45], 0.62);
    cog(kit, [-0.55, 2.15, 0.5], 0.36);
    masonry.bolt(kit, [0, 0.85, 0.98], 0.95);
  },

  barracks(kit) {
    masonry.plinth(kit, SLATE, 3);
    bastion(kit, [0, FLOOR, -0.5], [2.8, 1.4, 1.8]);
    kit.pair(() => {
      kit.box(GRANITE, [1.1, FLOOR, 0.3], [0.6, 1.75, 0.6], 0.75);
      kit.with({ at: [1.1, 1.9, 0.3], scale: 1.35 }, () => battleAxe(kit));
    });
    masonry.doorway(kit, GOLD, DARK, [0, FLOOR, 0.41], 0.8, 0.85);
    masonry.crossedSwords(kit, [0, 1.7, 0.62], 1.05);
    masonry.drillYard(kit, 1.1);
  },

  tower(kit) {
    masonry.plinth(kit, SLATE, 2);
    masonry.walls(kit, GRANITE, [0, FLOOR, 0], [1.75, 2.6, 1.75], 0.74);
    kit.box(GOLD, [0, 2.72, 0], [1.35, 0.12, 1.35], 1.1);
    kit.box(SIDE, [0, 2.84, 0], [1.55, 0.26, 1.55], 1.1);
    kit.box(SLATE, [0, 3.1, 0], [1.7, 0.05, 1.7]);
    kit.around(4, () => {
      kit.box(GRANITE, [0.68, 3.1, 0.68], [0.42, 0.3, 0.42]);
      kit.box(GOLD, [0.68, 3.4, 0.68], [0.42, 0.14, 0.42], 0.3);
    });
    masonry.sentry(kit, "dwarves", [0, 3.15, 0.2]);
    masonry.drawnBow(kit, [0, 0.95, 1.02], 0.95);
  },

  gate(kit) {
    deck(kit, GRANITE, SLATE);
    leaves(kit, GOLD, () => kit.box(IRON, [-0.46, 0, 0], [0.9, 0.1, 0.26]));
    kit.pair(() => {
      bastion(kit, [POST_X, 0, 0], [0.7, 1.75, 1]);
      brazier(kit, [POST_X, 2.12, 0]);
      for (const z of [-1.3, 1.3]) kit.box(GOLD, [1.36, 0.2, z], [0.26, 0.25, 0.26], 0.4);
    });
    kit.box(SLATE, [0, 1.7, 0], [1.9, 0.3, 0.4]);
    ancestor(kit, [0, 2.1, 0.1], 0.62);
  },

  monument(kit) {
    masonry.statue(kit, "dwarves", GRANITE, 3.2, 1.9, 2.6);
    kit.around(4, () => {
      kit.box(SLATE, [1.18, 0.48, 1.18], [0.5, 1.2, 0.5], 0.75);
      brazier(kit, [1.18, 1.68, 1.18]);
    });
  },
};
