import { h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { ordinal } from "../season/format.ts";
import { terrainName } from "../shared/art.ts";
import { money } from "../shared/format.ts";
import type { Desk } from "./model.ts";

/** What the sponsor asks of this season, and how far the team has got. */
export function goals({ office, next }: Desk): Markup {
  const items = office.goals.map(({ kind, terrain, target, reached, met, bonus }) => {
    const isMet = met && next > 0;
    const progress = kind === "rank" ? (next > 0 ? ordinal(reached) : "–") : `${reached}/${target}`;
    return h(
      "li",
      null,
      h(
        "p",
        { class: "grow" },
        t(`office.goal.${kind}`, { count: target, terrain: terrain ? terrainName(terrain) : "" }),
        bonus > 0 &&
          h("small", null, t(kind === "rank" ? "office.goal.stake" : "office.goal.bonus", { amount: money(bonus) })),
      ),
      h("b", { class: isMet && "good" }, isMet && [icon("check"), " "], progress),
    );
  });
  return h("ul", { class: "list" }, items);
}
