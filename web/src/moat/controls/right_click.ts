import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import type { Aim } from "./aim.ts";
import { followIntents } from "./intent.ts";

const RIGHT = 2;
/** There, Control and a click is a right click, so Command takes Control's place. */
const IS_MAC = navigator.userAgent.includes("Macintosh");
/** It opens its own menu on Shift and right click, and no page can prevent that. */
const IS_FIREFOX = navigator.userAgent.includes("Firefox/");

/** The key that, held with a right click, queues the order in every browser. */
export const QUEUE_KEY = IS_MAC ? "⌘" : "Ctrl";

export function isRightClick(event: MouseEvent): boolean {
  return event.button === RIGHT || (IS_MAC && event.ctrlKey);
}

/** Gives the orders that a right click means. */
export function orderByRightClick(game: Game, aim: Aim, event: MouseEvent): void {
  followIntents(game, aim, event.shiftKey || (IS_MAC ? event.metaKey : event.ctrlKey));
  if (event.shiftKey && IS_FIREFOX)
    game.emit("alert", { text: t("moat.gesture.queue.firefox", { key: QUEUE_KEY }), tone: "plain" });
}
