import { shoots } from "../catalogue.ts";
import { centreOf } from "../controls/aim.ts";
import type { Game } from "../game.ts";
import { isGate, standsOpen } from "../gates.ts";
import type { Happening } from "../ground.ts";
import { harmTo } from "../hazards.ts";
import type { Piece } from "../piece.ts";
import { DEFAULT_DISTANCE, type Point } from "../render/camera.ts";
import { Cover, Fluid, SUBCELLS, type View } from "../view.ts";
import type { Cue } from "./cues.ts";

/** Above this speed the map makes no sound. */
const FASTEST_AUDIBLE = 4;
const WORK_PERIOD_TICKS = 11;
const GROUND_CUES: Record<Happening, Cue> = {
  crumbled: "crumble",
  worn: "thud",
  wetted: "splash",
  flooded: "splash",
  hardened: "hiss",
};

/** Gives a sound to what happens on screen. */
export function enableSoundscape(game: Game): void {
  const { world, camera, speaker } = game;
  const { ground } = world;
  const openGates = new WeakSet<Piece>();
  let heardTick = world.tick;

  const playAt = (cue: Cue, { x, y }: Point) => {
    const pixel = camera.project(x, y);
    const [across, down] = [(2 * pixel.x) / camera.width - 1, (2 * pixel.y) / camera.height - 1];
    if (Math.max(Math.abs(across), Math.abs(down)) > 1.2) return;
    speaker.play(cue, {
      pan: Math.max(-1, Math.min(1, across * 0.7)),
      loudness: Math.min(1, DEFAULT_DISTANCE / camera.distance),
    });
  };

  const hearStones = (sinceTick: number) => {
    for (const { from, to, thrown_at, lands_at } of world.stones) {
      const [x, y] = [to[0] / SUBCELLS, to[1] / SUBCELLS];
      if (from && thrown_at > sinceTick) playAt("throw", { x: from[0] / SUBCELLS, y: from[1] / SUBCELLS });
      if (lands_at > sinceTick && lands_at <= world.tick)
        playAt(ground.fluid[ground.index(x, y)] === Fluid.dry ? "impact" : "plunge", { x, y });
    }
  };

  const hearGate = (gate: Piece) => {
    const open = standsOpen(world, gate);
    if (open !== openGates.has(gate)) playAt(open ? "gate" : "gateShut", gate);
    if (open) openGates.add(gate);
    else openGates.delete(gate);
  };

  const ownCue = (piece: Piece): Cue | undefined => {
    const { state } = piece;
    if (harmTo(world, piece) === "burning") return "burn";
    const index = ground.index(piece.x, piece.y);
    if (state.doing === "walking" && ground.fluid[index] === Fluid.water && !ground.decked[index]) return "wade";
    if (state.doing === "building") return "hammer";
    if (state.doing === "digging") return "shovel";
    if (state.doing !== "harvesting" || !state.facing) return undefined;
    return ground.cover[ground.index(...state.facing)] === Cover.forest ? "chop" : "mine";
  };

  game.on("view", (view: View) => {
    const audible = !view.opening && !document.hidden && game.link.speed <= FASTEST_AUDIBLE;
    const sinceTick = heardTick;
    heardTick = world.tick;
    if (!audible) return;
    hearStones(sinceTick);
    for (const { type, at } of view.events ?? []) if (type === "flood") playAt("flood", centreOf(at));
    for (const { index, what, at } of world.groundEvents)
      if (at === world.time) playAt(GROUND_CUES[what], centreOf(ground.cell(index)));
    for (const { from, to, at } of world.blows) {
      const place = to ?? from;
      if (at !== world.time || !place) continue;
      speaker.noteBattle();
      playAt(from && shoots(from.kind) ? "arrow" : to?.isUnit ? "sword" : "thud", place);
    }
    for (const { piece, at } of world.deaths) if (at === world.time) playAt(piece.isUnit ? "death" : "collapse", piece);
    for (const piece of world.pieces.values()) {
      const cue = (world.tick + piece.id * 3) % WORK_PERIOD_TICKS === 0 ? ownCue(piece) : undefined;
      if (cue) playAt(cue, piece);
      if (!piece.isUnit && isGate(piece)) hearGate(piece);
    }
  });
}
