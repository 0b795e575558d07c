// What grows or lies on the ground. There are thousands on screen, so each has few faces.

import type { Kit } from "./kit.ts";
import { flag } from "./masonry.ts";
import { GLOW, type Paint, SIDE, TEAM } from "./mesh.ts";
import { IVORY, PLANK, STEEL } from "./paints.ts";

function stem(kit: Kit, paint: Paint, height: number): void {
  kit.round(paint, [0, -0.2, 0], kit.detailed ? 5 : 3, [0.15, 0], [0, height * 2]);
}

function crown(kit: Kit, paint: Paint, y: number, radius: number, height: number): void {
  if (kit.detailed)
    kit.round(
      paint,
      [0, y, 0],
      6,
      [radius * 0.55, 0],
      [radius, height * 0.32],
      [radius * 0.8, height * 0.72],
      [radius * 0.3, height],
    );
  else kit.round(paint, [0, y, 0], 5, [radius * 0.85, height * 0.1], [radius, height * 0.55], [0, height]);
}

function conifer(kit: Kit, ...tiers: Paint[]): void {
  stem(kit, 0x5d4029, 0.6);
  tiers.forEach((paint, tier) => {
    if (!kit.detailed && tier === 1) return;
    const height = kit.detailed ? 0.85 : 1.15 - tier * 0.12;
    kit.with({ turn: tier }, () =>
      kit.cone(paint, [0, 0.35 + tier * 0.4, 0], 0.56 - tier * 0.11, height, kit.detailed ? 6 : 5),
    );
  });
}

/** The first four are the trees of the biomes, in their order. */
export const SCENERY = {
  oak(kit: Kit) {
    stem(kit, 0x76502f, 0.7);
    crown(kit, 0x5da23f, 0.55, 0.56, 1.05);
    kit.detail(() => kit.with({ at: [0.3, 0, 0.15] }, () => crown(kit, 0x79b84a, 0.5, 0.33, 0.6)));
  },
  fir: (kit: Kit) => conifer(kit, 0x24714b, 0x2f8553, 0x43995b),
  pine: (kit: Kit) => conifer(kit, 0x386655, 0x4a7d68, 0x77a08b),
  emberwood(kit: Kit) {
    stem(kit, 0x2c2226, 0.8);
    crown(kit, 0xb9472b, 0.65, 0.5, 0.85);
    kit.detail(() => kit.with({ at: [0.28, 0, 0.18] }, () => crown(kit, 0xdd7a2e, 0.55, 0.3, 0.5)));
  },
  rock(kit: Kit) {
    kit.with({ tilt: 0.15 }, () => kit.round(0xc4c7cf, [-0.08, -0.2, -0.05], 5, [0.46, 0], [0.42, 0.55], [0.22, 0.85]));
    kit.with({ roll: -0.25 }, () => kit.box(0x9fa4b0, [0.26, -0.1, 0.24], [0.42, 0.48, 0.4], 0.65));
    kit.detail(() => kit.box(0xdfe0e4, [-0.25, -0.1, 0.36], [0.26, 0.3, 0.24], 0.6));
  },
  obsidian(kit: Kit) {
    kit.round(0x3b2b5c, [0, -0.1, 0], 5, [0.24, 0], [0.26, 0.6], [0, 1]);
    kit.around(3, (shard) => {
      const paint = shard === 0 ? GLOW | 0x8458d6 : 0x291f40;
      kit.with({ at: [0, -0.1, 0.18], tilt: 0.5 }, () =>
        kit.round(paint, [0, 0, 0], 4, [0.15, 0], [0.16, 0.4], [0, 0.68]),
      );
    });
  },
  /** Grass or flowers, by its tint. */
  tuft(kit: Kit) {
    kit.around(3, (blade) =>
      kit.with({ at: [0, 0, 0.09], tilt: 0.35 }, () =>
        kit.cone(TEAM | 0xffffff, [0, -0.03, 0], 0.06, 0.2 + blade * 0.04, 3),
      ),
    );
  },
};

export type SceneryName = keyof typeof SCENERY;

export const PROPS = {
  /** Flies toward +z. */
  arrow(kit: Kit) {
    kit.beam(PLANK, [0, 0, -0.4], [0, 0, 0.3], 0.055);
    kit.beam(GLOW | STEEL, [0, 0, 0.25], [0, 0, 0.48], 0.13, 0.01);
    kit.beam(GLOW | IVORY, [0, 0, -0.45], [0, 0, -0.2], 0.15, 0.04);
  },
  flag: (kit: Kit) => flag(kit, [0, 0, 0], 1.7, 0.9),
  /** A speck of dust, smoke or fire, in the colour of its tint. */
  mote: (kit: Kit) => kit.round(SIDE, [0, 0, 0], 5, [0, -0.55], [0.5, -0.2], [0.45, 0.25], [0, 0.55]),
};
