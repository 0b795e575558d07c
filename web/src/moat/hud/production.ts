import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName } from "../catalogue.ts";
import { recall } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Kind } from "../view.ts";
import { type Work, worksOf } from "../watch/figures.ts";
import { pictureOf } from "./facts.ts";
import { meter } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

/** All that a side is building, training and researching, at a glance. */
export function productionStrip(game: Game): Markup {
  const tiles = workTiles(game, game.focusSide, worksOf(game.world, game.focusSide));
  return h("section", { class: "production", "aria-label": t("moat.production") }, tiles);
}

export function workTiles(game: Game, side: number, underway: Map<Kind, Work>): Markup[] {
  return [...underway].map(([kind, { count, share, at }]) =>
    iconButton(
      t("moat.underway", { item: kindName(kind) }),
      [pictureOf(game.world, kind, side), count > 1 && h("b", { class: "count" }, count), meter("progress", share)],
      { key: kind, "data-underway": kind, onclick: () => recall(game, [at]) },
    ),
  );
}
