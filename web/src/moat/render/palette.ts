import { SIDE_COLOURS } from "../../ui/sides.ts";
import type { Ground } from "../ground.ts";
import { Cover, Fluid, Marks, type Race } from "../view.ts";
import type { Tone } from "./overlay.ts";

/** 0xRRGGBB. */
export type Colour = number;

export interface BiomeColours {
  low: Colour;
  high: Colour;
  /** Drifts across the open ground: dry grass, moss, scree or rust. */
  drift: Colour;
  forestFloor: Colour;
  canopy: Colour;
  cliff: Colour;
  rim: Colour;
  bed: Colour;
}

const CLEARING: BiomeColours = {
  low: 0x6da14c,
  high: 0xb2c06a,
  drift: 0xc4bf68,
  forestFloor: 0x5d8c41,
  canopy: 0x3f7d38,
  cliff: 0x94806a,
  rim: 0xc9b998,
  bed: 0xc9b783,
};
const WOODLAND: BiomeColours = {
  low: 0x4c9459,
  high: 0x7bb068,
  drift: 0x8fb552,
  forestFloor: 0x3b7549,
  canopy: 0x235f45,
  cliff: 0x7c7b6c,
  rim: 0xb5b69f,
  bed: 0xa9a678,
};
const HIGHLAND: BiomeColours = {
  low: 0x839470,
  high: 0xaaa791,
  drift: 0xa9a9ad,
  forestFloor: 0x6f8262,
  canopy: 0x37604f,
  cliff: 0x767885,
  rim: 0xcbc8c4,
  bed: 0xa8a192,
};
const VOLCANIC: BiomeColours = {
  low: 0x5a5058,
  high: 0x7a6c6c,
  drift: 0x8f4d3c,
  forestFloor: 0x574345,
  canopy: 0x8c3f2c,
  cliff: 0x4a3a40,
  rim: 0xb9a195,
  bed: 0x4a3c3d,
};
const BIOMES = [CLEARING, WOODLAND, HIGHLAND, VOLCANIC];

export const MIST: Colour = 0x8794a8;
const UNCHARTED: Colour = 0x2a3442;
export const EARTH: Colour = 0x8f623a;
export const DEEP_EARTH: Colour = 0x5e3d26;
const GRAVEL: Colour = 0x9d9a94;
const OBSIDIAN: Colour = 0x2e2440;
const BEDROCK: Colour = 0x625f68;
export const WATER: Colour = 0x3d9bd4;
export const LAVA: Colour = 0xff7a1f;

const RAMPARTS: Record<Race, Colour> = { humans: 0xd9cfb8, elves: 0xdfe6c8, dwarves: 0xa4a9b5, demons: 0x77647a };

export const TONES: Record<Tone, Colour> = {
  move: 0x8cf58a,
  attack: 0xff5a48,
  work: 0xffd25e,
  water: 0x7fd8ff,
  lava: 0xffa03c,
  refused: 0xe8362e,
};

const SIDES = SIDE_COLOURS.map((colour) => Number.parseInt(colour.slice(1), 16));

export function sideColour(side: number): Colour {
  return SIDES[side % SIDES.length];
}

export function rampartStone(race: Race): Colour {
  return RAMPARTS[race];
}

export function biomeColours(biome: number): BiomeColours {
  return BIOMES[biome] ?? CLEARING;
}

export function mix(from: Colour, to: Colour, share: number): Colour {
  const red = (from >> 16) + ((to >> 16) - (from >> 16)) * share;
  const green = ((from >> 8) & 255) + (((to >> 8) & 255) - ((from >> 8) & 255)) * share;
  const blue = (from & 255) + ((to & 255) - (from & 255)) * share;
  return (red << 16) | (green << 8) | blue;
}

/** Darkens a colour by a factor under 1, or lightens it by one above. */
export function shade(colour: Colour, factor: number): Colour {
  const red = Math.min(255, (colour >> 16) * factor);
  const green = Math.min(255, ((colour >> 8) & 255) * factor);
  return (red << 16) | (green << 8) | Math.min(255, (colour & 255) * factor);
}

export function isDug(ground: Ground, index: number): boolean {
  return ground.rise(index) < 0;
}

export function isRampart(ground: Ground, index: number): boolean {
  return ground.rise(index) > 0 && !ground.decked[index];
}

/** The colour of a cell's floor, under whatever stands or flows on it. */
export function soilColour(ground: Ground, index: number): Colour {
  const biome = biomeColours(ground.biome[index]);
  const altitude = ground.altitude[index];
  const cover = ground.cover[index];
  if (cover === Cover.obsidian) return OBSIDIAN;
  if (cover === Cover.bedrock) return BEDROCK;
  if (isDug(ground, index)) return mix(EARTH, DEEP_EARTH, Math.min(1, (ground.original[index] - altitude - 1) / 2));
  if (ground.marks[index] & Marks.bed) return biome.bed;
  const open = mix(biome.low, biome.high, Math.min(1, altitude / 28));
  if (cover === Cover.quarry) return mix(open, GRAVEL, 0.6);
  return cover === Cover.forest ? mix(open, biome.forestFloor, 0.75) : open;
}

/** The colour of a cell seen from far above, for a map. */
export function groundColour(ground: Ground, index: number): Colour {
  if (!ground.explored[index]) return UNCHARTED;
  if (ground.fluid[index] !== Fluid.dry) return ground.fluid[index] === Fluid.water ? WATER : LAVA;
  if (ground.rise(index) > 0) return mix(sideColour(ground.builder(index)), 0xffffff, 0.55);
  if (ground.cover[index] === Cover.forest) return biomeColours(ground.biome[index]).canopy;
  return ground.cover[index] === Cover.quarry ? 0xd5d6da : soilColour(ground, index);
}
