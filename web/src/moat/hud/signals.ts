// Set phrases and map pings: all that strangers can say to each other.

import { type Audience, phrases } from "../../match/protocol.ts";
import { h } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { labelledCheckbox, radio } from "../../ui/fields.ts";
import { has, t } from "../../ui/i18n.ts";
import { centreOf } from "../controls/aim.ts";
import type { Game } from "../game.ts";
import { playerName } from "../player.ts";

let muted = false;

export function showSignals(game: Game): void {
  const { link, marks, speaker } = game;
  link.on("signal", ({ seat: number, to, phrase, at: cell }) => {
    const seat = link.table?.seats[number];
    const own = number === link.seatNumber;
    if (!seat || (muted && !own)) return;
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
  const onchange = () => {
    muted = !muted;
  };
  openDialog(
    t("moat.action.phrases"),
    hasAllies &&
      h("fieldset", { class: "choices", "aria-label": t("moat.audience") }, audience("allies"), audience("all")),
    h("form", { method: "dialog", class: "phrases" }, phrases.map(say)),
    labelledCheckbox(t("moat.mute"), muted, onchange),
    dialogActions(),
  ).classList.add("see-through");
}
