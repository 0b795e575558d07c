import { api } from "../../api/client.ts";
import type { Outcome, Seat } from "../../match/protocol.ts";
import { endedBy } from "../../match/referee.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { attempt, dialogFoot, openDialog } from "../../ui/feedback.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { tableOf } from "../../ui/parts.ts";
import { create, render } from "../../ui/render.ts";
import { describeEnding } from "../ending.ts";
import type { Game } from "../game.ts";
import { startSolo } from "../solo.ts";
import { RESOURCES, type Report } from "../view.ts";
import { tileNews } from "../world/news.ts";
import { fetchReport, graphs } from "./graphs.ts";
import { linkButton, type Panel, swatch } from "./parts.ts";

/** The last blow is seen to land before the screen covers it. */
const LINGER_MS = 1500;

/** Shows how a live match ended, for the viewer and for all. The result is a button that shows it again. */
export function endScreen(game: Game): Panel {
  const { link } = game;
  let dialog: HTMLDialogElement | undefined;
  let reopen: (() => void) | undefined;
  const present = (show: () => HTMLDialogElement) => {
    reopen = () => {
      for (const other of document.querySelectorAll("dialog")) other.close();
      dialog = show();
    };
    reopen();
    game.emit("refresh");
  };

  link.on("end", (outcome) => {
    game.use(undefined);
    const verdict = verdictOf(game, outcome);
    const report = fetchReport(link.target.id).catch(() => undefined);
    setTimeout(() => {
      game.speaker.play(verdict === "defeat" ? "defeat" : "victory");
      present(() => showOutcome(game, outcome, verdict, report));
    }, LINGER_MS);
  });
  link.on("table", ({ status }) => {
    if (link.seat?.playing !== false || status === "over") return;
    // In a duel the end follows at once, and says more.
    setTimeout(
      () =>
        link.connection.state === "open" &&
        link.table?.status !== "over" &&
        !dialog &&
        present(() => showElimination(game)),
      LINGER_MS,
    );
  });
  return () => reopen && h("button", { class: "primary", onclick: reopen }, t("moat.end.show"));
}

/** A replay says how it ended in one line, which leaves the map in view. */
export function outcomeLine(game: Game): Child {
  const { outcome } = game.world;
  return outcome && h("p", { class: "outcome panel" }, describeOutcome(outcome, game));
}

function hasLeft({ presence }: Seat): boolean {
  return presence === "left" || presence === "removed";
}

function counts(reason: string): boolean {
  return reason !== "void" && reason !== "referee";
}

function describeOutcome(outcome: Outcome, game: Game): string {
  if (outcome.reason === "referee") return endedBy(game.link.table?.referee);
  const players = (game.link.table?.seats ?? []).map((seat) => ({ ...seat, left: hasLeft(seat) }));
  return describeEnding(outcome, players, (side) => game.sideName(side));
}

/** Agrees with the result page: whoever leaves loses, and a team wins as one. */
function verdictOf({ link: { seat, table } }: Game, { winners, reason }: Outcome): string {
  if (!seat || !counts(reason)) return "over";
  if (hasLeft(seat)) return "defeat";
  if (!winners?.length) return "draw";
  return table?.seats.some(({ team, side }) => team === seat.team && winners.includes(side)) ? "victory" : "defeat";
}

function onwards({ link }: Game): Child {
  const { lobby, tournament, again, mode = "" } = link.labels;
  const playAgain = () => startSolo(JSON.parse(again ?? "{}"));
  const primary = { class: "button primary" };
  if (tournament)
    return linkButton(`/tournaments/${encodeURIComponent(tournament)}`, t("moat.end.tournament"), primary);
  if (link.takesPart && lobby) return linkButton(`/lobbies/${encodeURIComponent(lobby)}`, t("moat.end.lobby"), primary);
  if (link.role === "player" && again)
    return h("button", { type: "button", class: "primary", onclick: () => attempt(playAgain) }, t("moat.end.again"));
  return link.role === "player" && /^(ranked|\dv\d)$/.test(mode) && linkButton("/ranked", t("moat.end.again"), primary);
}

function endDialog(verdict: string, explanation: string, ...children: Child[]): HTMLDialogElement {
  const dialog = openDialog(t(`moat.end.${verdict}`), h("p", { tabindex: -1, autofocus: true }, explanation), children);
  dialog.classList.add("end-screen", verdict);
  return dialog;
}

function showElimination(game: Game): HTMLDialogElement {
  const removed = game.link.seat?.presence === "removed";
  return endDialog(
    "out",
    t(removed ? "moat.end.removed" : "moat.end.goesOn"),
    dialogFoot(h("button", null, t("moat.end.watch")), linkButton("/", t("moat.end.home")), onwards(game)),
  );
}

function showOutcome(
  game: Game,
  outcome: Outcome,
  verdict: string,
  report: Promise<Report | undefined>,
): HTMLDialogElement {
  const { id } = game.link.target;
  const figures = create(h("div", { class: "stack" }));
  void report.then(
    (known) => known && render(figures, summary(game, known), known.sides[0]?.samples[2] && graphs(game, known)),
  );
  const news = create(h("div", { hidden: true }));
  const showNews = async () => {
    render(news, tileNews(await api("GET /api/matches/{id}/result", { id }))).hidden = false;
  };
  if (game.link.labels.tile && counts(outcome.reason)) void attempt(showNews);
  return endDialog(
    verdict,
    describeOutcome(outcome, game),
    news,
    figures,
    dialogFoot(
      h("button", { class: "quiet" }, t("moat.end.look")),
      linkButton("/", t("moat.end.home")),
      outcome.reason !== "void" && linkButton(`/matches/${id}/replay`, t("moat.end.replay")),
      counts(outcome.reason) && linkButton(`/matches/${id}/result`, t("moat.end.result")),
      onwards(game),
    ),
  );
}

function summary(game: Game, report: Report): Markup {
  // Some rules have no ramparts and no floods, so a column that nobody scored in is left out.
  const ground = (["raised", "drowned"] as const).filter((column) => report.sides.some((side) => side[column]));
  const columns = ["gathered", "kills", "razed", "dug", ...ground, "score"] as const;
  const row = (figures: Report["sides"][number], side: number) => {
    const values = { ...figures, gathered: RESOURCES.reduce((sum, resource) => sum + figures.gathered[resource], 0) };
    const cells = columns.map((column) => h("td", { class: "number" }, formatNumber(values[column] ?? 0)));
    return h("tr", null, h("th", { scope: "row" }, swatch(side), ` ${game.sideName(side)}`), cells);
  };
  const headings = columns.map((column) => h("th", { class: "number" }, t(`moat.end.${column}`)));
  return tableOf(null, [h("td"), headings], report.sides.map(row));
}
