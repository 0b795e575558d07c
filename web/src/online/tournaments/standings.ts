/** The entrants, their table and their podium. */
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { profileLink } from "../parts.ts";
import { type Entrant, nameOf, type Tournament, trophyMark } from "./model.ts";
import { removeButton } from "./organiser.ts";

const MARKS: Record<string, string> = { w: "1", d: "½", l: "0", "-": "–" };
/** The table has room for the results of so many rounds. */
const SHEET_ROUNDS = 11;
const TIE_BREAKS = { swiss: ["buchholz", "sonnebornBerger"], round_robin: ["headToHead", "sonnebornBerger"] } as const;

/** A player's name leads to their profile. */
export function entrantName(entrant: Entrant): Markup {
  const [captain] = entrant.players;
  if (captain && !entrant.team) return profileLink(captain);
  const title = entrant.players.map(({ name }) => name).join(", ");
  return h("bdi", { class: captain ? "player-name" : "muted", title }, nameOf(entrant));
}

function badge(text: string, style = ""): Markup {
  return h("span", { class: `badge ${style}` }, text);
}

function who({ status, teamSize = 1 }: Tournament, entrant: Entrant): Markup {
  const { players, state, team } = entrant;
  const isWhole = players.length === teamSize;
  return h(
    "div",
    { class: "grow who" },
    h(
      "div",
      { class: "entrant" },
      entrantName(entrant),
      trophyMark(entrant.trophy),
      players.some(({ bot }) => bot) && badge(t("tournament.bot")),
      state !== "active" && badge(t(`tournament.state.${state}`), "bad"),
      status === "open" && !isWhole && badge(`${players.length}/${teamSize}`),
      status === "open" &&
        isWhole &&
        players.every(({ checkedIn }) => checkedIn) &&
        h("span", { class: "badge good" }, icon("check"), t("tournament.checkedIn")),
    ),
    team && h("span", { class: "entrant team-players" }, players.map(profileLink)),
  );
}

export function entrantsCard(tournament: Tournament): Markup {
  const { entrants, entered, maxEntrants, status } = tournament;
  const lines = entrants.map((entrant, number) =>
    h(
      "li",
      { key: entrant.players[0]?.id ?? number },
      h("span", { class: "muted number seed" }, number + 1),
      who(tournament, entrant),
      removeButton(tournament, entrant),
    ),
  );
  return h(
    "section",
    { key: "entrants", class: "card" },
    h(
      "div",
      { class: "spread" },
      h("h2", null, t("tournament.entrantsTitle")),
      status === "open" && h("span", { class: "muted number" }, `${entered} / ${maxEntrants}`),
    ),
    lines.length > 0
      ? scroller("long", "group", t("tournament.entrantsTitle"), h("ol", { class: "list entrants" }, lines))
      : h("p", { class: "empty" }, t("tournament.noEntrants")),
  );
}

function sheet(results: string, round: number): Child {
  return [...results.padEnd(round)]
    .slice(-SHEET_ROUNDS)
    .map((letter) => h("span", { class: `sheet sheet-${letter.trim()}` }, MARKS[letter]));
}

export function standingsCard(tournament: Tournament): Markup {
  const { entrants, format, standings, you } = tournament;
  const tieBreaks = format === "knockout" ? [] : TIE_BREAKS[format];
  const heading = (name: string, style = "number") =>
    h(
      "th",
      { class: style, scope: "col" },
      h("abbr", { title: t(`tournament.column.${name}`) }, t(`tournament.short.${name}`)),
    );
  const headings = [
    heading("rank"),
    h("th", { scope: "col" }, t("tournament.entrant")),
    heading("points"),
    heading("results", "wide-only"),
    tieBreaks.map((name) => heading(name)),
    you.organises && h("td"),
  ];
  const rows = standings.map((line) =>
    h(
      "tr",
      { key: line.entrant, class: line.entrant === you.entrant && "yours" },
      h("td", { class: "number" }, line.rank),
      h("th", { scope: "row" }, who(tournament, entrants[line.entrant])),
      h("td", { class: "number" }, h("b", null, formatNumber(line.points))),
      h("td", { class: "wide-only" }, sheet(line.results, tournament.round)),
      tieBreaks.map((name) => h("td", { class: "number muted" }, formatNumber(line[name]))),
      you.organises && h("td", { class: "number" }, removeButton(tournament, entrants[line.entrant])),
    ),
  );
  return h(
    "section",
    { key: "standings", class: "card" },
    h("h2", null, t("tournament.standings")),
    scroller("long", "group", t("tournament.standings"), tableOf({ class: "standings" }, headings, rows)),
  );
}

export function podium({ entrants, standings }: Tournament): Child {
  const winners = standings.map(({ entrant }) => entrants[entrant]).filter(({ trophy }) => trophy);
  if (winners.length === 0) return null;
  return h(
    "ol",
    { key: "podium", class: "card podium", "aria-label": t("tournament.podium") },
    winners.map((winner) =>
      h("li", { class: `place-${winner.trophy}` }, trophyMark(winner.trophy), entrantName(winner)),
    ),
  );
}
