import { shoots } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import { DEFAULT_DISTANCE, type Point } from "../render/camera.ts";
import { Cover, Fluid, type View } from "../view.ts";
import type { Cue } from "./cues.ts";

/** Above this speed the map makes no sound. */
const FASTEST_AUDIBLE = 4;
const WORK_PERIOD_TICKS = 11;

/** Gives a sound to what happens on screen. */
export function enableSoundscape(game: Game): void {
  const { world, camera, speaker } = game;
  const { ground } = world;
  const changed = ground.track();
  const wet = ground.fluid.slice();
  const known = ground.explored.slice();

  const playAt = (cue: Cue, { x, y }: Point) => {
    const pixel = camera.project(x, y);
    const [across, down] = [(2 * pixel.x) / camera.width - 1, (2 * pixel.y) / camera.height - 1];
    if (Math.max(Math.abs(across), Math.abs(down)) > 1.2) return;
    speaker.play(cue, {
      pan: Math.max(-1, Math.min(1, across * 0.7)),
      loudness: Math.min(1, DEFAULT_DISTANCE / camera.distance),
    });
  };

  const hearGround = (audible: boolean) => {
    for (const index of changed.take()) {
      const at = { x: index % world.size, y: Math.floor(index / world.size) };
      if (audible && known[index] && wet[index] !== ground.fluid[index]) {
        if (ground.cover[index] === Cover.obsidian) playAt("hiss", at);
        else if (ground.fluid[index] !== Fluid.dry) playAt("splash", at);
      }
      wet[index] = ground.fluid[index] ?? 0;
      known[index] = ground.explored[index] ?? 0;
    }
  };

  const workCue = ({ state }: Piece): Cue | undefined => {
    if (state.doing === "building") return "hammer";
    if (state.doing === "digging") return "shovel";
    if (state.doing !== "harvesting" || !state.facing) return undefined;
    return ground.cover[ground.index(...state.facing)] === Cover.forest ? "chop" : "mine";
  };

  game.on("view", (view: View) => {
    const audible = !view.opening && !document.hidden && game.link.speed <= FASTEST_AUDIBLE;
    hearGround(audible);
    if (!audible) return;
    for (const { from, to, at } of world.blows) {
      const place = to ?? from;
      if (at !== world.time || !place) continue;
      speaker.noteBattle();
      playAt(from && shoots(from.kind) ? "arrow" : to?.isUnit ? "sword" : "thud", place);
    }
    for (const { piece, at } of world.deaths) if (at === world.time) playAt(piece.isUnit ? "death" : "collapse", piece);
    for (const piece of world.pieces.values()) {
      const cue = (world.tick + piece.id * 3) % WORK_PERIOD_TICKS === 0 ? workCue(piece) : undefined;
      if (cue) playAt(cue, piece);
    }
  });
}
