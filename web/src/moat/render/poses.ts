import { shoots, works } from "../catalogue.ts";
import type { Piece } from "../piece.ts";
import { Cover } from "../view.ts";
import type { World } from "../world.ts";
import type { Instance } from "./instance.ts";
import { ease } from "./noise.ts";
import { CATAPULT_SCALE, WHEEL_RADIUS } from "./pieces/catapults.ts";
import { Gear } from "./pieces/mesh.ts";

const STRIDES_PER_CELL = 4.2;
const STROKES_PER_SECOND = 1.15;
/** The share of a stroke of work at which the tool lands. */
export const IMPACT = 0.78;
const BLOW_SECONDS = 0.45;
/** The way that a bow and a tool point, in radians from straight ahead toward their bearer's left. */
const BOW_BEARING = 0.85;
const TOOL_BEARING = -1.35;
/** How far a catapult's arm swings, in radians, and how fast. */
const THROW = 1.1;
const THROW_SECONDS = 0.12;
const FALL_SECONDS = 0.45;
const LYING_SECONDS = 3.5;
const SINK_SECONDS = 1.5;

export function isWorking({ state, moving }: Piece): boolean {
  return !moving && (state.doing === "harvesting" || state.doing === "building" || state.doing === "digging");
}

/** How far a worker is through a stroke, from 0 to 1. No two keep time with each other. */
export function strokeOf(piece: Piece, seconds: number): number {
  return (seconds * STROKES_PER_SECOND + (piece.id % 97) * 0.37) % 1;
}

export function workedCover(world: World, { state }: Piece): number | undefined {
  return state.facing && world.ground.cover[world.ground.index(state.facing[0], state.facing[1])];
}

export function gearOf(world: World, piece: Piece): number {
  if (!works(piece)) return Gear.weapon;
  const { doing, load, bucket } = piece.state;
  const pail = bucket ? Gear.bucket | Gear[bucket] : 0;
  if (doing === "pouring") return pail | Gear.bucket;
  if (doing === "digging") return pail | Gear.spade;
  if (doing === "building") return pail | Gear.hammer;
  if (doing === "harvesting") return pail | (workedCover(world, piece) === Cover.forest ? Gear.axe : Gear.pick);
  if (load && doing !== "fighting") return load === Cover.forest ? Gear.wood : Gear.stone;
  return pail | Gear.pick;
}

/** Sets the limbs of a living unit. `stride` is from 0 at rest to 1 at a walk; `seconds` stands still under reduced motion. */
export function pose(into: Instance, piece: Piece, stride: number, seconds: number, sinceBlow: number): void {
  const swing = Math.sin(piece.walked * STRIDES_PER_CELL + piece.id) * stride;
  const breath = Math.sin(seconds * 1.8 + piece.id);
  into.legs = swing * 0.8;
  into.leftArm = swing * (works(piece) ? 0.55 : 0.2) + breath * 0.03;
  into.rightArm = -swing * 0.5 - breath * 0.04;
  into.lean = stride * 0.1;
  into.height += Math.abs(swing) * 0.06;
  into.stature = 1 + breath * 0.012;
  if (into.gear & (Gear.wood | Gear.stone)) {
    into.leftArm = into.rightArm = 0.75;
    into.lean = -0.06;
  } else if (isWorking(piece)) {
    work(into, strokeOf(piece, seconds));
  } else if (piece.state.doing === "pouring") {
    into.leftArm = 1.1 + 0.35 * Math.sin(seconds * 6);
    into.lean = 0.3;
  } else if (piece.state.doing === "fighting" || sinceBlow < BLOW_SECONDS) {
    fight(into, piece, sinceBlow);
  } else if (shoots(piece.kind)) {
    into.leftSwivel = broadside(into.yaw, BOW_BEARING, -0.95, 1.05);
  } else {
    into.rightSwivel = broadside(into.yaw, TOOL_BEARING, -0.6, 1.25);
  }
}

/** How far to swivel an arm, within limits, so that what it holds lies across the screen and is never seen edge on. */
function broadside(yaw: number, bearing: number, least: number, most: number): number {
  const wanted = Math.PI / 2 - bearing - yaw;
  const nearest = wanted - Math.PI * Math.round((wanted - (least + most) / 2) / Math.PI);
  return Math.max(least, Math.min(most, nearest));
}

function work(into: Instance, stroke: number): void {
  const raised = ease(stroke / 0.6) - ease((stroke - 0.64) / (IMPACT - 0.64));
  const digs = into.gear & Gear.spade;
  into.rightArm = digs ? -1.3 + 1.5 * raised : -0.55 + 2.2 * raised;
  into.leftArm = 0.3 + 0.6 * raised;
  into.lean = (digs ? 0.5 : 0.32) - 0.45 * raised;
  into.legs = 0.25;
}

/** A view reports a blow as it lands, so the arm falls at once, then draws back for the next. */
function fight(into: Instance, piece: Piece, sinceBlow: number): void {
  const struck = ease(sinceBlow / 0.09) - ease((sinceBlow - 0.2) / 0.55);
  into.legs ||= 0.35;
  if (shoots(piece.kind)) {
    into.leftArm = 0.25 + 0.15 * struck;
    into.rightArm = 1 - 0.9 * struck;
    into.lean = -0.12 * struck;
    return;
  }
  into.rightArm = 1.5 - 2.3 * struck;
  into.leftArm = 0.4 - 0.5 * struck;
  into.lean = -0.08 + 0.42 * struck;
}

/** The arm flies up, the cart bucks, and the arm is wound back and loaded in time for the next stone. */
export function poseCatapult(into: Instance, walked: number, sinceThrow: number, reloadSeconds: number): void {
  into.legs = (walked / WHEEL_RADIUS / CATAPULT_SCALE) % (2 * Math.PI);
  const wound = ease((sinceThrow / reloadSeconds - 0.2) / 0.5);
  if (wound === 1) return;
  const thrown = Math.min(1, sinceThrow / THROW_SECONDS);
  const shudder = Math.sin(Math.max(0, sinceThrow - THROW_SECONDS) * 18) * Math.exp(-sinceThrow * 5);
  into.leftArm = -THROW * thrown * (1 - wound) + 0.2 * Math.abs(shudder);
  into.lean = 0.25 * shudder;
  into.height += 0.2 * Math.abs(shudder);
  if (thrown === 1) into.gear &= ~Gear.weapon;
}

/** Topples a unit, leaves it a while, then sinks it. False once nothing is left. */
export function poseDeath(into: Instance, age: number, still: boolean): boolean {
  const fallen = still ? 1 : Math.min(1, age / FALL_SECONDS) ** 2;
  const sunk = Math.max(0, (age - LYING_SECONDS) / SINK_SECONDS);
  into.lean = -1.5 * fallen;
  into.leftArm = 2.6 * fallen;
  into.rightArm = 2.1 * fallen;
  into.legs = 0.25 * fallen;
  into.height += 0.14 * fallen - 0.55 * sunk;
  return sunk < 1;
}
