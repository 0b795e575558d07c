import { type Child, h } from "../../ui/dom.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import type { Pointer } from "../controls/pointer.ts";
import type { Game } from "../game.ts";
import { coach } from "../tutorial/coach.ts";
import { tips } from "../tutorial/tips.ts";
import { alertFeed, complaintLine, pointerLabel, toolHint } from "./alerts.ts";
import { branchTabs, commandCard } from "./card.ts";
import { endScreen, outcomeLine } from "./end_screen.ts";
import { Herald } from "./herald.ts";
import { Minimap } from "./minimap.ts";
import { pauseWindow } from "./pause_window.ts";
import { productionStrip } from "./production.ts";
import { groupBar, quickBar } from "./quick_bar.ts";
import { replayBar } from "./replay_bar.ts";
import { resourceBar } from "./resources.ts";
import { scoreboard } from "./scoreboard.ts";
import { selectionPanel } from "./selection_panel.ts";
import { hearSignals } from "./signals.ts";
import { countdowns, displacement, statusBar } from "./status_bar.ts";
import { tooltipLayer } from "./tooltip.ts";

/** Lays the panels out around the map. */
export function hud(game: Game, keyboard: Keyboard, pointer: Pointer): HTMLElement {
  const corner = (name: string, ...panels: Child[]) => h("div", { class: `corner ${name}` }, panels);
  const lesson = game.link.role === "player" ? game.link.labels.lesson : undefined;
  const replay = game.link.role === "replay";
  new Herald(game);
  hearSignals(game);
  const element = h(
    "div",
    { class: "hud" },
    corner("top-left", resourceBar(game), productionStrip(game)),
    corner(
      "top",
      displacement(game),
      countdowns(game),
      pauseWindow(game),
      replay ? outcomeLine(game) : endScreen(game),
    ),
    corner("top-right", statusBar(game, keyboard), lesson ? coach(game, lesson) : [scoreboard(game), tips(game)]),
    corner(
      "bottom-left",
      alertFeed(game, keyboard),
      h("div", { class: "map-panel panel" }, new Minimap(game).element, quickBar(game)),
    ),
    corner(
      "bottom",
      complaintLine(game),
      toolHint(game),
      groupBar(game),
      selectionPanel(game),
      replay && replayBar(game, keyboard),
    ),
    corner("bottom-right", branchTabs(game), commandCard(game)),
    pointerLabel(game, pointer),
    tooltipLayer(),
  );
  // A clicked button must not take the focus, or Space and Enter would press it again.
  element.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && !event.target.matches("input")) event.preventDefault();
  });
  return element;
}
