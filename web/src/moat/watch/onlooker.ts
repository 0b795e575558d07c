import type { Keyboard } from "../controls/keyboard.ts";
import type { Game } from "../game.ts";
import { Comparison } from "./comparison.ts";
import { Follower } from "./follower.ts";

/** What an observer, a spectator and a replay's viewer have, and a player has not. */
export interface Onlooker {
  comparison: Comparison;
  follower: Follower;
}

export function onlookerOf(game: Game, keyboard: Keyboard): Onlooker | undefined {
  if (game.link.role === "player") return undefined;
  const [comparison, follower] = [new Comparison(game), new Follower(game)];
  keyboard.handle("follow", () => follower.toggle());
  keyboard.handle("compare", () => comparison.nextTopic());
  // Once the page has placed the camera, which would otherwise pass for a move of the viewer's.
  if (game.link.observes) queueMicrotask(() => follower.toggle());
  return { comparison, follower };
}
