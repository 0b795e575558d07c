import { GLOW } from "./mesh.ts";

export const TIMBER = 0x6f4a2d;
export const PLANK = 0xb98a52;
export const LEATHER = 0x5b3f2c;
export const STRAW = 0xecc964;
export const STEEL = 0xdde4ec;
export const IRON = 0x6d7480;
export const GOLD = 0xf2bf3c;
export const COPPER = 0xc97a42;
export const BONE = 0xf3e8cf;
export const DARK = 0x241c20;
export const SOIL = 0x6b482c;

export const PLASTER = 0xf3e9d2;
export const SANDSTONE = 0xc9bfa9;
export const IVORY = 0xf4f1dc;
export const BARK = 0x8a6642;
export const LEAF = 0x5fb54f;
export const YOUNG_LEAF = 0xa3d65c;
export const GRANITE = 0x8f94a0;
export const SLATE = 0x5c616e;
export const BASALT = 0x40343f;

export const LAMP = GLOW | 0xffd977;
export const SPARK = GLOW | 0xfff04a;
export const FIRE = GLOW | 0xff7a1c;
export const MOONLIGHT = GLOW | 0x8ff5e6;
