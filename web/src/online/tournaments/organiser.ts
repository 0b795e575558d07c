/** The organiser's tools. */
import { api, me } from "../../api/client.ts";
import { type Child, h, icon } from "../../ui/dom.ts";
import { confirmDialog, dialogActions, openDialog, openForm, textOf } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { act } from "../actions.ts";
import { button, iconButton } from "../parts.ts";
import { detailsFields, detailsOf } from "./details.ts";
import { type Entrant, formatMinutes, liveGame, nameOf, type Pairing, roundName, type Tournament } from "./model.ts";
import { change, fetchAgain } from "./store.ts";

const RESULTS = ["first", "second", "draw", "neither"] as const;

/** Gives a listener that asks before it acts. */
function asking(question: string, label: string, action: () => Promise<unknown>): () => Promise<void> {
  return async () => {
    if (await confirmDialog(question, label)) await action();
  };
}

function askingButton(name: string, action: () => Promise<unknown>, style: string, params = {}): Child {
  const label = t(`tournament.do.${name}`, params);
  return button(name, label, asking(t(`tournament.ask.${name}`, params), label, action), style);
}

function editDetails(tournament: Tournament): void {
  const save = h("button", { class: "primary" }, t("tournament.do.save"));
  openForm(t("tournament.do.edit"), detailsFields(tournament), save, async (data) => {
    await api("PUT /api/tournaments/{id}/details", { id: tournament.id, body: detailsOf(data) });
    await fetchAgain();
  });
}

function addObserver({ id }: Tournament): void {
  const name = h("input", { name: "name", required: true, maxlength: 24, autocomplete: "off" });
  const fields = field(t("tournament.observerName"), name, t("tournament.observerHint"));
  const label = t("tournament.do.addObserver");
  openForm(label, fields, h("button", { class: "primary" }, label), async (data) => {
    await api("POST /api/tournaments/{id}/observers", { id, body: { name: textOf(data, "name") } });
    await fetchAgain();
  });
}

export function organiserCard(tournament: Tournament): Child {
  const { id, status, entered, you } = tournament;
  const mayErase = status !== "open" && me()?.admin;
  if (!you.organises || (status === "finished" && !mayErase)) return null;
  const remove = async () => (await act("DELETE /api/tournaments/{id}", { id })) && goTo("/tournaments");
  const start = () => change("POST /api/tournaments/{id}/start", { id });
  return h(
    "section",
    { key: "organiser", class: "card own", "aria-labelledby": "organiser-title" },
    h(
      "div",
      { class: "own-text" },
      h("h2", { id: "organiser-title" }, t("tournament.youOrganise")),
      h("p", { class: "muted" }, t(status === "open" ? "tournament.organiseOpen" : "tournament.organiseRunning")),
    ),
    h(
      "div",
      { class: "row" },
      mayErase && askingButton("erase", remove, "quiet"),
      status === "open" && askingButton("cancel", remove, "quiet"),
      status === "running" && askingButton("end", () => change("POST /api/tournaments/{id}/end", { id }), "quiet"),
      status !== "finished" &&
        button("observer", [icon("eye"), t("tournament.do.addObserver")], () => addObserver(tournament), ""),
      status === "open" && [
        button("edit", [icon("edit"), t("tournament.do.edit")], () => editDetails(tournament), ""),
        askingButton("start", start, "primary", { count: entered }),
      ],
    ),
  );
}

export function roundTools(tournament: Tournament, round: number): Child {
  const { id, pairings, waitMinutes: minutes = 0, you } = tournament;
  if (!you.organises) return null;
  const extend = () => change("POST /api/tournaments/{id}/rounds/{round}/extension", { id, round, body: { minutes } });
  const replay = (round: number) => {
    const action = () => change("POST /api/tournaments/{id}/rounds/{round}/replay", { id, round });
    return h(
      "span",
      { key: round },
      askingButton("replayRound", action, "small", { round: roundName(tournament, round) }),
    );
  };
  // A bracket has no round on show: until the present one has begun, the one to play again is that before it.
  const hasBegun = pairings.some((one) => one.round === round && (one.games.length > 0 || one.reason === "organiser"));
  return h(
    "div",
    { class: "row" },
    pairings.some((one) => one.round === round && one.readyBy) &&
      button("extend", [icon("clock"), t("tournament.do.extend", { time: formatMinutes(minutes) })], extend),
    replay(tournament.format === "knockout" && !hasBegun && round > 1 ? round - 1 : round),
  );
}

export function removeButton({ id, you }: Tournament, entrant: Entrant): Child {
  const player = entrant.players[0]?.id;
  if (!you.organises || !player || entrant.state === "removed") return null;
  const name = nameOf(entrant);
  const label = t("tournament.removeNamed", { name });
  const remove = () => change("DELETE /api/tournaments/{id}/entrants/{player}", { id, player });
  return iconButton("remove", "close", label, asking(t("tournament.ask.remove", { name }), label, remove));
}

export function openPairingTools(tournament: Tournament, pairing: Pairing): void {
  const place = { id: tournament.id, round: pairing.round, slot: pairing.slot };
  const [first, second] = pairing.entrants.map((number) => nameOf(tournament.entrants[number]));
  const live = liveGame(pairing);
  const closing = (action: () => Promise<void>) => () => {
    dialog.close();
    return action();
  };
  const stops = tournament.rated ? "tournament.ask.overrule" : "tournament.ask.stopMatch";
  const mayReplay = live ? !tournament.rated : pairing.result || pairing.games.length > 0;
  const grave = (key: string, label: string, action: () => Promise<void>) => {
    const question = t(live ? stops : "tournament.ask.correct", { first, second });
    return button(key, label, closing(asking(question, label, action)), "");
  };
  const results = RESULTS.filter((result) => result !== pairing.result)
    .filter((result) => result !== "draw" || tournament.format !== "knockout")
    .map((result) =>
      grave(result, t(`tournament.result.${result}`, { first, second }), () =>
        change("PUT /api/tournaments/{id}/rounds/{round}/pairings/{slot}/result", { ...place, body: { result } }),
      ),
    );
  const pause = () =>
    change(`${live?.paused ? "DELETE" : "PUT"} /api/tournaments/{id}/rounds/{round}/pairings/{slot}/pause`, place);
  const replay = () => change("POST /api/tournaments/{id}/rounds/{round}/pairings/{slot}/replay", place);
  const dialog = openDialog(
    t("tournament.referee", { first, second }),
    live && button("pause", t(live.paused ? "tournament.do.resume" : "tournament.do.pause"), closing(pause), "primary"),
    mayReplay && grave("replay", t("tournament.do.replay"), replay),
    h("h3", null, t("tournament.setResult")),
    h("div", { class: "field-pair" }, results),
    dialogActions(),
  );
}
