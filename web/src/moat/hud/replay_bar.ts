import { api } from "../../ui/api.ts";
import { h, icon } from "../../ui/dom.ts";
import { attempt, copyText, dialogActions, onSubmit, openDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import { togglePause } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import { type Report, TICKS_PER_SECOND } from "../view.ts";
import { glyph } from "./glyphs.ts";
import { graphs } from "./graphs.ts";
import { formatTicks, setText } from "./parts.ts";
import { paceControls } from "./status_bar.ts";
import { iconButton } from "./tooltip.ts";

const SKIP_TICKS = 10 * TICKS_PER_SECOND;
/** The server takes two requests a second, so quicker seeks are merged into the last. */
const SEEK_GAP_MS = 500;

/** Sends seeks, and knows the moment to show while one is on its way. */
class Seeker {
  private wanted: number | undefined;
  private sent: number | undefined;
  private resting = false;

  constructor(private readonly game: Game) {
    const settle = () => {
      if (this.sent === this.wanted) this.wanted = undefined;
    };
    game.link.on("view", (view) => view.opening && settle());
    game.link.on("refused", settle);
  }

  get length(): number {
    return this.game.link.playback?.length ?? 0;
  }

  get tick(): number {
    return this.wanted ?? this.game.world.tick;
  }

  get pending(): boolean {
    return this.wanted !== undefined;
  }

  seek(tick: number): void {
    this.wanted = Math.max(0, Math.min(this.length, Math.round(tick)));
    if (!this.resting) this.send();
    this.game.emit("refresh");
  }

  private send(): void {
    this.sent = this.tick;
    this.resting = true;
    this.game.link.request({ type: "seek", tick: this.sent });
    setTimeout(() => {
      this.resting = false;
      if (this.pending && this.wanted !== this.sent) this.send();
    }, SEEK_GAP_MS);
  }
}

export function replayBar(game: Game, keyboard: Keyboard): HTMLElement {
  const { link } = game;
  const seeker = new Seeker(game);
  const time = h("b", { class: "clock" });
  const slider: HTMLInputElement = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("moat.replay.position"),
    oninput: () => seeker.seek(slider.valueAsNumber),
  });
  let held = false;
  slider.addEventListener("pointerdown", () => {
    held = true;
  });
  addEventListener("pointerup", () => {
    if (held) slider.blur();
    held = false;
  });
  const skip = (action: "seekBack" | "seekForward", ticks: number, face: string) => {
    const onclick = () => seeker.seek(seeker.tick + ticks);
    keyboard.handle(action, onclick);
    return iconButton(t(`moat.action.${action}`), face, { action, onclick });
  };
  keyboard.handle("lastAlert", () => togglePause(game));

  const bar = h(
    "section",
    { class: "replay-bar panel", "aria-label": t("moat.replay.title") },
    slider,
    paceControls(game),
    skip("seekBack", -SKIP_TICKS, "«"),
    skip("seekForward", SKIP_TICKS, "»"),
    time,
    iconButton(t("moat.replay.graphs"), glyph("graphs"), { onclick: () => attempt(() => openGraphs(game, seeker)) }),
    iconButton(t("moat.replay.link"), icon("link"), { onclick: () => shareMoment(game, seeker.tick) }),
    iconButton(t("moat.replay.download"), icon("download"), {
      onclick: () => location.assign(`/api/replays/${link.target.id}/file`),
    }),
    h("button", { class: "primary", onclick: () => openTakeover(game, seeker.tick) }, t("moat.takeover")),
  );
  game.on("refresh", () => {
    slider.max = String(seeker.length);
    slider.ariaValueText = formatTicks(seeker.tick);
    if (!held) slider.valueAsNumber = seeker.tick;
    setText(time, `${formatTicks(seeker.tick)} / ${formatTicks(seeker.length)}`);
    bar.ariaBusy = String(seeker.pending);
  });
  return bar;
}

function shareMoment({ world, camera }: Game, tick: number): void {
  const moment = new URLSearchParams({
    t: String(tick),
    side: String(world.side),
    x: camera.x.toFixed(0),
    y: camera.y.toFixed(0),
  });
  history.replaceState(null, "", `?${moment}`);
  copyText(location.href);
}

async function openGraphs(game: Game, seeker: Seeker): Promise<void> {
  const report = await api<Report>("GET", `/api/replays/${game.link.target.id}/report`);
  const pick = (tick: number) => {
    seeker.seek(tick);
    dialog.close();
  };
  const dialog = openDialog(
    t("moat.replay.graphs"),
    graphs(game, report, pick),
    h("p", { class: "muted" }, t("moat.replay.pick")),
    dialogActions(),
  );
  dialog.classList.add("wide");
}

function openTakeover(game: Game, tick: number): void {
  const { world, link } = game;
  if (!link.paused) link.request({ type: "pause" });
  const standing = world.standings.filter(({ out }) => !out);
  const field = (name: string, options: HTMLElement[]) =>
    h("label", { class: "field" }, h("span", null, t(`moat.takeover.${name}`)), h("select", { name }, options));
  const form = h(
    "form",
    { class: "stack" },
    h("p", null, t("moat.takeover.intro", { time: formatTicks(tick) })),
    field(
      "side",
      standing.map(({ side }) => h("option", { value: side, selected: side === game.focusSide }, game.sideName(side))),
    ),
    field(
      "bot",
      ["easy", "normal", "hard"].map((bot) => h("option", { value: bot, selected: bot === "normal" }, t(`bot.${bot}`))),
    ),
    h(
      "div",
      { class: "actions" },
      h("button", { type: "button", onclick: () => dialog.close() }, t("common.cancel")),
      h("button", { class: "primary" }, t("moat.takeover.start")),
    ),
  );
  const dialog = openDialog(t("moat.takeover"), form);
  onSubmit(form, async (data) => {
    const choice = { tick, side: Number(data.get("side")), bot: data.get("bot") };
    const { id } = await api<{ id: string }>("POST", `/api/replays/${link.target.id}/takeover`, choice);
    location.assign(`/matches/${id}?x=${game.camera.x.toFixed(0)}&y=${game.camera.y.toFixed(0)}`);
  });
}
