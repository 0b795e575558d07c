// The gallery needs no match: each exhibit is a script, played to the renderer as the views of one.

import { WEAR_BITS } from "../ground.ts";
import type { Overlay } from "../render/overlay.ts";
import {
  Cover,
  type Entity,
  Fluid,
  type Opening,
  type PieceKind,
  type Race,
  type Stone,
  SUBCELLS,
  TICKS_PER_SECOND,
  type View,
} from "../view.ts";
import { World } from "../world.ts";

export interface Plot {
  altitude: number;
  biome: number;
  dug?: number;
  raised?: number;
  /** Of a raised cell. */
  builder?: number;
  wear?: number;
  cover?: number;
  fluid?: number;
  marks?: number;
  /** The share of a deposit that is left. */
  left?: number;
}

export interface Caption {
  text: string;
  x: number;
  y: number;
}

export interface Exhibit {
  opening: Opening;
  distance: number;
  /** A cell at a tick, or nothing if it is unexplored. */
  plot(x: number, y: number, tick: number): Plot | undefined;
  /** Whether plots depend on the tick. */
  living: boolean;
  /** A piece dies when it is no longer listed. */
  cast(tick: number): Entity[];
  blows(tick: number): number[];
  stones?(tick: number): Stone[];
  captions: Caption[];
  overlay: Overlay;
}

const FULL = 100;
export const RAMPART_HP = 200;
export const RELOAD_TICKS = 50;
const GROUND_PERIOD_TICKS = 2;

export function opening(size: number, races: readonly Race[], side: number): Opening {
  const tuning = {
    "map.wood": FULL,
    "map.stone": FULL,
    "fluid.obsidian": FULL,
    "ground.dig_depth": 3,
    "ground.rampart_hp": RAMPART_HP,
    "fluid.lava_damage": 20,
    "catapult.splash": 1.5,
    "catapult.reload": RELOAD_TICKS / TICKS_PER_SECOND,
  };
  const sides = races.map((race, team) => ({ race, team }));
  return { side, size, tile: 0, variant: "humans", sides, home: [size / 2, size / 2], tuning };
}

export function entity(
  id: number,
  side: number,
  kind: PieceKind,
  x: number,
  y: number,
  more: Partial<Entity> = {},
): Entity {
  return { id, side, kind, x: Math.round(x * SUBCELLS), y: Math.round(y * SUBCELLS), hp: FULL, max_hp: FULL, ...more };
}

/** The ground of a view: a run for each cell. */
export function encodeGround(size: number, plotAt: (x: number, y: number) => Plot | undefined): Uint8Array {
  const bytes: number[] = [];
  for (let index = 0; index < size * size; index++) {
    const plot = plotAt(index % size, Math.floor(index / size));
    if (!plot) continue;
    const { altitude, biome, dug = 0, cover = Cover.soil, fluid = Fluid.dry, marks = 0, left = 1 } = plot;
    const { raised = 0, builder = 0, wear = 0 } = plot;
    const amount = raised > 0 ? (builder << WEAR_BITS) | wear : left * FULL;
    bytes.push(index & 255, (index >> 8) & 255, index >> 16, 0, 1, 0);
    bytes.push(
      altitude - dug + raised,
      altitude,
      cover | (biome << 4),
      fluid | (marks << 4),
      amount & 255,
      amount >> 8,
    );
  }
  return Uint8Array.from(bytes);
}

export class ExhibitPlayer {
  readonly world: World;
  private cast: Entity[] = [];
  private tick = 0;
  private tickAt: number;

  constructor(
    readonly exhibit: Exhibit,
    now: number,
  ) {
    this.world = new World(exhibit.opening);
    this.world.update({ ...this.nextView(), opening: exhibit.opening }, now);
    this.tickAt = now;
  }

  /** Plays what is due. After a long wait it goes on from where it was. */
  playUntil(now: number): void {
    const period = 1000 / TICKS_PER_SECOND;
    this.tickAt = Math.max(this.tickAt, now - 5 * period);
    while (this.tickAt + period <= now) {
      this.tickAt += period;
      this.tick++;
      this.world.update(this.nextView(), this.tickAt);
    }
  }

  private nextView(): View {
    const { exhibit, tick } = this;
    const entities = exhibit.cast(tick);
    const listed = new Set(entities.map(({ id }) => id));
    const dead = this.cast.filter(({ id }) => !listed.has(id));
    this.cast = entities;
    const resurveyed = tick === 0 || (exhibit.living && tick % GROUND_PERIOD_TICKS === 0);
    return {
      tick,
      entities,
      ground: resurveyed ? encodeGround(exhibit.opening.size, (x, y) => exhibit.plot(x, y, tick)) : new Uint8Array(),
      blows: exhibit.blows(tick),
      stones: exhibit.stones?.(tick) ?? [],
      gone: dead.map(({ id }) => id),
      events: dead.map(({ id, side }) => ({ type: "died", id, side, at: [0, 0] })),
    };
  }
}
