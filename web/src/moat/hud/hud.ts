import { type Child, h } from "../../ui/dom.ts";
import { create, render } from "../../ui/render.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import type { Pointer } from "../controls/pointer.ts";
import type { Game } from "../game.ts";
import { Chat } from "../talk/chat.ts";
import { showSignals } from "../talk/signals.ts";
import { coach } from "../tutorial/coach.ts";
import { tips } from "../tutorial/tips.ts";
import { onlookerOf } from "../watch/onlooker.ts";
import { alertFeed, refusalLine } from "./alerts.ts";
import { Announcer } from "./announcer.ts";
import { botNotes } from "./bot_notes.ts";
import { commandCard, flashCommand, subgroupTabs } from "./card.ts";
import { endScreen, outcomeLine } from "./end_screen.ts";
import { Minimap } from "./minimap.ts";
import { pauseWindow } from "./pause_window.ts";
import { pointerLabel } from "./pointer_label.ts";
import { productionStrip } from "./production.ts";
import { groupBar, quickBar } from "./quick_bar.ts";
import { replayBar } from "./replay_bar.ts";
import { resourceBar } from "./resources.ts";
import { scoreboard } from "./scoreboard.ts";
import { selectionPanel } from "./selection_panel.ts";
import { countdowns, displacement, statusBar } from "./status_bar.ts";
import { toolBar } from "./tool_bar.ts";
import { tooltip } from "./tooltip.ts";

/** Lays the panels out around the map. */
export function hud(game: Game, keyboard: Keyboard, pointer: Pointer): Element {
  const corner = (name: string, ...panels: Child[]) => h("div", { class: `corner ${name}` }, panels);
  const lesson = game.link.role === "player" ? game.link.labels.lesson : undefined;
  const replay = game.link.role === "replay";
  new Announcer(game);
  showSignals(game);
  game.on("ordered", (order) => flashCommand(order.kind ?? order.do));

  const resources = resourceBar(game);
  const displaced = displacement(game);
  const pause = pauseWindow(game);
  const ending = replay ? () => outcomeLine(game) : endScreen(game);
  const chat = game.link.talk.takesText ? new Chat(game) : undefined;
  const onlooker = onlookerOf(game, keyboard);
  const status = statusBar(game, keyboard, chat);
  const guide = lesson ? coach(game, lesson) : tips(game);
  const alerts = alertFeed(game, keyboard);
  const minimap = new Minimap(game).element;
  const refusal = refusalLine(game);
  const hint = toolBar(game);
  const playback = replay ? replayBar(game, keyboard) : undefined;
  const notes = replay ? botNotes(game) : undefined;
  const label = pointerLabel(game, pointer);
  const element = create(h("div", { class: "hud" }));
  game.on("refresh", () => onlooker?.comparison.update());
  game.on("refresh", () =>
    render(
      element,
      corner("top-left", onlooker?.comparison.balance(), resources(), productionStrip(game)),
      corner("top", displaced(), countdowns(game), pause(), ending()),
      corner("top-right", status(), !lesson && scoreboard(game, onlooker), guide(), notes?.panel()),
      corner("bottom-left", chat?.element, alerts, h("div", { class: "map-panel panel" }, minimap, quickBar(game))),
      corner("bottom", refusal, hint(), groupBar(game), selectionPanel(game), playback?.()),
      corner("bottom-right", subgroupTabs(game), commandCard(game)),
      notes?.marks,
      label,
      tooltip,
    ),
  );
  // A clicked button must not take the focus, or Space and Enter would press it again.
  element.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && !event.target.matches("input")) event.preventDefault();
  });
  return element;
}
