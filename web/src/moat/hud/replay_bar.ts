import { api } from "../../api/client.ts";
import { h, icon } from "../../ui/dom.ts";
import { attempt, copyText, dialogActions, openDialog, openForm, textOf } from "../../ui/feedback.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import type { Keyboard } from "../controls/keyboard.ts";
import { togglePause } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import { TICKS_PER_SECOND } from "../view.ts";
import { glyph } from "./glyphs.ts";
import { fetchReport, graphs } from "./graphs.ts";
import { formatTicks, type Panel } from "./parts.ts";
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

export function replayBar(game: Game, keyboard: Keyboard): Panel {
  const { link } = game;
  const seeker = new Seeker(game);
  // The slider keeps the keyboard only for those who came to it by the keyboard.
  const onpointerdown = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    addEventListener("pointerup", () => currentTarget.blur(), { once: true });
  const skip = (action: "seekBack" | "seekForward", ticks: number, face: string) => {
    const onclick = () => seeker.seek(seeker.tick + ticks);
    keyboard.handle(action, onclick);
    return iconButton(t(`moat.action.${action}`), face, { action, onclick });
  };
  keyboard.handle("lastAlert", () => togglePause(game));

  const skips = [skip("seekBack", -SKIP_TICKS, "«"), skip("seekForward", SKIP_TICKS, "»")];
  const tools = [
    iconButton(t("moat.replay.graphs"), glyph("graphs"), { onclick: () => attempt(() => openGraphs(game, seeker)) }),
    iconButton(t("moat.replay.link"), icon("link"), { onclick: () => shareMoment(game, seeker.tick) }),
    iconButton(t("moat.replay.download"), icon("download"), {
      onclick: () => location.assign(`/api/replays/${link.target.id}/file`),
    }),
    h("button", { class: "primary", onclick: () => openTakeover(game, seeker.tick) }, t("moat.takeover")),
  ];

  return () =>
    h(
      "section",
      { class: "replay-bar panel", "aria-label": t("moat.replay.title"), "aria-busy": seeker.pending },
      h("input", {
        type: "range",
        min: 0,
        max: seeker.length,
        value: seeker.tick,
        "aria-label": t("moat.replay.position"),
        "aria-valuetext": formatTicks(seeker.tick),
        oninput: (event) => seeker.seek(event.currentTarget.valueAsNumber),
        onpointerdown,
      }),
      paceControls(game),
      skips,
      h("b", { class: "clock" }, `${formatTicks(seeker.tick)} / ${formatTicks(seeker.length)}`),
      tools,
    );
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
  const report = await fetchReport(game.link.target.id);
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
  const sides = world.standings.filter(({ out }) => !out).map(({ side }): Choice => [side, game.sideName(side)]);
  const bots = ["easy", "normal", "hard"].map((bot): Choice => [bot, t(`bot.${bot}`)]);
  const fields = [
    h("p", null, t("moat.takeover.intro", { time: formatTicks(tick) })),
    field(t("moat.takeover.side"), dropdown({ name: "side" }, sides, game.focusSide)),
    field(t("moat.takeover.bot"), dropdown({ name: "bot" }, bots, "normal")),
  ];
  openForm(t("moat.takeover"), fields, h("button", { class: "primary" }, t("moat.takeover.start")), async (data) => {
    const body = { tick, side: Number(data.get("side")), bot: textOf(data, "bot") };
    const { id } = await api("POST /api/replays/{id}/takeover", { id: link.target.id, body });
    goTo(`/matches/${id}?x=${game.camera.x.toFixed(0)}&y=${game.camera.y.toFixed(0)}`);
  });
}
