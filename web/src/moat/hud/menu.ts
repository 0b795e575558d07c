import { h } from "../../ui/dom.ts";
import { confirmDialog, copyText, openDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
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
  const consent: HTMLInputElement = h("input", {
    type: "checkbox",
    checked: link.seat?.consents === true,
    onchange: () => link.request({ type: "consent", agree: consent.checked }),
  });
  const dialog = openDialog(
    t("moat.action.menu"),
    h(
      "form",
      { method: "dialog", class: "menu" },
      h("button", { class: "primary" }, t("moat.menu.back")),
      item("moat.settings", openSettings),
      item("moat.controls", () => openControls(game)),
      document.fullscreenEnabled && h("button", { onclick: toggleFullScreen }, t("moat.menu.fullScreen")),
      link.role !== "replay" &&
        h("button", { onclick: () => setTimeout(copyText, 0, location.href) }, t("moat.menu.invite")),
      game.playing && item("moat.resign", resign, "danger"),
      linkButton("/", t(game.playing && alone ? "moat.menu.saveAndLeave" : "moat.menu.leave")),
      game.playing &&
        !alone && [
          h("small", { class: "muted" }, t("moat.menu.leaveWarning")),
          h("label", null, consent, ` ${t("moat.menu.consent")}`),
        ],
    ),
  );
  dialog.classList.add("slim");
  dialog.addEventListener("close", resume);
  if (pausing) link.request({ type: "pause" });
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
