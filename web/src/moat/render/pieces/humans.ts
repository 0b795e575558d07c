// Humans build in plaster, timber and pale stone, under steep tiled roofs.

import type { BuildingKind } from "../../view.ts";
import { deck, leaves, POST_X } from "./gateway.ts";
import type { Kit } from "./kit.ts";
import * as masonry from "./masonry.ts";
import { FLOOR, Motion, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import { DARK, GOLD, IVORY, LAMP, PLANK, PLASTER, SANDSTONE, STRAW, TIMBER } from "./paints.ts";

const PAVING = 0xa39a88;

function halfTimbered(kit: Kit, base: Vector, size: Vector, bays: number): void {
  masonry.walls(kit, PLASTER, base, size);
  const front = base[2] + size[2] / 2 + 0.01;
  const bay = (size[0] - 0.09) / bays;
  for (let post = 0; post <= bays; post++) {
    const x = base[0] + (post - bays / 2) * bay;
    kit.box(TIMBER, [x, base[1], base[2]], [0.11, size[1], size[2] + 0.04]);
    if (post < bays) kit.panel(LAMP, [x + bay / 2, base[1] + size[1] * 0.25, front], 0.2, size[1] * 0.36);
  }
  kit.box(TIMBER, base, [size[0] + 0.05, 0.09, size[2] + 0.05]);
}

export const HUMAN_BUILDINGS: Record<BuildingKind, (kit: Kit) => void> = {
  town_hall(kit) {
    masonry.plinth(kit, PAVING, 4);
    masonry.walls(kit, SANDSTONE, [0, FLOOR, -0.45], [3.3, 0.8, 2.3]);
    halfTimbered(kit, [0, 0.92, -0.45], [3.5, 0.95, 2.45], 6);
    masonry.roof(kit, SIDE, [0, 1.87, -0.45], [3.75, 1.25, 2.65]);
    kit.box(SANDSTONE, [1.25, 2.4, -0.8], [0.34, 1, 0.34]);
    masonry.walls(kit, SANDSTONE, [0, FLOOR, 0.8], [1.2, 1.7, 1.2]);
    masonry.walls(kit, PLASTER, [0, 1.82, 0.8], [1.1, 1.35, 1.1]);
    kit.box(TIMBER, [0, 1.78, 0.8], [1.3, 0.1, 1.3]);
    kit.box(SIDE_DARK, [0, 3.17, 0.8], [1.35, 0.25, 1.35], 0.65);
    kit.box(SIDE, [0, 3.42, 0.8], [0.88, 0.8, 0.88], 0);
    masonry.flag(kit, [0, 4.1, 0.8], 0.65);
    kit.disc(GOLD, [0, 2.5, 1.35], 0.4, 0.03);
    kit.disc(IVORY, [0, 2.5, 1.36], 0.32, 0.04);
    kit.panel(DARK, [0, 2.47, 1.41], 0.06, 0.28);
    kit.panel(DARK, [0.09, 2.47, 1.41], 0.2, 0.06);
    masonry.doorway(kit, PLASTER, TIMBER, [0, FLOOR, 1.4], 0.62, 1.1);
    kit.box(SANDSTONE, [0, FLOOR, 1.65], [1.2, 0.08, 0.5]);
    kit.pair(() => masonry.flag(kit, [1.35, FLOOR, 1.65], 1.35, 0.5));
    kit.drum(PLANK, [-0.95, FLOOR, 1.05], 0.2, 0.42);
    kit.box(PLANK, [1, FLOOR, 1.05], [0.38, 0.36, 0.38]);
  },

  farm(kit) {
    masonry.field(kit, (index) => masonry.wheat(kit, index));
    halfTimbered(kit, [-0.68, FLOOR, -0.8], [1.35, 1, 1.1], 2);
    masonry.roof(kit, SIDE, [-0.68, 1.12, -0.8], [1.55, 0.85, 1.25]);
    kit.box(SANDSTONE, [-1.1, 1.5, -0.95], [0.22, 0.65, 0.22]);
    kit.round(STRAW, [0.45, FLOOR, -1.05], 7, [0.36, 0], [0.38, 0.45], [0, 0.95]);
  },

  energy(kit) {
    masonry.plinth(kit, PAVING, 2);
    masonry.turret(kit, SANDSTONE, [0, FLOOR, -0.1], 0.88, 0.9, 0.78);
    masonry.turret(kit, PLASTER, [0, 1.02, -0.1], 0.76, 2.3, 0.52);
    kit.round(SIDE, [0, 3.3, -0.1], 8, [0.68, 0], [0.5, 0.5], [0, 1.05]);
    masonry.bolt(kit, [0, 0.95, 0.9], 0.95);
    kit.with({ at: [0, 3.45, 0.7], motion: Motion.wheel }, () => {
      kit.disc(GOLD, [0, 0, -0.25], 0.15, 0.36);
      for (let sail = 0; sail < 4; sail++) {
        kit.with({ roll: 0.2 + (sail * Math.PI) / 2 }, () => {
          kit.box(TIMBER, [0, 0, 0], [0.07, 1.12, 0.07]);
          kit.sheet(IVORY, [0.03, 0.25, 0], [0.34, 0.25, 0], [0.42, 1.08, 0], [0.03, 1.08, 0]);
        });
      }
    });
  },

  barracks(kit) {
    masonry.plinth(kit, 0xb79f76, 3);
    masonry.walls(kit, SANDSTONE, [0, FLOOR, -0.5], [2.3, 1.45, 1.6]);
    masonry.roof(kit, SIDE, [0, 1.57, -0.5], [2.2, 0.9, 1.7]);
    kit.pair(() => {
      masonry.turret(kit, SANDSTONE, [1.08, FLOOR, 0.1], 0.4, 1.9);
      kit.cone(SIDE_DARK, [1.08, 2.02, 0.1], 0.48, 0.85, 8);
      kit.panel(DARK, [1.08, 1.3, 0.48], 0.1, 0.36);
    });
    masonry.flag(kit, [0, 2.4, -0.5], 0.85);
    masonry.doorway(kit, PLASTER, DARK, [0, FLOOR, 0.3], 0.75, 0.9);
    masonry.crossedSwords(kit, [0, 1.75, 0.6], 1.05);
    masonry.drillYard(kit, 1.1);
  },

  tower(kit) {
    masonry.plinth(kit, PAVING, 2);
    masonry.walls(kit, SANDSTONE, [0, FLOOR, 0], [1.5, 2.4, 1.5], 0.8);
    kit.box(PLASTER, [0, 2.5, 0], [1.2, 0.3, 1.2], 1.35);
    kit.box(SIDE, [0, 2.8, 0], [1.66, 0.14, 1.66]);
    kit.box(TIMBER, [0, 2.94, 0], [1.4, 0.02, 1.4]);
    masonry.battlements(kit, PLASTER, [0, 2.94, 0], 1.62, 3);
    masonry.sentry(kit, "humans", [0, 2.96, 0.1]);
    masonry.drawnBow(kit, [0, 0.95, 0.98], 0.95);
  },

  gate(kit) {
    deck(kit, PLANK, SANDSTONE);
    leaves(kit, TIMBER, () => kit.box(TIMBER, [-0.46, 0, 0], [0.9, 0.1, 0.24]));
    kit.pair(() => {
      masonry.turret(kit, SANDSTONE, [POST_X, 0, 0], 0.38, 1.9);
      kit.drum(PLASTER, [POST_X, 1.9, 0], 0.44, 0.16);
      kit.cone(SIDE, [POST_X, 2.06, 0], 0.46, 0.85, 8);
      kit.panel(LAMP, [POST_X, 1.25, 0.36], 0.12, 0.3);
      for (const z of [-1.3, 1.3]) kit.box(SANDSTONE, [1.36, 0, z], [0.28, 0.55, 0.28], 0.8);
    });
    kit.box(PLASTER, [0, 1.78, 0], [1.9, 0.26, 0.34]);
    for (const x of [-0.52, 0, 0.52]) kit.box(SANDSTONE, [x, 2.04, 0], [0.28, 0.22, 0.34]);
  },

  monument(kit) {
    masonry.statue(kit, "humans", PLASTER, 2.7, 2.6, 2.45);
    kit.around(4, () => {
      masonry.turret(kit, IVORY, [1.2, 0.48, 1.2], 0.17, 1.4);
      kit.cone(SIDE, [1.2, 1.88, 1.2], 0.28, 0.55);
    });
  },
};
