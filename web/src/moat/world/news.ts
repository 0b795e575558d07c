import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import type { MatchResult } from "../honours/model.ts";

/** What a finished match did to the tile that it was fought for, if any. */
export function tileNews({ labels, battle }: MatchResult): Markup | null {
  if (!labels?.tile) return null;
  const tile = t(`tile.${labels.tile}`);
  const changes = [
    battle?.conquest && t(`world.taken.${battle.race}`, { tile }),
    battle?.monument && t("world.monumentStays"),
  ].filter(Boolean);
  const text = changes.join(" ") || t(battle ? "world.unchanged" : "world.notCounted", { tile });
  return h(
    "p",
    { class: changes.length > 0 ? "notice accent spread" : "notice spread" },
    h("span", null, text),
    h("a", { href: `/world/${labels.tile}` }, t("world.see")),
  );
}
