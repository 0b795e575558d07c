import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName, productionShare } from "../catalogue.ts";
import { recall } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Kind } from "../view.ts";
import { pictureOf } from "./facts.ts";
import { meter } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

interface Work {
  count: number;
  /** Of the one that is nearest to done, and its building. */
  share: number;
  at: Piece;
}

/** All that a side is building, training and researching, at a glance. */
export function productionStrip(game: Game): Markup {
  const tiles = [...worksOf(game)].map(([kind, { count, share, at }]) =>
    iconButton(
      t("moat.underway", { item: kindName(kind) }),
      [
        pictureOf(game.world, kind, game.focusSide),
        count > 1 && h("b", { class: "count" }, count),
        meter("progress", share),
      ],
      { key: kind, "data-underway": kind, onclick: () => recall(game, [at]) },
    ),
  );
  return h("section", { class: "production", "aria-label": t("moat.production") }, tiles);
}

function worksOf({ world, focusSide }: Game): Map<Kind, Work> {
  const works = new Map<Kind, Work>();
  const note = (kind: Kind, share: number, at: Piece) => {
    const work = works.get(kind);
    works.set(kind, { ...(work && work.share >= share ? work : { share, at }), count: (work?.count ?? 0) + 1 });
  };
  for (const piece of world.pieces.values()) {
    if (piece.isUnit || piece.side !== focusSide) continue;
    const { site, progress = 0, queue = [], ready_at: readyAt = 0 } = piece.state;
    if (site) note(piece.kind, progress / 100, piece);
    for (const [place, kind] of queue.entries())
      note(kind, place === 0 ? productionShare(world, kind, readyAt) : 0, piece);
  }
  return works;
}
