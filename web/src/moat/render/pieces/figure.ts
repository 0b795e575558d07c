// The body that all units share, and what marks each race. It is 1.35 tall, bareheaded, before scaling.

import type { Race } from "../../view.ts";
import type { Kit } from "./kit.ts";
import { GLOW, Motion, type Paint, SIDE, SIDE_DARK, type Vector } from "./mesh.ts";
import { BONE, DARK, GOLD, LEAF, LEATHER } from "./paints.ts";

const SKINS: Record<Race, Paint> = { humans: 0xf0b98d, elves: 0xf9d7bb, dwarves: 0xe9a580, demons: 0xc22f35 };
const BLOND = 0xf7d354;
const WING = 0x59202f;

const SHOULDER: Vector = [0.26, 0.9, 0];
export const HAND: Vector = [0.29, 0.58, 0.16];
export const RAISED_HAND: Vector = [0.27, 0.84, 0.38];

export const SALUTING_HAND: Vector = [0.4, 1, 0.25];

/** Builds parts that swing with an arm. They are given at +x, and mirrored for the right arm. */
export function onArm(kit: Kit, arm: "left" | "right", build: () => void): void {
  const motion = arm === "left" ? Motion.leftArm : Motion.rightArm;
  kit.with({ scale: [arm === "left" ? 1 : -1, 1, 1], motion, pivot: SHOULDER }, build);
}

export function body(kit: Kit, race: Race, sleeves: Paint = SIDE, leftHand = HAND, rightHand = HAND): void {
  const skin = SKINS[race];
  kit.pair((left) => {
    const hand = left ? leftHand : rightHand;
    kit.with({ motion: left ? Motion.leftLeg : Motion.rightLeg, pivot: [0, 0.46, 0] }, () => {
      kit.box(race === "demons" ? WING : LEATHER, [0.11, 0, 0], [0.16, 0.46, 0.19]);
      kit.detail(() => kit.box(DARK, [0.11, 0, 0.04], [0.18, 0.1, 0.28]));
    });
    kit.with({ motion: left ? Motion.leftArm : Motion.rightArm, pivot: SHOULDER }, () => {
      kit.beam(sleeves, SHOULDER, hand, 0.16, 0.13);
      kit.detail(() => kit.box(skin, [hand[0], hand[1] - 0.08, hand[2]], [0.13, 0.13, 0.13]));
    });
  });
  kit.box(SIDE, [0, 0.38, 0], [0.48, 0.59, 0.38], 0.9, 0.8);
  kit.detail(() => kit.box(race === "humans" ? LEATHER : GOLD, [0, 0.52, 0], [0.49, 0.07, 0.38]));
  kit.box(skin, [0, 0.96, 0.03], [0.35, 0.36, 0.34]);
  kit.pair(() => kit.panel(race === "demons" ? GLOW | 0xffe95c : DARK, [0.08, 1.13, 0.203], 0.06, 0.07));
}

export function humanHair(kit: Kit): void {
  kit.box(0x6a4126, [0, 1.04, -0.05], [0.38, 0.3, 0.24]);
}

/** Long ears, long fair hair and a cloak cut like a leaf. */
export function elfFeatures(kit: Kit): void {
  kit.pair(() => kit.beam(SKINS.elves, [0.15, 1.12, 0.05], [0.5, 1.4, -0.2], 0.17, 0.01));
  kit.box(BLOND, [0, 1.25, 0.02], [0.39, 0.12, 0.39], 0.7);
  kit.box(BLOND, [0, 0.76, -0.19], [0.3, 0.54, 0.14], 1.3, 1);
  kit.detail(() => kit.pair(() => kit.box(BLOND, [0.17, 0.84, 0.13], [0.07, 0.42, 0.1])));
  kit.with({ motion: Motion.flutter, pivot: [0, 0.95, -0.16] }, () => {
    kit.sheet(
      SIDE_DARK,
      [-0.22, 0.95, -0.16],
      [0.22, 0.95, -0.16],
      [0.33, 0.45, -0.28],
      [0, 0.12, -0.36],
      [-0.33, 0.45, -0.28],
    );
  });
  kit.pair(() => kit.sheet(LEAF, [0.1, 1.0, 0], [0.3, 0.99, 0.15], [0.48, 0.93, 0], [0.3, 0.99, -0.15]));
}

/** A beard down to the belt. */
export function dwarfFeatures(kit: Kit, hair: Paint): void {
  kit.with({ at: [0, 1.1, 0.2], tilt: Math.PI - 0.25 }, () => kit.box(hair, [0, 0, 0], [0.44, 0.62, 0.2], 0.35, 0.5));
  kit.box(hair, [0, 0.92, -0.04], [0.41, 0.36, 0.28]);
  kit.detail(() => kit.box(0xe08a70, [0, 1.06, 0.24], [0.09, 0.1, 0.12]));
}

/** Horns, a bat's wings and a tail. */
export function demonFeatures(kit: Kit, horns: number, span: number): void {
  kit.pair(() => {
    kit.horn(BONE, 0.13, [0.11, 1.27, 0.05], [0.27, 1.3 + horns * 0.4, 0.07], [0.21, 1.3 + horns, 0.1]);
    kit.with({ at: [0.08, 0.85, -0.18], scale: span, motion: Motion.wing }, () => {
      const wrist: Vector = [0.36, 0.48, -0.2];
      kit.sheet(SIDE_DARK, [0, 0.05, 0], wrist, [0.34, -0.14, -0.03], [0, -0.15, 0]);
      kit.sheet(SIDE, wrist, [0.68, -0.05, -0.06], [0.46, 0.04, -0.08], [0.34, -0.14, -0.03]);
      kit.detail(() => kit.horn(WING, 0.07, [0, 0.05, 0], wrist, [0.7, -0.06, -0.06]));
    });
  });
  kit.with({ motion: Motion.flutter, pivot: [0, 0.45, -0.15] }, () => {
    kit.horn(SKINS.demons, 0.09, [0, 0.45, -0.15], [0.08, 0.25, -0.45], [0.15, 0.5, -0.68]);
  });
}
