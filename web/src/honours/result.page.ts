import { graphs } from "../moat/hud/graphs.ts";
import { formatTicks } from "../moat/hud/parts.ts";
import { playerName } from "../moat/player.ts";
import { api, me } from "../ui/api.ts";
import { boot, fill, find, h, icon } from "../ui/dom.ts";
import { onSubmit, openDialog, toast } from "../ui/feedback.ts";
import { has, t } from "../ui/i18n.ts";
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

function showHeading({ outcome, labels }: MatchResult): void {
  if (own) fill(find("#verdict"), t(`moat.end.${own.verdict}`)).classList.add("verdict", own.verdict);
  const names = (outcome.winners ?? []).map(sideName).join(", ");
  const ending = `moat.end.${names ? "won" : "drawn"}.${outcome.reason}`;
  const time = formatTicks(outcome.tick);
  fill(find("#ending"), has(ending) ? t(ending, { names, time }) : names);
  const setting = [modeName(labels?.mode, labels?.rated), labels?.size && `${labels.size}×${labels.size}`, time];
  fill(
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
  fill(find("#players"), teams.map(column));
}

function praiseButton(player: SeatResult): HTMLElement {
  const title = t("result.praiseName", { name: playerName(player) });
  const unfitting = player.team === own?.team ? "worthyOpponent" : "goodTeammate";
  const choose = () => {
    const choices = praises
      .filter((name) => name !== unfitting)
      .map((name) => h("button", { name: "praise", value: name }, t(`praise.${name}`)));
    const cancel = h("button", { type: "button", class: "quiet", onclick: () => dialog.close() }, t("common.cancel"));
    const form = h(
      "form",
      { class: "stack" },
      h("div", { class: "row" }, choices),
      h("div", { class: "actions" }, cancel),
    );
    const dialog = openDialog(title, h("p", { class: "muted" }, t("result.praiseOnce")), form);
    onSubmit(form, async (data) => {
      const praise = { to: player.account, name: data.get("praise") };
      showPlayers(await api<MatchResult>("POST", `/api/matches/${result.id}/praise`, praise));
      dialog.close();
      toast(t("result.praised"), "good");
    });
  };
  return h("button", { class: "small", "aria-label": title, onclick: choose }, icon("heart"), t("result.praise"));
}

showHeading(result);
showPlayers(result);
if (report) {
  const openReplay = (tick: number) => location.assign(`/matches/${result.id}/replay?t=${Math.round(tick)}`);
  fill(find("#graphs"), graphs({ sideName }, report, openReplay));
  fill(find("#statistics"), statistics(report.sides, sideName));
}
