// What the rules leave unsaid about a gate: which way it faces, and when it stands open.

import { hasAbility } from "./catalogue.ts";
import type { Ground } from "./ground.ts";
import type { Piece } from "./piece.ts";
import type { Point } from "./render/camera.ts";
import { footprintOf } from "./render/placement.ts";
import type { World } from "./world.ts";

/** A gate opens for a friend who is this near to its plot. */
const WELCOME_CELLS = 1;

export function isGate({ kind }: Piece): boolean {
  return hasAbility(kind, "spans");
}

/** Whether the way through a gate runs east and west, because its moat or its rampart runs north and south. */
export function leadsEastWest(ground: Ground, { x, y }: Point, footprint: number): boolean {
  const [left, top] = [Math.round(x - footprint / 2), Math.round(y - footprint / 2)];
  const reshaped = (x: number, y: number) => Number(ground.contains(x, y) && ground.rise(ground.index(x, y)) !== 0);
  let votes = 0;
  for (let along = 0; along < footprint; along++) {
    for (const edge of [-1, 0, footprint - 1, footprint])
      votes += reshaped(left + along, top + edge) - reshaped(left + edge, top + along);
  }
  return votes > 0;
}

export function standsOpen(world: World, gate: Piece): boolean {
  if (gate.state.site || gate.state.remembered) return false;
  const { sides } = world.opening;
  const half = footprintOf(world, gate.kind) / 2;
  for (const { isUnit, x, y, side, state } of world.pieces.values()) {
    const beyond = Math.max(Math.abs(x - gate.x), Math.abs(y - gate.y)) - half;
    const passes = beyond < (state.doing === "walking" ? WELCOME_CELLS : 0);
    if (isUnit && passes && sides[side]?.team === sides[gate.side]?.team) return true;
  }
  return false;
}
