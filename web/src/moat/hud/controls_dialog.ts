import { type Child, h } from "../../ui/dom.ts";
import { dialogActions, openDialog, renderDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { type CommandId, commandName, isInRules, SLOTS } from "../controls/commands.ts";
import {
  type Action,
  CARD_SLOTS,
  canBind,
  GENERAL_KEYS,
  GROUPS,
  learnLegend,
  legendOf,
  rebind,
} from "../controls/keymap.ts";
import { QUEUE_KEY } from "../controls/right_click.ts";
import type { Game } from "../game.ts";
import { changeSettings } from "../settings.ts";

const GESTURES = ["select", "alike", "extend", "order", "queue", "pan", "zoom", "group", "escape"];

/** Explains the mouse, and lists the keys. A click on one waits for its new key. */
export function openControls(game: Game): void {
  let waiting: Action | undefined;
  const wait = (action: Action | undefined) => {
    waiting = action;
    renderDialog(dialog, content());
  };
  const binding = (action: Action, label: string) => {
    const key = h("kbd", null, action === waiting ? t("moat.controls.press") : legendOf(action));
    return h("button", { "data-action": action, onclick: () => wait(action) }, key, h("span", null, label));
  };
  const slot = (number: number) => {
    const commands = (Object.keys(SLOTS) as CommandId[]).filter(
      (id) => SLOTS[id] === number && isInRules(game.world, id),
    );
    return binding(`slot${number}`, commands.map((id) => commandName(id, game)).join(" · "));
  };
  const reset = () => {
    changeSettings({ keys: {} });
    wait(undefined);
  };

  const content = (): Child => [
    h("p", { class: "muted", tabindex: -1, autofocus: true }, t("moat.controls.intro")),
    h(
      "dl",
      { class: "gestures" },
      GESTURES.map((name) =>
        h(
          "div",
          null,
          h("dt", null, t(`moat.gesture.${name}`, { key: QUEUE_KEY })),
          h("dd", null, t(`moat.gesture.${name}.does`)),
        ),
      ),
    ),
    h("h3", null, t("moat.commands")),
    h(
      "div",
      { class: "bindings" },
      Array.from({ length: CARD_SLOTS }, (_, number) => slot(number)),
    ),
    h("h3", null, t("moat.controls.general")),
    h(
      "div",
      { class: "bindings" },
      (Object.keys(GENERAL_KEYS) as Action[]).map((action) => binding(action, t(`moat.action.${action}`))),
      GROUPS.map((number) => binding(`group${number}`, t("moat.action.group", { number }))),
    ),
    dialogActions(h("button", { type: "button", onclick: reset }, t("moat.controls.reset"))),
  ];
  const dialog = openDialog(t("moat.controls"), content());
  dialog.classList.add("wide");
  dialog.addEventListener("keydown", (event) => {
    if (!waiting || (event.code !== "Escape" && !canBind(event.code))) return;
    event.preventDefault();
    if (canBind(event.code)) {
      learnLegend(event.code, event.key);
      rebind(waiting, event.code);
    }
    wait(undefined);
  });
}
