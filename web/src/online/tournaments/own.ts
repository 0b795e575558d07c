/** What the reader can do as a player: enter, check in, be ready, withdraw. */
import { api, ensureGuest, me } from "../../api/client.ts";
import { type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog, copyText, submitting, textOf } from "../../ui/feedback.ts";
import { dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { signInAddress } from "../../ui/navigation.ts";
import { refresh } from "../../ui/refresh.ts";
import { serverNow } from "../live.ts";
import { button, clock } from "../parts.ts";
import { RACES } from "../state.ts";
import { type Entrant, formatStart, liveGame, nameOf, type Pairing, roundName, type Tournament } from "./model.ts";
import { change, fetchAgain } from "./store.ts";

const invitedCode = new URLSearchParams(location.search).get("team") ?? "";

interface Prompt {
  title: Child;
  text?: Child;
  action?: Child;
  /** The tournament is waiting for the reader. */
  urgent?: boolean;
}

export function ownCard(tournament: Tournament): Child {
  const { status, you, entrants } = tournament;
  if (you.entrant === undefined) return status === "open" && !you.observes && entryForm(tournament);
  if (status === "finished") return null;
  const entrant = entrants[you.entrant];
  const { title, text, action, urgent } = promptFor(tournament, entrant);
  const takesPart = entrant.state === "active" && !you.observes;
  return h(
    "section",
    { key: "own", class: `card own ${urgent ? "urgent" : ""}`, "aria-label": t("tournament.yourPart") },
    h(
      "div",
      { class: "own-text" },
      h("h2", { "aria-live": "polite" }, title),
      text && h("p", { class: "muted" }, text),
    ),
    h("div", { class: "row" }, takesPart && settings(tournament), action),
  );
}

function promptFor(tournament: Tournament, entrant: Entrant): Prompt {
  const { id, status, you } = tournament;
  if (entrant.state === "removed") return { title: t("tournament.own.removed") };
  if (status === "open") return beforeStart(tournament, entrant);
  if (you.observes) return { title: t("tournament.own.eliminated"), text: t("tournament.own.mayObserve") };
  if (entrant.state !== "active") {
    const comeBack = () => change("POST /api/tournaments/{id}/entry", { id, body: {} });
    const action = button("back", t("tournament.comeBack"), comeBack, "primary large");
    return { title: t(`tournament.own.${entrant.state}`), text: t("tournament.own.mayComeBack"), action };
  }
  if (you.pairing && !you.pairing.result) return paired(tournament, entrant, you.pairing);
  const rests = !you.pairing || you.pairing.reason === "bye";
  const isLast = tournament.round === tournament.rounds;
  return {
    title: t(rests ? "tournament.own.bye" : "tournament.own.played"),
    text: t(isLast ? "tournament.own.lastRound" : "tournament.own.nextRound"),
  };
}

function beforeStart({ id, starts, checkInMinutes = 0, teamSize = 1, you }: Tournament, entrant: Entrant): Prompt {
  const missing = teamSize - entrant.players.length;
  const opens = Date.parse(starts ?? "") - checkInMinutes * 60_000;
  const mustCheckIn = checkInMinutes > 0 && !entrant.players.some((one) => one.id === me()?.id && one.checkedIn);
  if (starts && mustCheckIn && serverNow() >= opens) {
    const checkIn = () => change("POST /api/tournaments/{id}/check-in", { id });
    const action = button("check-in", t("tournament.checkIn"), checkIn, "primary large");
    const text = [t("tournament.own.checkInBy"), " ", clock(starts, "down")];
    return { title: t("tournament.summons.checkIn"), text, action, urgent: true };
  }
  if (missing > 0) {
    const copy = () => copyText(`${find("#link", HTMLInputElement).value}?team=${you.code}`);
    const action = button("invite", [icon("link"), t("tournament.copyTeamLink")], copy, "primary large");
    return { title: t("tournament.own.teamLacks", { count: missing }), text: t("tournament.own.teamLink"), action };
  }
  const text = mustCheckIn
    ? t("tournament.own.checkInLater", { time: formatStart(opens) })
    : t("tournament.own.pairedHere");
  return { title: t("tournament.own.entered"), text };
}

function paired(tournament: Tournament, entrant: Entrant, pairing: Pairing): Prompt {
  const { id, you, entrants } = tournament;
  const side = pairing.entrants.indexOf(you.entrant ?? 0);
  const round = roundName(tournament, pairing.round);
  const standing = pairing.score.some(Boolean) && ` (${pairing.score[side]}–${pairing.score[1 - side]})`;
  const title = [t("tournament.own.against", { round, name: nameOf(entrants[pairing.entrants[1 - side]]) }), standing];
  const live = liveGame(pairing);
  if (live) {
    const action = h("a", { class: "button primary large", href: `/matches/${live.match}` }, t("online.rejoin"));
    return { title, action, urgent: true };
  }
  const left = clock(pairing.readyBy ?? "", "down");
  if (entrant.players.some((one) => one.id === me()?.id && one.ready)) {
    const unready = () => change("DELETE /api/tournaments/{id}/ready", { id });
    const action = button("unready", t("tournament.unready"), unready, "large");
    return { title, text: [t("tournament.own.waiting"), " ", left], action };
  }
  const ready = () => change("POST /api/tournaments/{id}/ready", { id });
  const action = button("ready", [icon("swords"), t("tournament.ready")], ready, "primary large");
  return { title, text: [t("tournament.own.readyBy"), " ", left], action, urgent: true };
}

function settings({ id, status, you }: Tournament): Child {
  const withdraw = async () => {
    const question = t(you.pairing && !you.pairing.result ? "tournament.forfeitAsk" : "tournament.withdrawAsk");
    if (status !== "open" && !(await confirmDialog(question, t("tournament.withdraw")))) return;
    await change("DELETE /api/tournaments/{id}/entry", { id });
  };
  return [
    button("withdraw", t("tournament.withdraw"), withdraw, "quiet"),
    dropdown(
      { key: "race", "aria-label": t("tournament.race") },
      RACES.map((race) => [race, t(`race.${race}`)] as const),
      you.race,
      (race) => change("POST /api/tournaments/{id}/entry", { id, body: { race } }),
    ),
  ];
}

function entryForm({ id, rated, admits, teamSize = 1, entered, maxEntrants = 0 }: Tournament): Markup {
  const isVisitor = me()?.guest ?? true;
  const frame = { key: "entry", class: "card own", "aria-label": t("tournament.yourPart") };
  const terms = h(
    "div",
    { class: "own-text" },
    h("h2", null, t(invitedCode ? "tournament.joinTeam" : "tournament.takePart")),
    h("p", { class: "muted" }, t("tournament.consent")),
  );
  if (entered >= maxEntrants && !invitedCode) return h("section", frame, h("h2", null, t("tournament.full")));
  if (isVisitor && (rated || admits === "bots")) {
    const signIn = h("a", { class: "button primary large", href: signInAddress() }, t("tournament.signInToEnter"));
    return h("section", frame, terms, signIn);
  }
  const onsubmit = submitting(async (data) => {
    const name = textOf(data, "name").trim();
    const player = await ensureGuest();
    if (name && name !== player.name) await api("PUT /api/me/name", { body: { name } });
    await api("POST /api/tournaments/{id}/entry", { id, body: { team: textOf(data, "team"), code: invitedCode } });
    await Promise.all([fetchAgain(), isVisitor && refresh()]);
  });
  const nickname = { name: "name", minlength: 2, maxlength: 24, autocomplete: "nickname" };
  return h(
    "form",
    { ...frame, onsubmit },
    terms,
    h(
      "div",
      { class: "row entry-fields" },
      isVisitor &&
        field(t("lobby.yourName"), h("input", { ...nickname, placeholder: me()?.name ?? t("lobby.anyName") })),
      teamSize > 1 &&
        !invitedCode &&
        field(t("tournament.teamName"), h("input", { name: "team", required: true, maxlength: 24 })),
      h("button", { class: "primary large" }, t("tournament.enter")),
    ),
  );
}
