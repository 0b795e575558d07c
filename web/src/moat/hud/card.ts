import { h, icon } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName } from "../catalogue.ts";
import { type Command, type CommandId, commandName, commandsOf, researchState, SLOTS } from "../controls/commands.ts";
import { CARD_SLOTS, legendOf } from "../controls/keymap.ts";
import type { Branch } from "../controls/selection.ts";
import type { Game } from "../game.ts";
import { raceOf } from "../render/placement.ts";
import { helpNumbers, pictureOf, priceTag, statistics } from "./facts.ts";
import { type GlyphName, glyph } from "./glyphs.ts";
import { rebuild } from "./parts.ts";
import { iconButton, tooltipTitle, withTooltip } from "./tooltip.ts";

/** The grid of what the selection can do, laid out like the keys that do it. */
export function commandCard(game: Game): HTMLElement {
  const card = h("section", { class: "command-card panel", "aria-label": t("moat.commands") });
  let commands: Command[] = [];
  const current = (id: CommandId) => commands.find((command) => command.id === id);

  const button = ({ id, kind }: Command) => {
    const face = kind ? pictureOf(game.world, kind, game.focusSide) : glyph(id as GlyphName);
    const element = h(
      "button",
      {
        class: "tile",
        "data-command": id,
        "aria-label": commandName(id, game),
        onclick: (event) => current(id)?.run(event.shiftKey),
      },
      face,
      h("kbd", { "aria-hidden": true }, legendOf(`slot${SLOTS[id]}`)),
      kind && researchState(game, kind) === "done" && icon("check"),
    );
    return withTooltip(element, () => explain(game, id, current(id)));
  };

  game.on("refresh", () => {
    commands = commandsOf(game);
    card.hidden = commands.length === 0;
    const signature = commands.map(({ id, kind }) => [
      id,
      legendOf(`slot${SLOTS[id]}`),
      kind && researchState(game, kind),
    ]);
    rebuild(card, [signature, game.focusSide], () =>
      Array.from({ length: CARD_SLOTS }, (_, slot) => {
        const command = commands.find(({ id }) => SLOTS[id] === slot);
        return command ? button(command) : h("span", { class: "vacant" });
      }),
    );
    for (const { id, obstacle } of commands) {
      card.children[SLOTS[id]]?.classList.toggle("blocked", obstacle !== undefined);
      card.children[SLOTS[id]]?.classList.toggle("active", game.tool?.id === id);
    }
  });
  game.on("ordered", (order) => {
    const pressed = card.querySelector(`[data-command="${order.kind ?? order.do}"]`);
    pressed?.animate({ filter: ["brightness(2)", "none"] }, 200);
  });
  return card;
}

/** Above the card, when the selection has several: a tab for each. */
export function branchTabs(game: Game): HTMLElement {
  const { selection, world } = game;
  const bar = h("div", { class: "groups" });
  const tab = ({ name, pieces }: Branch, active: boolean) => {
    const [{ kind, side }] = pieces;
    const label = name === "units" ? t("moat.units") : kindName(kind, raceOf(world, side));
    const face = [pictureOf(world, kind, side), h("b", { class: "count" }, pieces.length)];
    return iconButton(t("moat.commandKind", { kind: label }), face, {
      "aria-pressed": active,
      action: "nextKind",
      onclick: () => selection.chooseBranch(name),
    });
  };
  game.on("refresh", () => {
    const { branches, branch } = selection;
    const shown = branches.length > 1 ? branches : [];
    const signature = shown.map(({ name, pieces }) => [name, pieces.length, pieces[0].id, name === branch?.name]);
    rebuild(bar, signature, () => shown.map((each) => tab(each, each.name === branch?.name)));
  });
  return bar;
}

function explain(game: Game, id: CommandId, command: Command | undefined) {
  const { world } = game;
  const instant = id === "monument" && world.value("monument.hold_time") === 0;
  return [
    tooltipTitle(commandName(id, game), `slot${SLOTS[id]}`),
    command?.kind && priceTag(game, command.kind),
    h("p", null, t(`moat.help.${instant ? "instantMonument" : id}`, helpNumbers(world, id))),
    command?.kind && statistics(world, command.kind),
    command?.obstacle && h("p", { class: "lacking" }, command.obstacle),
  ];
}
