import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { GROUPS, legendOf } from "../controls/keymap.ts";
import { army, idleWorkers, recall, selectArmy, selectIdleWorker, selectTownHall } from "../controls/shortcuts.ts";
import { pingTool } from "../controls/tool.ts";
import type { Game } from "../game.ts";
import { pictureOf } from "./facts.ts";
import { glyph } from "./glyphs.ts";
import { iconButton } from "./tooltip.ts";

/** The buttons beside the minimap. */
export function quickBar(game: Game): Markup {
  const idlers = idleWorkers(game).length;
  const [idleCount, armyCount] = [idlers, army(game).length].map((count) =>
    h("b", { class: "count" }, count > 0 && count),
  );
  const idle = iconButton(t("moat.action.idleWorker"), [glyph("idle"), idleCount], {
    class: idlers > 0 ? "tile active" : "tile",
    action: "idleWorker",
    help: t("moat.help.idleWorker"),
    onclick: (event) => selectIdleWorker(game, event.shiftKey),
  });
  return h(
    "div",
    { class: "quick-bar", hidden: !game.playing },
    idle,
    iconButton(t("moat.action.army"), [glyph("army"), armyCount], { action: "army", onclick: () => selectArmy(game) }),
    iconButton(t("moat.action.townHall"), glyph("home"), { action: "townHall", onclick: () => selectTownHall(game) }),
    iconButton(t("moat.action.ping"), glyph("ping"), {
      action: "ping",
      help: t("moat.help.ping"),
      onclick: () => game.use(pingTool(game)),
    }),
  );
}

/** A tab for each control group that has members. */
export function groupBar(game: Game): Markup {
  const { selection, world } = game;
  const tab = (number: (typeof GROUPS)[number]) => {
    const members = selection.group(number);
    const [first] = members;
    if (!first) return null;
    const active = members.length === selection.handles.size && members.every(({ id }) => selection.handles.has(id));
    const face = [
      pictureOf(world, first.kind, first.side),
      h("kbd", null, legendOf(`group${number}`)),
      h("b", { class: "count" }, members.length),
    ];
    return iconButton(t("moat.action.group", { number }), face, {
      class: active ? "tile active" : "tile",
      action: `group${number}`,
      help: t("moat.help.group"),
      onclick: () => recall(game, selection.group(number)),
    });
  };
  return h("div", { class: "groups" }, GROUPS.map(tab));
}
