// Set phrases and map pings: all that strangers can say to each other.

import { type Audience, phrases } from "../../match/protocol.ts";
import { type Child, h } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { labelledCheckbox, radio } from "../../ui/fields.ts";
import { has, t } from "../../ui/i18n.ts";
import { centreOf } from "../controls/aim.ts";
import type { Game } from "../game.ts";
import type { Link } from "../link.ts";
import { playerName } from "../player.ts";
import { EVERYBODY } from "./mute.ts";

export function showSignals(game: Game): void {
  const { link, marks, speaker } = game;
  link.on("signal", ({ seat: number, to, phrase, at: cell }) => {
    const seat = link.table?.seats[number];
    const own = number === link.seatNumber;
    if (!seat || !link.talk.hears(seat.account)) return;
    const name = playerName(seat);
    const at = cell && centreOf(cell);
    speaker.play("ping");
    if (at) marks.ping(at, seat.side);
    if (at && !own) game.emit("alert", { text: t("moat.alert.ping", { name }), tone: "plain", at, side: seat.side });
    if (has(`moat.phrase.${phrase}`)) {
      const text = t(`moat.says.${to}`, { name, phrase: t(`moat.phrase.${phrase}`) });
      game.emit("alert", { text, tone: "plain", side: seat.side });
    }
  });
}

export function openPhrases({ link }: Game): void {
  const hasAllies = link.table?.seats.some((seat) => seat !== link.seat && seat.team === link.seat?.team);
  let to: Audience = hasAllies ? "allies" : "all";
  const audience = (choice: Audience) => {
    const input = radio({ name: "audience" }, choice === to, () => {
      to = choice;
    });
    return h("label", null, input, h("span", null, t(`moat.audience.${choice}`)));
  };
  const say = (phrase: (typeof phrases)[number]) =>
    h("button", { onclick: () => link.request({ type: "signal", to, phrase }) }, t(`moat.phrase.${phrase}`));
  openDialog(
    t(link.seat ? "moat.action.phrases" : "moat.mute"),
    hasAllies &&
      h("fieldset", { class: "choices", "aria-label": t("moat.audience") }, audience("allies"), audience("all")),
    link.seat && h("form", { method: "dialog", class: "phrases" }, phrases.map(say)),
    muteList(link),
    dialogActions(),
  ).classList.add("see-through");
}

function muteList({ talk: { mute, speakers } }: Link): Child {
  const box = (account: string, label: string) =>
    labelledCheckbox(label, mute.has(account), (muted) => mute.set(account, muted));
  return h(
    "fieldset",
    { class: "mute-list" },
    h("legend", null, t("moat.mute.legend")),
    [...speakers].map(([account, name]) => box(account, name)),
    (speakers.size !== 1 || mute.has(EVERYBODY)) && box(EVERYBODY, t("moat.mute.all")),
  );
}
