// What the player's selection and pointer add to each frame.

import { isArmed, lobs } from "../catalogue.ts";
import { forecastBurst } from "../forecast/forecast.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Earthwork, Overlay, Wetting } from "../render/overlay.ts";
import { settings } from "../settings.ts";
import type { Task } from "../view.ts";
import type { World } from "../world.ts";
import { type Aim, centreOf } from "./aim.ts";
import { intentsAt } from "./intent.ts";
import { Memo } from "./memo.ts";
import { orderedEarthworks } from "./ordered_work.ts";
import { toneOf } from "./orders.ts";
import type { Cursor } from "./tool.ts";

const MOST_PATHS = 24;
const MOST_CATAPULT_RANGES = 3;

export function overlayOf(game: Game, aim: Aim | undefined): Overlay {
  const { selection, marks, world, tool } = game;
  const selected = selection.pieces;
  const buildings = selected.filter((piece) => !piece.isUnit);
  const rallying = buildings.flatMap((piece) =>
    piece.state.rally ? [{ piece, to: centreOf(piece.state.rally) }] : [],
  );
  const overlay: Overlay = {
    selected: selection.handles,
    hovered: aim?.piece?.id,
    healthBars: settings.healthBars,
    markers: marks.markers,
    pings: marks.pings,
    earthworks: earthworksOf(world),
    wetted: aim && !aim.piece && !tool ? heldFlood(world, aim) : [],
    paths: [
      ...waypoints(game, selected),
      ...rallying.map(({ piece, to }) => ({ points: [piece, to], tone: "move" as const })),
    ],
    flags: rallying.map(({ piece, to }) => ({ ...to, side: piece.side })),
    ranges: rangesOf(world, [...new Set([...(aim?.piece ? [aim.piece] : []), ...selected])]),
    cells: aim?.deposit && !aim.piece && !tool ? [{ cell: aim.deposit, tone: "work" }] : [],
  };
  tool?.guide?.(overlay);
  if (aim) tool?.preview?.(aim, overlay);
  const marked = marks.guide.map((cell) => ({ cell, tone: "work" as const, filled: true }));
  overlay.cells = [...(overlay.cells ?? []), ...marked];
  return overlay;
}

export function cursorOf(game: Game, aim: Aim | undefined): Cursor {
  if (game.tool) return game.tool.cursor;
  const verb = aim && intentsAt(game, aim)[0]?.order.do;
  if (verb === "attack" || verb === "bombard") return "attack";
  if (verb === "harvest" || verb === "resume" || verb === "repair") return "work";
  return aim?.piece ? "select" : "default";
}

const itineraries = new WeakMap<Task[], { tasks: Task[]; key: string }>();

/** The tasks that lead somewhere, and a key that is the same for the same places. */
function itineraryOf(all: Task[]): { tasks: Task[]; key: string } {
  let itinerary = itineraries.get(all);
  if (!itinerary) {
    const tasks = all.filter((task) => task.do !== "hold" && task.do !== "stop");
    itinerary = { tasks, key: tasks.map((task) => task.target ?? task.to).join(";") };
    itineraries.set(all, itinerary);
  }
  return itinerary;
}

/** Units that share their orders share one path, drawn from their middle. */
function waypoints({ world }: Game, selected: Piece[]): NonNullable<Overlay["paths"]> {
  const parties = new Map<string, { tasks: Task[]; x: number; y: number; count: number }>();
  for (const { state, x, y } of selected) {
    if (!state.tasks) continue;
    const { tasks, key } = itineraryOf(state.tasks);
    if (
      tasks.length === 0 ||
      (tasks.length === 1 && state.doing !== "walking" && tasks[0].do !== "bombard") ||
      tasks[0]?.do === "harvest"
    )
      continue;
    const party = parties.get(key) ?? { tasks, x: 0, y: 0, count: 0 };
    parties.set(key, { tasks, x: party.x + x, y: party.y + y, count: party.count + 1 });
  }
  return [...parties.values()].slice(0, MOST_PATHS).flatMap(({ tasks, x, y, count }) => {
    const stops = [
      { x: x / count, y: y / count },
      ...tasks.map((task) => world.pieces.get(task.target ?? 0) ?? centreOf(task.to)),
    ];
    return tasks.map((task, leg) => ({ points: stops.slice(leg, leg + 2), tone: toneOf(task.do) }));
  });
}

const ordered = new WeakMap<World, { tick: number; earthworks: Earthwork[] }>();

function earthworksOf(world: World): Earthwork[] {
  let known = ordered.get(world);
  if (known?.tick !== world.tick) known = { tick: world.tick, earthworks: orderedEarthworks(world) };
  ordered.set(world, known);
  return known.earthworks;
}

const floods = new WeakMap<World, Memo<Wetting[]>>();

/** What the dam under the pointer holds back. */
export function heldFlood(world: World, { cell }: Aim): Wetting[] {
  const memo = floods.get(world) ?? new Memo<Wetting[]>(world);
  floods.set(world, memo);
  return memo.get([cell], () => forecastBurst(world, world.ground.index(...cell), true));
}

/** The reach of towers and catapults, and the ring within which a catapult cannot throw. */
function rangesOf(world: World, pieces: Piece[]): NonNullable<Overlay["ranges"]> {
  const towers = pieces.filter(({ isUnit, kind }) => !isUnit && isArmed(kind));
  const catapults = pieces.filter(({ kind }) => lobs(kind)).slice(0, MOST_CATAPULT_RANGES);
  return [...towers, ...catapults].flatMap(({ x, y, kind }) => [
    { x, y, radius: world.value(`${kind}.range`), tone: "attack" },
    { x, y, radius: world.value(`${kind}.min_range`), tone: "work" },
  ]);
}
