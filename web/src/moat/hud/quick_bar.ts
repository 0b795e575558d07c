import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { GROUPS, legendOf } from "../controls/keymap.ts";
import { army, idleWorkers, recall, selectArmy, selectIdleWorker, selectTownHall } from "../controls/shortcuts.ts";
import { pingTool } from "../controls/tool.ts";
import type { Game } from "../game.ts";
import { pictureOf } from "./facts.ts";
import { glyph } from "./glyphs.ts";
import { rebuild, setText } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

/** The buttons beside the minimap. */
export function quickBar(game: Game): HTMLElement {
  const [idleCount, armyCount] = [h("b", { class: "count" }), h("b", { class: "count" })];
  const idle = iconButton(t("moat.action.idleWorker"), [glyph("idle"), idleCount], {
    action: "idleWorker",
    help: t("moat.help.idleWorker"),
    onclick: (event) => selectIdleWorker(game, event.shiftKey),
  });
  const bar = h(
    "div",
    { class: "quick-bar" },
    idle,
    iconButton(t("moat.action.army"), [glyph("army"), armyCount], { action: "army", onclick: () => selectArmy(game) }),
    iconButton(t("moat.action.townHall"), glyph("home"), { action: "townHall", onclick: () => selectTownHall(game) }),
    iconButton(t("moat.action.ping"), glyph("ping"), {
      action: "ping",
      help: t("moat.help.ping"),
      onclick: () => game.use(pingTool(game)),
    }),
  );
  game.on("refresh", () => {
    bar.hidden = !game.playing;
    const idlers = idleWorkers(game).length;
    setText(idleCount, String(idlers || ""));
    setText(armyCount, String(army(game).length || ""));
    idle.classList.toggle("active", idlers > 0);
  });
  return bar;
}

/** A tab for each control group that has members. */
export function groupBar(game: Game): HTMLElement {
  const { selection, world } = game;
  const bar = h("div", { class: "groups" });
  game.on("refresh", () => {
    const groups = GROUPS.flatMap((number) => {
      const members = selection.group(number);
      const [first] = members;
      const active = members.length === selection.handles.size && members.every(({ id }) => selection.handles.has(id));
      const legend = legendOf(`group${number}`);
      return first ? [{ number, legend, kind: first.kind, side: first.side, size: members.length, active }] : [];
    });
    rebuild(bar, groups, () =>
      groups.map(({ number, legend, kind, side, size, active }) =>
        iconButton(
          t("moat.action.group", { number }),
          [pictureOf(world, kind, side), h("kbd", null, legend), h("b", { class: "count" }, size)],
          {
            class: active ? "tile active" : "tile",
            action: `group${number}`,
            help: t("moat.help.group"),
            onclick: () => recall(game, selection.group(number)),
          },
        ),
      ),
    );
  });
  return bar;
}
