import { find, h } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { render } from "../../ui/render.ts";
import { money } from "../shared/format.ts";
import { ordinal } from "./format.ts";
import type { Overview } from "./model.ts";

/** Draws the head of the page: the team's figures, and one tick a race. */
export function drawStanding(season: Overview): void {
  const team = season.teams[season.team];
  render(
    find("#standing"),
    stat(team?.points ? ordinal(team.rank) : "–", t("season.column.rank")),
    stat(formatNumber(team?.points ?? 0), t("season.column.points")),
    stat(formatNumber(team?.wins ?? 0), t("season.column.wins")),
    stat(money(season.ledger.balance), t("season.account.balance")),
  );
  const ticks = season.races.map(({ own }, index) => {
    const kind = own ? (own.place === 1 ? "won" : "ridden") : index < season.next ? "run" : "";
    return h("i", { class: index === season.next ? "next" : kind });
  });
  const progress = t("season.progress", { run: season.next, total: season.races.length });
  render(find("#progress"), ticks).ariaLabel = progress;
  render(find("#races-run"), progress);
}
