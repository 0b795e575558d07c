/** Pairings: a knockout's bracket, or one round of another format. */
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller } from "../../ui/parts.ts";
import { clock, iconButton } from "../parts.ts";
import { isReady, liveGame, NOBODY, nameOf, type Pairing, roundName, type Tournament } from "./model.ts";
import { openPairingTools, roundTools } from "./organiser.ts";
import { entrantName } from "./standings.ts";
import { fetchAgain, roundOnShow, showRound } from "./store.ts";

const WINS = ["first", "second"];
/** A bracket of more rounds than this is too tall to read, so it starts from the round that the reader chooses. */
const BRACKET_ROUNDS = 4;

let bracketFrom: number | undefined;

function winnerOf(pairing: Pairing | undefined): number {
  return pairing?.entrants[WINS.indexOf(pairing.result ?? "")] ?? NOBODY;
}

/** Gives the matches won, or the points where something other than play decided. */
function scoreOf({ result, reason, score }: Pairing, side: number): string {
  if (reason === "bye" || (!result && !score.some(Boolean))) return "";
  if (!result || reason === "played" || reason === "seed") return formatNumber(score[side]);
  return formatNumber(result === "draw" ? 0.5 : Number(result === WINS[side]));
}

function sideLine({ entrants, format, you }: Tournament, number: number, style: string, mark: Child): Markup {
  if (number === NOBODY) return h("div", { class: "pairing-side muted" }, h("span", { class: "grow" }, "—"));
  return h(
    "div",
    { class: `pairing-side ${style} ${number === you.entrant ? "yours" : ""}` },
    format === "knockout" && h("small", { class: "seed", title: t("tournament.seed") }, number + 1),
    h("span", { class: "grow clipped" }, entrantName(entrants[number])),
    h("b", { class: "number" }, mark),
  );
}

function progress({ you }: Tournament, pairing: Pairing): Child {
  const live = liveGame(pairing);
  if (pairing.readyBy) return h("span", null, icon("clock"), " ", clock(pairing.readyBy, "down"));
  if (!live) return pairing.reason !== "played" && h("span", null, t(`tournament.reason.${pairing.reason}`));
  return [
    h("span", { class: live.paused ? "accent" : "good" }, t(live.paused ? "tournament.paused" : "tournament.live")),
    you.observes && h("a", { href: `/matches/${live.match}` }, icon("eye"), " ", t("tournament.observe")),
  ];
}

function replays({ games }: Pairing): Child {
  const kept = games.filter(({ replay }) => replay);
  return kept.map(({ match, result }, index) => {
    const counts = result !== "neither";
    const label = t(counts ? "tournament.replayOf" : "tournament.replayOfVoid", { number: index + 1 });
    return h(
      "a",
      {
        key: match,
        class: !counts && "uncounted",
        href: `/matches/${match}/replay`,
        "aria-label": label,
        title: label,
      },
      icon("replay"),
      " ",
      kept.length > 1 ? index + 1 : t("tournament.replay"),
    );
  });
}

function pairingCard(tournament: Tournament, pairing: Pairing): Markup {
  const { entrants, you } = tournament;
  const sides = pairing.entrants.map((number, side) => {
    const style = pairing.result === WINS[side] ? "won" : pairing.result && pairing.result !== "draw" ? "lost" : "";
    const ready =
      pairing.readyBy &&
      isReady(entrants[number]) &&
      h("span", { class: "good", role: "img", "aria-label": t("tournament.isReady") }, icon("check"), " ");
    return sideLine(tournament, number, style, [ready, scoreOf(pairing, side)]);
  });
  const tools = () => {
    const [first, second] = pairing.entrants.map((number) => nameOf(entrants[number]));
    const label = t("tournament.referee", { first, second });
    return iconButton("tools", "sliders", label, () => openPairingTools(tournament, pairing));
  };
  return h(
    "div",
    { class: "pairing" },
    sides,
    h(
      "div",
      { class: "pairing-foot" },
      progress(tournament, pairing),
      replays(pairing),
      you.organises && !pairing.entrants.includes(NOBODY) && tools(),
    ),
  );
}

function roundChoices(tournament: Tournament, last: number): Choice<number>[] {
  return Array.from({ length: last }, (_, index) => [index + 1, roundName(tournament, index + 1)]);
}

/** On a narrow screen, the bracket opens at the present round. */
function bringIntoView(column: HTMLElement): void {
  requestAnimationFrame(() => column.parentElement?.scrollTo({ left: column.offsetLeft }));
}

export function bracket(tournament: Tournament): Markup {
  const { pairings, rounds } = tournament;
  const byPlace = new Map(pairings.map((one) => [`${one.round}/${one.slot}`, one]));
  const cell = (round: number, slot: number) => {
    const pairing = byPlace.get(`${round}/${slot}`);
    if (pairing) return pairingCard(tournament, pairing);
    const through = [0, 1].map((side) => winnerOf(byPlace.get(`${round - 1}/${2 * slot + side}`)));
    return h(
      "div",
      { class: "pairing coming" },
      through.map((number) => sideLine(tournament, number, "", "")),
      h("div", { class: "pairing-foot" }),
    );
  };
  const column = (round: number) =>
    h(
      "div",
      { key: round, class: "bracket-round", ...(round === tournament.round && { oncreate: bringIntoView }) },
      h("h3", null, roundName(tournament, round)),
      h(
        "ol",
        { class: "bracket-slots" },
        Array.from({ length: 2 ** (rounds - round) }, (_, slot) => h("li", null, cell(round, slot))),
      ),
    );
  const starts = roundChoices(tournament, Math.min(tournament.round, rounds - BRACKET_ROUNDS + 1));
  const first = Math.max(1, Math.min(bracketFrom ?? rounds, starts.length));
  const columns = Array.from({ length: rounds - first + 1 }, (_, index) => column(first + index));
  const startFrom = (round: number) => {
    bracketFrom = round;
    return fetchAgain();
  };
  const chooser = starts.length > 1 && dropdown({ "aria-label": t("tournament.fromRound") }, starts, first, startFrom);
  const title = h("div", { class: "row" }, h("h2", null, t("tournament.bracket")), chooser);
  return h(
    "section",
    { key: "board", class: "card stack" },
    h("div", { class: "spread" }, title, roundTools(tournament, tournament.round)),
    scroller("bracket", "group", t("tournament.bracket"), columns),
  );
}

export function roundCard(tournament: Tournament): Markup {
  const shown = tournament.pairings[0]?.round ?? roundOnShow();
  const rounds = roundChoices(tournament, tournament.round);
  return h(
    "section",
    { key: "board", class: "card stack" },
    h(
      "div",
      { class: "spread" },
      h(
        "div",
        { class: "row" },
        h("h2", null, t("tournament.pairings")),
        dropdown({ "aria-label": t("tournament.roundField") }, rounds, roundOnShow(), showRound),
      ),
      roundTools(tournament, shown),
    ),
    scroller(
      "long",
      "group",
      t("tournament.pairings"),
      h(
        "ol",
        { class: "pairings" },
        tournament.pairings.map((one) => h("li", { key: `${one.round}/${one.slot}` }, pairingCard(tournament, one))),
      ),
    ),
  );
}
