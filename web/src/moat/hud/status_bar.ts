import { h, icon } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import { changeSpeed, togglePause } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import { TICKS_PER_SECOND } from "../view.ts";
import { openBugReport } from "./bug_report.ts";
import { glyph } from "./glyphs.ts";
import { openMenu } from "./menu.ts";
import { formatTicks, rebuild, setText, swatch } from "./parts.ts";
import { openPhrases } from "./signals.ts";
import { iconButton, tooltipTitle, withTooltip } from "./tooltip.ts";

const SLOW_LATENCY_MS = 250;
const TIME_LIMIT_WARNING_SECONDS = 300;

/** Pause and speed, for those who may use them. */
export function paceControls(game: Game): HTMLElement {
  const { link } = game;
  const speed = h("span", { class: "speed" });
  const pause = iconButton(t("moat.action.pause"), null, { action: "pause", onclick: () => togglePause(game) });
  const controls = h(
    "div",
    { class: "pace" },
    pause,
    iconButton(t("moat.action.slower"), "−", { action: "slower", onclick: () => changeSpeed(game, -1) }),
    speed,
    iconButton(t("moat.action.faster"), "+", { action: "faster", onclick: () => changeSpeed(game, 1) }),
  );
  game.on("refresh", () => {
    controls.hidden = !link.canPause;
    setText(speed, `×${formatNumber(link.speed)}`);
    rebuild(pause, link.paused, () => icon(link.paused ? "play" : "pause"));
    pause.ariaLabel = t(link.paused ? "moat.resume" : "moat.action.pause");
  });
  return controls;
}

export function statusBar(game: Game, keyboard: Keyboard): HTMLElement {
  const { link } = game;
  const clock = h("b", { class: "clock", role: "timer", "aria-label": t("moat.clock") });
  const signal = h("span", { class: "signal", role: "img" }, h("i"), h("i"), h("i"));
  withTooltip(signal, () => tooltipTitle(signal.ariaLabel ?? ""));
  const hasCompany = link.role === "player" && (link.table?.seats.filter((seat) => !seat.bot).length ?? 0) > 1;
  keyboard.handle("menu", () => openMenu(game));
  if (hasCompany) keyboard.handle("phrases", () => openPhrases(game));
  game.on("refresh", () => {
    const { state, latencyMs } = link.connection;
    setText(clock, formatTicks(game.world.tick));
    signal.dataset.state = state === "open" && latencyMs > SLOW_LATENCY_MS ? "slow" : state;
    signal.ariaLabel = t(`moat.connection.${state}`, { milliseconds: latencyMs });
  });
  return h(
    "section",
    { class: "status-bar panel", "aria-label": t("moat.match") },
    link.role !== "replay" && [clock, paceControls(game)],
    signal,
    hasCompany &&
      iconButton(t("moat.action.phrases"), icon("chat"), { action: "phrases", onclick: () => openPhrases(game) }),
    iconButton(t("moat.report.title"), glyph("ladybird"), { onclick: () => openBugReport(game) }),
    iconButton(t("moat.action.menu"), glyph("menu"), { action: "menu", onclick: () => openMenu(game) }),
  );
}

/** Says that the match has lost its tile, until the player puts the line away. */
export function displacement(game: Game): HTMLElement {
  let read = false;
  const line = h(
    "p",
    { class: "displacement panel", role: "alert", hidden: true },
    t("moat.displaced"),
    h("button", { onclick: () => (read = true) }, t("moat.displaced.read")),
  );
  game.on("refresh", () => {
    line.hidden = read || !game.link.displaced;
  });
  return line;
}

/** The clocks that end a match: each known Monument's, and the time limit's last minutes. */
export function countdowns(game: Game): HTMLElement {
  const { world } = game;
  const list = h("div", { class: "countdowns" });
  game.on("refresh", () => {
    const monuments = [...world.pieces.values()].filter(({ kind, state }) => kind === "monument" && !state.planned);
    const left = world.value("combat.time_limit") * TICKS_PER_SECOND - world.tick;
    const closing = left > 0 && left <= TIME_LIMIT_WARNING_SECONDS * TICKS_PER_SECOND;
    list.hidden = world.outcome !== undefined;
    rebuild(list, [monuments.map(({ id }) => id), closing], () => [
      monuments.map(({ x, y, side }) =>
        h(
          "button",
          { class: "panel", onclick: () => game.lookAt({ x, y }) },
          icon("monument"),
          swatch(side),
          h("span"),
        ),
      ),
      closing && h("p", { class: "panel" }, icon("clock"), h("span")),
    ]);
    const texts = monuments.map(({ side, state }) => {
      const name = game.sideName(side);
      if (state.wins_at) return t("moat.monument.winsIn", { name, time: formatTicks(state.wins_at - world.tick) });
      return t("moat.monument.rising", { name, percent: state.site ? (state.progress ?? 0) : 100 });
    });
    [...texts, t("moat.timeLeft", { time: formatTicks(left) })].forEach((text, row) => {
      const line = list.children[row]?.lastElementChild;
      if (line) setText(line, text);
    });
  });
  return list;
}
