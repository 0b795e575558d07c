// What stands between the learner and a goal. Each function gives the first thing to do about it, or nothing.

import { shortfall } from "../catalogue.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { type BuildingKind, Cover, type PieceKind, type Resource } from "../view.ts";
import { apart, harvests, middleOf, own, SOLDIERS, stands, tasksOf } from "./facts.ts";
import { type Advice, lost, type Situation, wait } from "./step.ts";
import { cellsWhere, footingOf, freePlot, nearestCover, walkable } from "./terrain.ts";

/** Units this near to the one pointed at are kept in sight with it, to be selected together. */
const CROWD_CELLS = 6;

/** Who is to carry an order out, and how to ask for them. */
export interface Crew {
  kinds: readonly PieceKind[];
  /** How many must be selected, if so many are left. */
  least: number;
  ask: Advice;
}

export const A_WORKER: Crew = { kinds: ["worker"], least: 1, ask: { text: "select.worker" } };
export const WORKERS: Crew = { kinds: ["worker"], least: 2, ask: { text: "select.workers" } };
export const ARCHERS: Crew = { kinds: ["ranged"], least: 3, ask: { text: "select.archers" } };
export const ARMY: Crew = {
  kinds: SOLDIERS,
  least: Number.POSITIVE_INFINITY,
  ask: { text: "select.army", key: "army" },
};

export function select(now: Situation, crew: Crew, able = own(now, ...crew.kinds)): Advice | undefined {
  const [first] = able;
  if (!first) return lost("units");
  const chosen = able.filter((piece) => now.selected.includes(piece));
  // Others would follow the order too, and may take the place of a button.
  const alone = now.selected.every(({ kind }) => crew.kinds.includes(kind));
  if (alone && chosen.length >= Math.min(crew.least, able.length)) return undefined;
  return { ...crew.ask, at: first, around: able.filter((piece) => apart(piece, first) <= CROWD_CELLS) };
}

/** A building's buttons show only while no other kind of piece is selected. */
export function selectBuilding(now: Situation, kind: BuildingKind, ask: Advice): Advice | undefined {
  const building = own(now, kind).find(({ state }) => !state.site);
  if (!building) return lost("units");
  const alone = now.selected.every((piece) => piece.kind === kind) && now.selected.some(({ state }) => !state.site);
  return alone ? undefined : { ...ask, at: building };
}

/** Gives some advice once units that can walk to within `reach` cells of its place are selected. */
export function send(now: Situation, crew: Crew, advice: Advice, reach = 1.5): Advice {
  const { world } = now;
  const { at } = advice;
  if (!at) return lost("means");
  const beside = cellsWhere(world, (index) => apart(middleOf(world.ground.cell(index)), at) <= reach);
  const region = walkable(world, beside);
  const members = own(now, ...crew.kinds);
  const able = members.filter((member) => region.has(footingOf(world, member)));
  return members.length > 0 && able.length === 0 ? lost("cutOff") : (select(now, crew, able) ?? advice);
}

/** Gives some advice about a building, whose middle nobody can walk to. */
export function sendTo(now: Situation, crew: Crew, text: string, building: Piece): Advice {
  return send(now, crew, { text, at: building }, reachOf(now, building.kind));
}

function reachOf({ world }: Situation, kind: PieceKind): number {
  return world.value(`${kind}.footprint`) / 2 + 1;
}

/** Leads to a finished building, through paying for it, placing it on the `plot` and going back to its site. */
export function construct(
  now: Situation,
  kind: BuildingKind,
  text: string,
  plot: Point | undefined,
  crew = A_WORKER,
): Advice {
  const sites = own(now, kind).filter(({ state }) => state.site);
  const manned = sites.find(({ id }) => tasksOf(own(now, "worker"), "resume").some(({ target }) => target === id));
  if (manned) return wait("wait.building", manned);
  if (sites[0]) return sendTo(now, A_WORKER, "site", sites[0]);
  return (
    afford(now, kind) ??
    (plot ? send(now, crew, { text, command: kind, at: plot }, reachOf(now, kind)) : lost("cutOff"))
  );
}

export function afford(now: Situation, kind: PieceKind): Advice | undefined {
  const [missing] = shortfall(now.world, now.world.side, kind);
  return missing && earn(now, missing[0]);
}

export function earn(now: Situation, resource: Resource): Advice {
  const [hall] = own(now, "town_hall");
  if (!hall) return lost("means");
  if (resource === "food" || resource === "energy") {
    const payer = resource === "food" ? "farm" : "energy";
    return stands(now, payer)
      ? wait(`wait.${resource}`)
      : construct(now, payer, `short.${resource}`, freePlot(now.world, payer, hall));
  }
  const cover = resource === "wood" ? Cover.forest : Cover.quarry;
  if (harvests(now, cover)) return wait(`wait.${resource}`);
  return send(now, WORKERS, { text: `short.${resource}`, at: nearestCover(now.world, cover, hall) });
}
