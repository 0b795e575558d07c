import { type Watching, watchings } from "../../match/protocol.ts";
import { h, type Markup } from "../../ui/dom.ts";
import { confirmDialog, copyText, openDialog, renderDialog } from "../../ui/feedback.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import type { Link } from "../link.ts";
import { openControls } from "./controls_dialog.ts";
import { linkButton } from "./parts.ts";
import { openSettings } from "./settings_dialog.ts";

export function openMenu(game: Game): void {
  const { link } = game;
  const people = link.table?.seats.filter((seat) => !seat.bot).length ?? 0;
  const alone = link.role === "player" && people === 1;
  let pausing = game.playing && alone && link.canPause && !link.paused;
  const resume = () => {
    if (pausing) link.connection.request({ type: "resume" });
    pausing = false;
  };
  const item = (key: string, onclick: () => unknown, kind?: string) =>
    h("button", { type: "button", class: kind, onclick }, t(key));
  const resign = async () => {
    if (!(await confirmDialog(t(alone ? "moat.resign.alone" : "moat.resign.together"), t("moat.resign")))) return;
    resume();
    dialog.close();
    link.request({ type: "resign" });
  };
  const { exclusive } = link.connection.observers;
  const hasSay = !exclusive && people > 1 && link.seat?.presence === "present" && link.table?.status !== "over";
  const watchable = hasSay || (!exclusive && link.table?.watching !== "closed");
  const content = () =>
    h(
      "form",
      { method: "dialog", class: "menu" },
      h("button", { class: "primary" }, t("moat.menu.back")),
      item("moat.settings", openSettings),
      item("moat.controls", () => openControls(game)),
      document.fullscreenEnabled && h("button", { onclick: toggleFullScreen }, t("moat.menu.fullScreen")),
      link.role !== "replay" &&
        watchable &&
        h("button", { onclick: () => setTimeout(copyText, 0, location.href) }, t("moat.menu.invite")),
      game.playing && item("moat.resign", resign, "danger"),
      linkButton("/", t(game.playing && alone ? "moat.menu.saveAndLeave" : "moat.menu.leave")),
      game.playing && !alone && h("small", { class: "muted" }, t("moat.menu.leaveWarning")),
      hasSay && consentField(link),
    );
  const dialog: HTMLDialogElement = openDialog(t("moat.action.menu"), content());
  const draw = () => renderDialog(dialog, content());
  const stops = [link.on("table", draw), link.on("refused", draw)];
  dialog.classList.add("slim");
  dialog.addEventListener("close", () => {
    for (const stop of stops) stop();
    resume();
  });
  if (pausing) link.request({ type: "pause" });
}

/** The player's say on spectators, and what everyone's comes to. */
function consentField(link: Link): Markup {
  const choice = dropdown(
    {},
    watchings.map((watching): Choice<Watching> => [watching, t(`watching.choice.${watching}`)]),
    link.seat?.watching,
    (watching) => link.request({ type: "consent", watching }),
  );
  const outcome = h("small", { class: "muted", role: "status" }, t(`watching.now.${link.table?.watching ?? "closed"}`));
  return h("div", { class: "watching" }, h("label", { class: "watching" }, t("watching.label"), choice), outcome);
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
