import { h, icon, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { hasAbility } from "../catalogue.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import { changeSpeed, togglePause } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Chat } from "../talk/chat.ts";
import { openPhrases } from "../talk/signals.ts";
import { TICKS_PER_SECOND } from "../view.ts";
import { openBugReport } from "./bug_report.ts";
import { glyph } from "./glyphs.ts";
import { openMenu } from "./menu.ts";
import { formatTicks, type Panel, swatch } from "./parts.ts";
import { iconButton, tooltipTitle, withTooltip } from "./tooltip.ts";

const SLOW_LATENCY_MS = 250;
const TIME_LIMIT_WARNING_SECONDS = 300;

/** Pause and speed, for those who may use them. */
export function paceControls(game: Game): Markup {
  const { link } = game;
  const [label, face] = link.paused ? [t("moat.resume"), icon("play")] : [t("moat.action.pause"), icon("pause")];
  return h(
    "div",
    { class: "pace", hidden: !link.canPause },
    iconButton(label, face, { action: "pause", onclick: () => togglePause(game) }),
    iconButton(t("moat.action.slower"), "−", { action: "slower", onclick: () => changeSpeed(game, -1) }),
    h("span", { class: "speed" }, `×${formatNumber(link.speed)}`),
    iconButton(t("moat.action.faster"), "+", { action: "faster", onclick: () => changeSpeed(game, 1) }),
  );
}

export function statusBar(game: Game, keyboard: Keyboard, chat: Chat | undefined): Panel {
  const { link } = game;
  const hasCompany = link.role === "player" && (link.table?.seats.filter((seat) => !seat.bot).length ?? 0) > 1;
  keyboard.handle("menu", () => openMenu(game));
  if (chat) keyboard.handle("phrases", ({ shiftKey }) => chat.open(shiftKey));
  else if (hasCompany) keyboard.handle("phrases", () => openPhrases(game));
  const speak = () => (chat ? chat.toggle() : openPhrases(game));
  const buttons = [
    (chat || hasCompany) && iconButton(t("moat.action.phrases"), icon("chat"), { action: "phrases", onclick: speak }),
    iconButton(t("moat.report.title"), glyph("ladybird"), { onclick: () => openBugReport(game) }),
    iconButton(t("moat.action.menu"), glyph("menu"), { action: "menu", onclick: () => openMenu(game) }),
  ];
  const clock = () =>
    h("b", { class: "clock", role: "timer", "aria-label": t("moat.clock") }, formatTicks(game.world.tick));
  return () =>
    h(
      "section",
      { class: "status-bar panel", "aria-label": t("moat.match") },
      link.role !== "replay" && [clock(), paceControls(game)],
      signalStrength(game),
      buttons,
    );
}

function signalStrength({ link }: Game): Markup {
  const { state, latencyMs } = link.connection;
  const label = t(`moat.connection.${state}`, { milliseconds: latencyMs });
  const quality = state === "open" && latencyMs > SLOW_LATENCY_MS ? "slow" : state;
  const attributes = { class: "signal", role: "img", "aria-label": label, "data-state": quality };
  return h("span", { ...attributes, ...withTooltip(() => tooltipTitle(label)) }, h("i"), h("i"), h("i"));
}

/** Says that the match has lost its tile, until the player puts the line away. */
export function displacement(game: Game): Panel {
  let read = false;
  const onclick = () => {
    read = true;
  };
  const content = [t("moat.displaced"), h("button", { onclick }, t("moat.displaced.read"))];
  return () => h("p", { class: "displacement panel", role: "alert", hidden: read || !game.link.displaced }, content);
}

/** The clocks that end a match: each known Monument's, and the time limit's last minutes. */
export function countdowns(game: Game): Markup {
  const { world } = game;

  const monuments = [...world.pieces.values()].filter(
    ({ kind, state }) => hasAbility(kind, "winsByStanding") && !state.planned,
  );
  const left = world.value("combat.time_limit") * TICKS_PER_SECOND - world.tick;
  const closing = left > 0 && left <= TIME_LIMIT_WARNING_SECONDS * TICKS_PER_SECOND;
  const buttons = monuments.map(({ id, x, y, side, state }) => {
    const name = game.sideName(side);
    const text = state.wins_at
      ? t("moat.monument.winsIn", { name, time: formatTicks(state.wins_at - world.tick) })
      : t("moat.monument.rising", { name, percent: state.site ? (state.progress ?? 0) : 100 });
    const onclick = () => game.lookAt({ x, y });
    return h("button", { key: id, class: "panel", onclick }, icon("monument"), swatch(side), h("span", null, text));
  });
  return h(
    "div",
    { class: "countdowns", hidden: world.outcome !== undefined },
    buttons,
    closing &&
      h("p", { class: "panel" }, icon("clock"), h("span", null, t("moat.timeLeft", { time: formatTicks(left) }))),
  );
}
