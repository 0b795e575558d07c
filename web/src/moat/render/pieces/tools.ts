// What units hold. A tool is modelled upright, with the grip at the origin.

import type { Race } from "../../view.ts";
import { HAND, onArm, RAISED_HAND, SALUTING_HAND } from "./figure.ts";
import type { Kit } from "./kit.ts";
import { Gear, GLOW, type Paint, SIDE, type Vector } from "./mesh.ts";
import { BARK, BASALT, BONE, FIRE, GOLD, IRON, IVORY, LEATHER, PLANK, STEEL, TIMBER } from "./paints.ts";

function wielded(kit: Kit, gear: number, build: () => void): void {
  onArm(kit, "right", () => kit.with({ at: HAND, tilt: 0.3, roll: -0.55, gear }, build));
}

/** Everything a worker may hold or carry. Each instance shows only some of it. */
export function workerGear(kit: Kit): void {
  const tool = (gear: number, head: () => void) =>
    wielded(kit, gear, () => {
      kit.box(PLANK, [0, -0.15, 0], [0.06, 0.8, 0.06]);
      kit.with({ at: [0, 0.58, 0], turn: 1.1 }, head);
    });
  tool(Gear.pick, () => {
    for (const way of [-1, 1]) kit.beam(0xaab4c2, [0, 0.05, 0], [0, -0.1, 0.33 * way], 0.13, 0.03);
  });
  tool(Gear.axe, () => kit.sheet(STEEL, [0, 0.06, -0.05], [0, 0.15, 0.26], [0, -0.17, 0.26], [0, -0.07, -0.05]));
  tool(Gear.hammer, () => kit.box(IRON, [0, -0.06, 0], [0.16, 0.17, 0.3]));
  tool(Gear.spade, () =>
    kit.sheet(STEEL, [-0.13, 0, 0], [0.13, 0, 0], [0.13, 0.22, 0], [0, 0.33, 0], [-0.13, 0.22, 0]),
  );
  onArm(kit, "left", () => {
    kit.with({ at: [0.38, 0.22, 0.22], gear: Gear.bucket }, () => {
      kit.round(PLANK, [0, 0, 0], 6, [0.15, 0], [0.22, 0.3]);
      kit.with({ gear: Gear.water }, () => kit.cone(GLOW | 0x55b8f0, [0, 0.3, 0], 0.19, 0.04, 5));
      kit.with({ gear: Gear.lava }, () => kit.cone(FIRE, [0, 0.3, 0], 0.19, 0.04, 5));
    });
  });
  kit.with({ gear: Gear.wood }, () => {
    kit.beam(BARK, [-0.45, 0.76, 0.38], [0.45, 0.76, 0.38], 0.19);
    kit.beam(PLANK, [-0.42, 0.92, 0.34], [0.48, 0.95, 0.34], 0.17);
  });
  kit.with({ gear: Gear.stone }, () => kit.box(0xcfd2d8, [0, 0.66, 0.4], [0.48, 0.34, 0.38], 0.75));
}

export function sword(kit: Kit, blade: Paint, length: number, width: number): void {
  kit.box(LEATHER, [0, -0.1, 0], [0.06, 0.18, 0.06]);
  kit.box(GOLD, [0, 0.07, 0], [width * 2.2, 0.06, 0.08]);
  kit.box(blade, [0, 0.13, 0], [width, length * 0.8, 0.06]);
  kit.box(blade, [0, 0.13 + length * 0.8, 0], [width, length * 0.2, 0.06], 0);
}

export function battleAxe(kit: Kit): void {
  kit.box(TIMBER, [0, -0.15, 0], [0.07, 1, 0.07]);
  // Wedges, since a flat blade would vanish when seen along its edge.
  kit.pair(() =>
    kit.with({ at: [0.3, 0.66, 0], roll: Math.PI / 2 }, () => kit.box(STEEL, [0, 0, 0], [0.46, 0.3, 0.08], 0.3, 2.4)),
  );
}

const BLADES: Record<Race, (kit: Kit) => void> = {
  humans: (kit) => sword(kit, STEEL, 0.85, 0.14),
  elves: (kit) => sword(kit, IVORY, 0.98, 0.12),
  // A dwarf's breadth would stretch it flat.
  dwarves: (kit) => kit.with({ roll: 0.25, tilt: -0.15, scale: [0.85, 1.2, 1] }, () => battleAxe(kit)),
  demons: (kit) => sword(kit, FIRE, 0.85, 0.19),
};

