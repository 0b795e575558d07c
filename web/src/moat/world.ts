import type { Outcome } from "../match/protocol.ts";
import { isGate } from "./gates.ts";
import { Ground, type Happening } from "./ground.ts";
import { Piece } from "./piece.ts";
import { Playhead } from "./playhead.ts";
import { cellsUnder } from "./render/placement.ts";
import {
  ACTIVITIES,
  EVERYONE,
  type Handle,
  type Opening,
  type Standing,
  type Stone,
  SUBCELLS,
  type View,
} from "./view.ts";

/** How long blows and deaths stay listed, in seconds. */
const BLOW_SECONDS = 1;
const DEATH_SECONDS = 6;
const GROUND_EVENT_SECONDS = 2;
/** A stone stays listed for this long after it lands. */
const LANDED_TICKS = 32;
const MOST_EFFECTS = 2048;

/** Either end is missing when it is out of sight. The pieces may have died since. */
export interface Blow {
  from: Piece | undefined;
  to: Piece | undefined;
  at: number;
}

export interface Death {
  piece: Piece;
  at: number;
}

export interface GroundEvent {
  index: number;
  what: Happening;
  at: number;
}

/** All that the viewer knows of a match: the sum of its views. It lasts as long as the page. */
export class World {
  readonly size: number;
  readonly ground: Ground;
  readonly pieces = new Map<Handle, Piece>();
  standings: Standing[] = [];
  outcome: Outcome | undefined;
  /** The tick of the newest view. */
  tick = 0;
  /** Seconds on the clock given to update and advance, which every `at` is measured on. */
  time = 0;
  blows: Blow[] = [];
  deaths: Death[] = [];
  groundEvents: GroundEvent[] = [];
  stones: Stone[] = [];
  /** 1 for each cell in sight now. Fresh after advance; sightVersion grows when it changes. */
  readonly inSight: Uint8Array;
  sightVersion = 0;
  readonly playhead = new Playhead();
  private sightDiscs = "stale";
  private sightTick = -1;

  constructor(public opening: Opening) {
    this.size = opening.size;
    this.ground = new Ground(opening.size);
    this.inSight = new Uint8Array(opening.size * opening.size);
    // What is found on coming back to a place did not happen just now.
    this.ground.onHappening = (index, what) => {
      if (this.inSight[index]) this.groundEvents.push({ index, what, at: this.time });
    };
  }

  /** The viewer's side, or EVERYONE. */
  get side(): number {
    return this.opening.side;
  }

  /** A number of the match's tuning, such as "farm.footprint". */
  value(key: string): number {
    return this.opening.tuning[key] ?? 0;
  }

  isFriend(side: number): boolean {
    const { sides } = this.opening;
    return sides[side]?.team === sides[this.side]?.team;
  }

  /** Adds the next view, which came at `now` milliseconds. */
  update(view: View, now: number): void {
    this.time = now / 1000;
    if (view.opening) this.restart(view.opening, view.tick, now);
    else this.playhead.arrive(view.tick, now);
    if (view.ground || view.opening) this.ground.apply(view.ground ?? new Uint8Array(), view.opening !== undefined);
    for (const index of view.earthworks ?? []) this.ground.ownEarthwork[index] = 1;
    for (const standing of view.sides ?? []) this.standings[standing.side] = standing;
    this.updateFunds(view.funds ?? []);
    this.updatePieces(view);
    this.updateActs(view);
    this.recordBlows(view.blows ?? []);
    for (const event of view.events ?? []) {
      const piece = event.type === "died" ? this.pieces.get(event.id ?? 0) : undefined;
      if (piece) this.deaths.push({ piece, at: this.time });
    }
    for (const id of view.gone ?? []) this.pieces.delete(id);
    if (view.entities || view.gone || view.opening) this.layDecks();
    this.updateStones(view);
    this.groundEvents = recent(this.groundEvents, this.time - GROUND_EVENT_SECONDS);
    this.blows = recent(this.blows, this.time - BLOW_SECONDS);
    this.deaths = recent(this.deaths, this.time - DEATH_SECONDS);
    this.tick = view.tick;
    this.outcome = view.outcome;
  }

  /** Brings drawn positions and sight to `now` milliseconds. Call it before each frame. */
  advance(now: number): void {
    this.time = now / 1000;
    this.playhead.advance(now);
    for (const piece of this.pieces.values()) if (piece.isUnit) piece.place(this.playhead.tick);
    if (this.sightTick !== this.tick) this.updateSight();
  }

  private restart(opening: Opening, tick: number, now: number): void {
    this.opening = opening;
    this.pieces.clear();
    this.standings = opening.sides.map((_, side) => ({ side }));
    this.blows = [];
    this.deaths = [];
    this.groundEvents = [];
    this.stones = [];
    this.sightTick = -1;
    this.playhead.jump(tick, now);
  }

