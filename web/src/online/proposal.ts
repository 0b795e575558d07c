/** The window that asks a player to accept a ranked match. */

import { h } from "../ui/dom.ts";
import { openDialog, renderDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import { callAttention } from "./attention.ts";
import { button, clock } from "./parts.ts";
import type { Search } from "./state.ts";

let shown: { id: string; dialog: HTMLDialogElement } | undefined;

export function showProposal(search: Search | undefined): void {
  const proposal = search?.proposal;
  if (shown && shown.id !== proposal?.id) {
    shown.dialog.close();
    shown = undefined;
  }
  if (!proposal) return;
  shown ??= open(proposal.id, t("proposal.title", { mode: search.mode }));
  renderDialog(
    shown.dialog,
    h("p", { class: "proposal-clock" }, clock(proposal.confirmBy, "down")),
    h(
      "div",
      { class: "pips", "aria-hidden": true },
      Array.from({ length: proposal.players }, (_, index) => h("span", { class: index < proposal.confirmed && "lit" })),
    ),
    h("p", { role: "status" }, t("proposal.count", { confirmed: proposal.confirmed, players: proposal.players })),
    proposal.accepted
      ? h("p", { class: "good" }, t("proposal.waiting"))
      : button("accept", t("invitation.accept"), () => act("POST /api/search/confirm"), "primary large"),
    button("decline", t("invitation.decline"), () => act("DELETE /api/search"), "quiet"),
  );
}

// The dialog opens empty, so that a key meant for the game underneath presses none of its buttons.
function open(id: string, title: string): NonNullable<typeof shown> {
  const dialog = openDialog(title);
  dialog.classList.add("proposal");
  dialog.setAttribute("closedby", "none");
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  if (document.pointerLockElement) document.exitPointerLock();
  callAttention(title);
  return { id, dialog };
}
