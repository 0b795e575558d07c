import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName, productionShare } from "../catalogue.ts";
import { recall } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Kind } from "../view.ts";
import { pictureOf } from "./facts.ts";
import { meter, rebuild, setMeter } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

interface Work {
  count: number;
  /** Of the one that is nearest to done, and its building. */
  share: number;
  at: Piece;
}

/** All that a side is building, training and researching, at a glance. */
export function productionStrip(game: Game): HTMLElement {
  const strip = h("section", { class: "production", "aria-label": t("moat.production") });
  const meters = new Map<Kind, HTMLElement>();
  let works = new Map<Kind, Work>();

  const tile = ([kind, { count }]: [Kind, Work]) => {
    const progress = meter("progress");
    meters.set(kind, progress);
    const face = [
      pictureOf(game.world, kind, game.focusSide),
      count > 1 && h("b", { class: "count" }, count),
      progress,
    ];
    return iconButton(t("moat.underway", { item: kindName(kind) }), face, {
      "data-underway": kind,
      onclick() {
        const work = works.get(kind);
        if (work) recall(game, [work.at]);
      },
    });
  };

  game.on("refresh", () => {
    works = worksOf(game);
    rebuild(strip, [game.focusSide, [...works].map(([kind, { count }]) => [kind, count])], () => [...works].map(tile));
    for (const [kind, progress] of meters) setMeter(progress, works.get(kind)?.share ?? 0);
  });
  return strip;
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
