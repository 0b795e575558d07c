import { api, me } from "../../api/client.ts";
import { boot, find, h, icon, type Markup } from "../../ui/dom.ts";
import { openForm, textOf, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import { describeEnding } from "../ending.ts";
import { graphs } from "../hud/graphs.ts";
import { formatTicks } from "../hud/parts.ts";
import { playerName } from "../player.ts";
import { tileNews } from "../world/news.ts";
import type { MatchResult, SeatResult } from "./model.ts";
import { modeName } from "./parts.ts";
import { playerCard } from "./player_card.ts";
import { type SideStatistics, statistics } from "./statistics.ts";

const { result, report, praises } = boot<{
  result: MatchResult;
  report: { ticks: number; sides: SideStatistics[] } | null;
  praises: string[];
}>();
const own = result.players.find(({ account }) => account && account === me()?.id);

function sideName(side: number): string {
  const names = result.players.filter((player) => player.side === side).map(playerName);
  return names.join(", ") || t(`race.${report?.sides[side]?.race ?? "random"}`);
}

function showHeading({ outcome, labels, players }: MatchResult): void {
  if (own) render(find("#verdict"), t(`moat.end.${own.verdict}`)).classList.add("verdict", own.verdict);

  const time = formatTicks(outcome.tick);
  render(find("#ending"), describeEnding(outcome, players, sideName));
  const setting = [modeName(labels?.mode, labels?.rated), labels?.size && `${labels.size}×${labels.size}`, time];
  render(
    find("#setting"),
    setting.map((part) => part && `${part} · `),
  );
}

/** Winners come first, and allies stay together. */
function showPlayers({ players, practice, mayPraise }: MatchResult): void {
  const won = (team: number) => Number(players.some((player) => player.team === team && player.verdict === "victory"));
  const teams = [...new Set(players.map(({ team }) => team))].sort((a, b) => won(b) - won(a) || a - b);
  const card = (player: SeatResult) =>
    playerCard(
      player,
      practice,
      mayPraise && player.account && player.account !== own?.account && praiseButton(player),
    );
  const column = (team: number) =>
    h(
      "div",
      { class: "stack" },
      teams.length < players.length && h("p", { class: "team-name" }, t("result.team", { number: team + 1 })),
      players.filter((player) => player.team === team).map(card),
    );
  render(find("#players"), teams.map(column));
}

function praiseButton(player: SeatResult): Markup {
  const title = t("result.praiseName", { name: playerName(player) });
  const unfitting = player.team === own?.team ? "worthyOpponent" : "goodTeammate";
  const choose = () => {
    const choices = praises
      .filter((name) => name !== unfitting)
      .map((name) => h("button", { name: "praise", value: name }, t(`praise.${name}`)));
    const fields = [h("p", { class: "muted" }, t("result.praiseOnce")), h("div", { class: "row" }, choices)];
    openForm(title, fields, null, async (data) => {
      const body = { to: player.account ?? "", name: textOf(data, "praise") };
      showPlayers(await api("POST /api/matches/{id}/praise", { id: result.id, body }));
      toast(t("result.praised"), "good");
    });
  };
  return h("button", { class: "small", "aria-label": title, onclick: choose }, icon("heart"), t("result.praise"));
}

showHeading(result);
showPlayers(result);
if (result.labels?.tile) render(find("#tile-news"), tileNews(result));
if (report) {
  const openReplay = (tick: number) => goTo(`/matches/${result.id}/replay?t=${Math.round(tick)}`);
  render(find("#graphs"), graphs({ sideName }, report, openReplay));
  render(find("#statistics"), statistics(report.sides, sideName));
}
