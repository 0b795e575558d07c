import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { swatch } from "../hud/parts.ts";
import { playerName } from "../player.ts";
import type { Honour, RatingChange, SeatResult, Style } from "./model.ts";
import { medal, praiseBadges, ratingChange, reason, styleBars } from "./parts.ts";

/** All that a match says of one player. */
export function playerCard(player: SeatResult, practice: boolean, action: Child): Markup {
  const name = h("bdi", null, playerName(player));
  const badges = praiseBadges(player.praise);
  return h(
    "article",
    { class: `card stack player-card side-${player.side}`, "aria-label": playerName(player) },
    h(
      "header",
      { class: "spread" },
      h(
        "div",
        { class: "grow" },
        h(
          "h3",
          null,
          swatch(player.side),
          " ",
          player.account ? h("a", { href: `/players/${player.account}` }, name) : name,
        ),
        h(
          "p",
          { class: "row marks" },
          h("span", { class: `race race-${player.race}` }, icon(player.race), " ", t(`race.${player.race}`)),
          h("span", { class: `badge verdict ${player.verdict}` }, t(`moat.end.${player.verdict}`)),
          player.left && h("span", { class: "badge" }, t("result.left")),
          player.botAccount && h("span", { class: "badge" }, t("mark.bot")),
        ),
      ),
      player.rating && points(player.rating),
    ),
    player.style ? style(player.style) : !practice && h("p", { class: "muted" }, t("result.noStyle")),
    player.awards.length > 0 && h("ul", { class: "awards" }, player.awards.map(award)),
    (badges.length > 0 || action) && h("footer", { class: "row" }, badges, action),
  );
}

function points(change: RatingChange): Markup {
  const league = change.league.toLowerCase();
  return h(
    "p",
    { class: "points" },
    ratingChange(change),
    h("span", null, h("span", { class: `league league-${league}` }, t(`league.${league}`)), ` ${change.after}`),
  );
}

function style(earned: Style): Markup {
  return h(
    "div",
    { class: "style-panel" },
    medal(earned.name),
    h("p", null, h("b", { class: "style" }, t(`honour.${earned.name}`)), h("span", null, reason(earned))),
    h(
      "details",
      null,
      h("summary", null, t("result.leanings")),
      h("p", { class: "muted" }, t("result.leaningsHelp")),
      styleBars(Object.entries(earned.leanings), 1),
    ),
  );
}

function award(earned: Honour): Markup {
  return h(
    "li",
    { title: t(`honour.${earned.name}.rule`) },
    medal(earned.name),
    h("p", null, h("b", null, t(`honour.${earned.name}`)), h("span", null, reason(earned))),
  );
}