  private updatePieces(view: View): void {
    for (const state of view.entities ?? []) {
      const piece = this.pieces.get(state.id);
      if (piece) {
        piece.travel(state.x, state.y, this.tick, view.tick);
        piece.state = state;
      } else {
        this.pieces.set(state.id, new Piece(state));
      }
    }
    const { moves = [], health = [] } = view;
    for (let at = 0; at < moves.length; at += 3) {
      const piece = this.pieces.get(moves[at] ?? 0);
      piece?.travel(piece.state.x + (moves[at + 1] ?? 0), piece.state.y + (moves[at + 2] ?? 0), this.tick, view.tick);
    }
    for (let at = 0; at < health.length; at += 2) {
      const piece = this.pieces.get(health[at] ?? 0);
      if (piece) piece.state.hp = health[at + 1] ?? 0;
    }
  }

  private updateActs({ acts = [], assignments = [] }: View): void {
    for (let at = 0; at < acts.length; at += 6) {
      const [id = 0, doing = 0, load = 0, progress = 0, dx = 0, dy = 0] = acts.slice(at, at + 6);
      const piece = this.pieces.get(id);
      if (!piece) continue;
      const { doing: _doing, facing: _facing, ...state } = piece.state;
      const activity = ACTIVITIES[doing - 1];
      piece.state = { ...state, load, progress };
      if (activity) piece.state.doing = activity;
      if (doing > ACTIVITIES.indexOf("harvesting")) {
        piece.state.facing = [Math.floor(state.x / SUBCELLS) + dx, Math.floor(state.y / SUBCELLS) + dy];
      }
    }
    for (const { units, tasks } of assignments) {
      for (const id of units) {
        const piece = this.pieces.get(id);
        if (!piece) continue;
        piece.formerTasks = piece.state.tasks;
        if (tasks) piece.state.tasks = tasks;
        else delete piece.state.tasks;
      }
    }
  }

  private updateFunds(rows: number[]): void {
    const stock = (at: number) => {
      const [wood = 0, stone = 0, energy = 0, food = 0] = rows.slice(at, at + 4);
      return { wood, stone, energy, food };
    };
    for (let at = 0; at < rows.length; at += 10) {
      const side = rows[at] ?? 0;
      const funds = { stock: stock(at + 1), gathered: stock(at + 5), score: rows[at + 9] ?? 0 };
      this.standings[side] = { ...this.standings[side], side, ...funds };
    }
  }

  private layDecks(): void {
    const decks: number[] = [];
    for (const piece of this.pieces.values())
      if (!piece.isUnit && isGate(piece) && !piece.state.site) decks.push(...cellsUnder(this, piece));
    this.ground.setDecks(decks);
  }

  /** A view lists every stone in flight. Those that have landed are kept for their dust. */
  private updateStones({ stones = [], tick }: View): void {
    if (stones.length + this.stones.length === 0) return;
    const landed = this.stones.filter(({ lands_at }) => lands_at <= tick && tick < lands_at + LANDED_TICKS);
    this.stones = [...landed, ...stones];
    for (const { by, to, thrown_at } of stones) {
      const thrower = thrown_at > this.tick ? this.pieces.get(by ?? 0) : undefined;
      if (!thrower) continue;
      thrower.struckAt = this.time;
      thrower.face(to[0] / SUBCELLS, to[1] / SUBCELLS);
    }
  }

  private recordBlows(pairs: Handle[]): void {
    for (let at = 0; at < pairs.length; at += 2) {
      const from = this.pieces.get(pairs[at] ?? 0);
      const to = this.pieces.get(pairs[at + 1] ?? 0);
      if (from) from.struckAt = this.time;
      if (to) to.hurtAt = this.time;
      if (from && to) from.face(to.x, to.y);
      this.blows.push({ from, to, at: this.time });
    }
  }

  private updateSight(): void {
    this.sightTick = this.tick;
    const discs = new Set<number>();
    if (this.side !== EVERYONE) {
      for (const { state } of this.pieces.values()) {
        if (state.sight) discs.add(this.ground.index(state.x / SUBCELLS, state.y / SUBCELLS) * 64 + state.sight);
      }
    }
    const signature = `${this.side}:${[...discs].join()}`;
    if (signature === this.sightDiscs) return;
    this.sightDiscs = signature;
    this.sightVersion++;
    this.inSight.fill(this.side === EVERYONE ? 1 : 0);
    for (const disc of discs) this.lightDisc(Math.floor(disc / 64), disc % 64);
  }

  private lightDisc(centre: number, radius: number): void {
    const { size } = this;
    const centreX = centre % size;
    const centreY = Math.floor(centre / size);
    for (let y = Math.max(0, centreY - radius); y <= Math.min(size - 1, centreY + radius); y++) {
      const reach = Math.floor(Math.sqrt(radius * radius - (y - centreY) ** 2));
      this.inSight.fill(1, y * size + Math.max(0, centreX - reach), y * size + Math.min(size, centreX + reach + 1));
    }
  }
}

function recent<Effect extends { at: number }>(effects: Effect[], since: number): Effect[] {
  const stale = (effects[0]?.at ?? since) < since || effects.length > MOST_EFFECTS;
  return stale ? effects.filter((effect) => effect.at >= since).slice(-MOST_EFFECTS) : effects;
}
