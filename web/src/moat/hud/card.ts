import { h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName } from "../catalogue.ts";
import { type Command, commandName, commandsOf, researchState, SLOTS } from "../controls/commands.ts";
import { CARD_SLOTS, legendOf } from "../controls/keymap.ts";
import type { Subgroup } from "../controls/selection.ts";
import type { Game } from "../game.ts";
import { raceOf } from "../render/placement.ts";
import { counters, helpText, pictureOf, priceTag, statistics } from "./facts.ts";
import { type GlyphName, glyph } from "./glyphs.ts";
import { iconButton, tooltipTitle, withTooltip } from "./tooltip.ts";

/** The grid of what the selection can do, laid out like the keys that do it. */
export function commandCard(game: Game): Markup {
  const commands = commandsOf(game);
  const slots = Array.from({ length: CARD_SLOTS }, (_, slot) => {
    const command = commands.find(({ id }) => SLOTS[id] === slot);
    return command ? commandButton(game, command) : h("span", { class: "vacant" });
  });
  return h(
    "section",
    { class: "command-card panel", "aria-label": t("moat.commands"), hidden: commands.length === 0 },
    slots,
  );
}

function commandButton(game: Game, command: Command): Markup {
  const { id, kind, obstacle } = command;
  const states = [
    obstacle !== undefined && "blocked",
    game.tool?.id === id && "active",
    game.marks.guideCommand === id && "coached",
  ];
  return h(
    "button",
    {
      key: id,
      class: ["tile", ...states.filter(Boolean)].join(" "),
      "data-command": id,
      "aria-label": commandName(id, game),
      onclick: (event) => command.run(event.shiftKey),
      ...withTooltip(() => explain(game, command)),
    },
    kind ? pictureOf(game.world, kind, game.focusSide) : glyph(id as GlyphName),
    h("kbd", { "aria-hidden": true }, legendOf(`slot${SLOTS[id]}`)),
    kind && researchState(game, kind) === "done" && icon("check"),
  );
}

export function flashCommand(id: string): void {
  document.querySelector(`[data-command="${id}"]`)?.animate({ filter: ["brightness(2)", "none"] }, 200);
}

/** Above the card, when the selection has several: a tab for each. */
export function subgroupTabs(game: Game): Markup {
  const { selection, world } = game;
  const { subgroups, subgroup } = selection;
  const tab = ({ name, pieces }: Subgroup) => {
    const [{ kind, side }] = pieces;
    const label = name === "units" ? t("moat.units") : kindName(kind, raceOf(world, side));
    const face = [pictureOf(world, kind, side), h("b", { class: "count" }, pieces.length)];
    return iconButton(t("moat.commandKind", { kind: label }), face, {
      key: name,
      "aria-pressed": name === subgroup?.name,
      action: "nextKind",
      onclick: () => selection.chooseSubgroup(name),
    });
  };
  return h("div", { class: "groups" }, subgroups.length > 1 && subgroups.map(tab));
}

function explain(game: Game, { id, kind, obstacle }: Command) {
  const { world } = game;
  return [
    tooltipTitle(commandName(id, game), `slot${SLOTS[id]}`),
    kind && priceTag(game, kind),
    h("p", null, helpText(world, id)),
    kind && counters(world, kind),
    kind && statistics(world, kind),
    obstacle && h("p", { class: "lacking" }, obstacle),
  ];
}
