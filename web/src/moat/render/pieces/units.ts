import type { Race, UnitKind } from "../../view.ts";
import { PROPORTIONS } from "../dimensions.ts";
import {
  body,
  demonFeatures,
  dwarfFeatures,
  elfFeatures,
  HAND,
  humanHair,
  RAISED_HAND,
  SALUTING_HAND,
} from "./figure.ts";
import type { Kit } from "./kit.ts";
import { SIDE, SIDE_DARK } from "./mesh.ts";
import { BASALT, GOLD, IRON, IVORY, LAMP, LEAF, LEATHER, PLANK, STEEL, STRAW } from "./paints.ts";
import { bladeAndShield, bow, quiver, workerGear } from "./tools.ts";

type Looks = Record<Race, (kit: Kit) => void>;

const YEW = 0x7a3f1c;

const WORKERS: Looks = {
  humans: (kit) => {
    humanHair(kit);
    kit.with({ at: [0, 1.33, 0], tilt: -0.12 }, () => {
      kit.round(STRAW, [0, 0, 0], 8, [0.36, 0], [0.19, 0.06], [0.14, 0.2]);
      kit.detail(() => kit.drum(SIDE, [0, 0.05, 0], 0.2, 0.06));
    });
  },
  elves: (kit) => {
    elfFeatures(kit);
    kit.round(LEAF, [0, 1.33, 0.02], 6, [0.28, 0], [0.17, 0.1], [0, 0.18]);
  },
  dwarves: (kit) => {
    dwarfFeatures(kit, 0xe8792a);
    kit.round(SIDE, [0, 1.26, 0.02], 8, [0.27, 0], [0.2, 0.14], [0.08, 0.22]);
    kit.box(LAMP, [0, 1.3, 0.24], [0.11, 0.12, 0.08]);
  },
  demons: (kit) => demonFeatures(kit, 0.2, 0.55),
};

const FIGHTERS: Looks = {
  humans: (kit) => {
    kit.round(STEEL, [0, 0.98, 0.03], 8, [0.25, 0], [0.26, 0.3], [0.12, 0.43]);
    kit.panel(BASALT, [0, 1.16, 0.275], 0.24, 0.06);
    kit.box(SIDE, [0, 1.38, -0.05], [0.1, 0.2, 0.42], 1.4, 0.8);
  },
  elves: (kit) => {
    elfFeatures(kit);
    kit.round(GOLD, [0, 1.27, 0.02], 6, [0.24, 0], [0.13, 0.14], [0, 0.36]);
  },
  dwarves: (kit) => {
    dwarfFeatures(kit, 0xd2561f);
    kit.round(IRON, [0, 1.23, 0.02], 8, [0.27, 0], [0.23, 0.17], [0.08, 0.3]);
    kit.box(GOLD, [0, 1.25, 0.02], [0.08, 0.33, 0.54], 1, 0.5);
  },
  demons: (kit) => demonFeatures(kit, 0.36, 1),
};

const ARCHERS: Looks = {
  humans: (kit) => {
    humanHair(kit);
    kit.with({ at: [0, 1.28, 0.03], scale: [0.9, 1, 1.3] }, () =>
      kit.round(SIDE_DARK, [0, 0, 0], 5, [0.28, 0], [0.04, 0.22]),
    );
    kit.beam(IVORY, [0.12, 1.32, 0.04], [0.2, 1.58, -0.2], 0.1, 0.03);
    bow(kit, YEW, 0.62);
    quiver(kit, IVORY);
  },
  elves: (kit) => {
    elfFeatures(kit);
    kit.with({ at: [0, 1.27, 0], tilt: -0.45 }, () => kit.cone(SIDE, [0, 0, 0], 0.26, 0.36));
    bow(kit, YEW, 0.68);
    quiver(kit, IVORY);
  },
  dwarves: (kit) => {
    dwarfFeatures(kit, 0xe8792a);
    kit.round(LEATHER, [0, 1.25, 0.02], 8, [0.27, 0], [0.25, 0.09]);
    kit.cone(SIDE, [0, 1.34, 0.02], 0.22, 0.24);
    bow(kit, YEW, 0.7);
    quiver(kit, IVORY);
  },
  demons: (kit) => {
    demonFeatures(kit, 0.26, 0.8);
    bow(kit, PLANK, 0.62);
    quiver(kit, BASALT);
  },
};

const ARMOUR = { humans: STEEL, elves: GOLD, dwarves: IRON, demons: BASALT };
const STATURES = { worker: [1, 1], melee: [1.08, 1.11], ranged: [1, 1.06] } as const;

export function buildUnit(kit: Kit, kind: Exclude<UnitKind, "catapult">, race: Race, saluting = false): void {
  const [wide, tall] = STATURES[kind];
  const { width, height } = PROPORTIONS[race];
  kit.with({ scale: [wide * width, tall * height, wide * width] }, () => {
    if (kind === "worker") {
      body(kit, race);
      WORKERS[race](kit);
      workerGear(kit);
    } else if (kind === "melee") {
      body(kit, race, ARMOUR[race], HAND, saluting ? SALUTING_HAND : HAND);
      kit.pair(() => kit.box(race === "humans" ? STEEL : SIDE, [0.27, 0.86, 0], [0.24, 0.15, 0.3], 0.65));
      FIGHTERS[race](kit);
      bladeAndShield(kit, race, saluting);
    } else {
      body(kit, race, SIDE, RAISED_HAND, HAND);
      ARCHERS[race](kit);
    }
  });
}
