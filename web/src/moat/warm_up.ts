import { isAvailable } from "./catalogue.ts";
import type { Game } from "./game.ts";
import { pictureOf } from "./hud/facts.ts";
import { BUILDING_KINDS, UNIT_KINDS } from "./view.ts";

/** Between two tasks, so that a frame or a click never waits for more than one. */
const REST_MS = 16;

/** Does ahead of time what the first click would otherwise wait for. */
export function warmUp({ world, speaker }: Game): void {
  const kinds = world.side < 0 ? [] : [...BUILDING_KINDS, ...UNIT_KINDS].filter((kind) => isAvailable(world, kind));
  const chores = [() => speaker.open(), ...kinds.map((kind) => () => pictureOf(world, kind, world.side))];
  const next = () => {
    chores.shift()?.();
    if (chores.length > 0) setTimeout(next, REST_MS);
  };
  setTimeout(next, REST_MS);
}
