// The JSON of Moat's views, orders and reports, as package rts writes it, once unpacked.

import type { Outcome } from "../match/protocol.ts";
import { KINDS } from "./kinds.ts";

/** Steps of a view's positions in one cell. */
export const SUBCELLS = 32;
export const TICKS_PER_SECOND = 10;
/** The side of a viewer who has no fog. */
export const EVERYONE = -1;
export const MAX_ORDER_CELLS = 1024;

export type Handle = number;
export type Cell = readonly [x: number, y: number];
export type Race = "humans" | "elves" | "dwarves" | "demons";

export const RESOURCES = ["wood", "stone", "energy", "food"] as const;

export type Kind = keyof typeof KINDS;
type OfClass<Class> = { [K in Kind]: (typeof KINDS)[K]["class"] extends Class ? K : never }[Kind];
export type UnitKind = OfClass<"unit">;
export type BuildingKind = OfClass<"building">;
export type ResearchKind = OfClass<"research">;
export type PieceKind = UnitKind | BuildingKind;
export type Resource = (typeof RESOURCES)[number];
export type Stock = Record<Resource, number>;

export function isUnit(kind: Kind): kind is UnitKind {
  return KINDS[kind].class === "unit";
}

export function isBuilding(kind: Kind): kind is BuildingKind {
  return KINDS[kind].class === "building";
}

export const ALL_KINDS = Object.keys(KINDS) as Kind[];
export const UNIT_KINDS = ALL_KINDS.filter(isUnit);
export const BUILDING_KINDS = ALL_KINDS.filter(isBuilding);
export const RESEARCH_KINDS = ALL_KINDS.filter((kind): kind is ResearchKind => KINDS[kind].class === "research");

export const Cover = { soil: 0, forest: 1, quarry: 2, obsidian: 3, bedrock: 4 } as const;
export const Fluid = { dry: 0, water: 1, lava: 2 } as const;
export const Marks = { bed: 1, source: 2, yielded: 4, spilt: 8 } as const;

export type FluidName = "water" | "lava";
/** Numbered from 1. The work of a worker starts at "harvesting". */
export const ACTIVITIES = ["walking", "fighting", "harvesting", "building", "digging", "pouring"] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** Numbered from 1. */
export const VERBS = [
  "move",
  "attack",
  "attack_move",
  "stop",
  "hold",
  "harvest",
  "build",
  "resume",
  "repair",
  "train",
  "cancel",
  "rally",
  "research",
  "dig",
  "fill",
  "pour",
  "resign",
  "bombard",
  "raise",
] as const;
export type Verb = (typeof VERBS)[number];

export type EarthworkVerb = "dig" | "fill" | "raise";

export interface Order {
  do: Verb;
  units?: Handle[];
  to?: Cell;
  target?: Handle;
  kind?: Kind;
  cells?: Cell[];
  fluid?: FluidName;
  queue?: boolean;
}

export interface Task {
  do: Verb;
  to: Cell;
  target?: Handle;
  cells?: Cell[];
}

export interface Assignment {
  units: Handle[];
  tasks?: Task[];
}

export interface Entity {
  id: Handle;
  side: number;
  kind: PieceKind;
  /** The centre, in subcells. */
  x: number;
  y: number;
  hp: number;
  max_hp: number;
  doing?: Activity;
  facing?: Cell;
  /** The Cover that a worker's load came from. */
  load?: number;
  bucket?: FluidName;
  site?: boolean;
  planned?: boolean;
  progress?: number;
  remembered?: boolean;
  wins_at?: number;
  sight?: number;
  tasks?: Task[];
  queue?: Kind[];
  ready_at?: number;
  rally?: Cell;
}

export interface Party {
  race: Race;
  team: number;
}

export interface Opening {
  side: number;
  size: number;
  tile: number;
  variant: Race;
  sides: Party[];
  home: Cell;
  tuning: Record<string, number>;
  landmark?: { builder: string; race: Race };
  landmark_at?: Cell;
}

export interface Standing {
  side: number;
  out?: boolean;
  stock?: Stock;
  gathered?: Stock;
  population?: number;
  population_cap?: number;
  research?: ResearchKind[];
  score?: number;
}

export interface MatchEvent {
  type: "died" | "made" | "failed" | "flood";
  side: number;
  id?: Handle;
  kind?: Kind;
  at: Cell;
  code?: string;
  queued?: boolean;
}

/** A catapult's stone in flight. Its places are in subcells. An unseen thrower has no `by` and no `from`. */
export interface Stone {
  by?: Handle;
  from?: Cell;
  to: Cell;
  thrown_at: number;
  lands_at: number;
}

/** What changed since the previous view; with an opening, a full view that replaces all others. */
export interface View {
  tick: number;
  opening?: Opening;
  /** Runs of cells, for Ground.apply. */
  ground?: Uint8Array;
  earthworks?: number[];
  entities?: Entity[];
  moves?: number[];
  health?: number[];
  acts?: number[];
  assignments?: Assignment[];
  blows?: Handle[];
  stones?: Stone[];
  gone?: Handle[];
  sides?: Standing[];
  funds?: number[];
  events?: MatchEvent[];
  outcome?: Outcome;
}

export interface Sample {
  tick: number;
  workers: number;
  soldiers: number;
  army_worth: number;
  building_worth: number;
  gathered: number;
  banked: number;
}

export interface SideReport extends Party {
  gathered: Stock;
  kills: number;
  razed: number;
  dug: number;
  /** Each is absent when it is 0. */
  raised?: number;
  floods?: number;
  drowned?: number;
  score: number;
  samples: Sample[];
}

export interface Report {
  ticks: number;
  sides: SideReport[];
}