/** A flat shield in the side's colour, `inner` times its outline, with a rim. */
function rimmed(kit: Kit, rim: Paint, inner: number, ...outline: Vector[]): void {
  kit.with({ scale: 1.12 }, () => kit.sheet(rim, ...outline));
  kit.with({ at: [0, 0, 0.02], scale: inner }, () => kit.sheet(SIDE, ...outline));
}

function kiteShield(kit: Kit): void {
  rimmed(kit, STEEL, 0.92, [-0.25, 0.3, 0], [0.25, 0.3, 0], [0.23, -0.1, 0], [0, -0.4, 0], [-0.23, -0.1, 0]);
  kit.panel(IVORY, [0, -0.24, 0.03], 0.07, 0.48);
  kit.panel(IVORY, [0, 0.05, 0.03], 0.36, 0.07);
}

const SHIELDS: Record<Race, (kit: Kit) => void> = {
  humans: kiteShield,
  elves: (kit) =>
    rimmed(
      kit,
      GOLD,
      0.88,
      [0, 0.46, 0],
      [0.25, 0.14, 0],
      [0.2, -0.18, 0],
      [0, -0.46, 0],
      [-0.2, -0.18, 0],
      [-0.25, 0.14, 0],
    ),
  dwarves: (kit) =>
    kit.with({ scale: [0.85, 1.25, 1] }, () => {
      kit.disc(STEEL, [0, 0, 0], 0.32, 0.04);
      kit.disc(SIDE, [0, 0, 0.02], 0.26, 0.04);
      kit.disc(GOLD, [0, 0, 0.04], 0.09, 0.06, 5);
    }),
  demons: (kit) => {
    kit.disc(BASALT, [0, 0, 0], 0.34, 0.04, 5);
    kit.disc(SIDE, [0, 0, 0.02], 0.26, 0.04, 5);
    kit.beam(BONE, [0, 0, 0.05], [0, 0, 0.28], 0.13, 0.01);
  },
};

export function bladeAndShield(kit: Kit, race: Race, saluting: boolean): void {
  if (saluting) onArm(kit, "right", () => kit.with({ at: SALUTING_HAND }, () => BLADES[race](kit)));
  else wielded(kit, Gear.weapon, () => BLADES[race](kit));
  onArm(kit, "left", () => {
    kit.with({ at: [0.33, 0.64, 0.27], turn: 0.45, tilt: -0.3, gear: Gear.weapon }, () => SHIELDS[race](kit));
  });
}

/** A bow held out to the side and canted, with an arrow on its string, so that it shows from every angle. */
export function bow(kit: Kit, wood: Paint, half: number): void {
  const at: Vector = [RAISED_HAND[0] + 0.22, RAISED_HAND[1], RAISED_HAND[2] + 0.06];
  onArm(kit, "left", () => {
    kit.with({ at, turn: 0.85, tilt: -0.2, roll: 0.3, gear: Gear.weapon }, () => {
      for (const way of [-1, 1]) {
        kit.beam(wood, [0, 0, 0.1], [0, half * 0.55 * way, 0.02], 0.12);
        kit.beam(wood, [0, half * 0.52 * way, 0.03], [0, half * way, -0.32], 0.12, 0.07);
      }
      kit.beam(GLOW | IVORY, [0, -half, -0.32], [0, half, -0.32], 0.035);
      kit.beam(GLOW | IVORY, [0, 0, -0.32], [0, 0, 0.22], 0.045);
      kit.beam(GLOW | STEEL, [0, 0, 0.2], [0, 0, 0.42], 0.16, 0.01);
    });
  });
}

/** Its arrows fan out over the shoulder, which tells an archer from behind. */
export function quiver(kit: Kit, feathers: Paint): void {
  kit.with({ at: [0.05, 0.55, -0.28], roll: 0.6, gear: Gear.weapon }, () => {
    kit.box(LEATHER, [0, 0, 0], [0.17, 0.5, 0.17]);
    for (const x of [-0.16, 0, 0.16]) kit.beam(feathers, [x * 0.3, 0.48, 0], [x, 0.92, 0], 0.03, 0.11);
  });
}
