import { h, icon, type Markup } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import { button } from "./parts.ts";
import type { Invitation, State } from "./state.ts";

/** Says whom the player has asked into a lobby, and who of them is offline. */
export function sentInvitations({ invitations, me }: State, lobby: string): Markup[] {
  return invitations.filter((sent) => sent.from.id === me.id && sent.lobby === lobby).map(line);
}

function line({ id, kind, to, offline }: Invitation): Markup {
  const sent = t(kind === "challenge" ? "invitation.challengeSent" : "invitation.lobbySent", { name: to.name });
  return h(
    "div",
    { key: id, class: "notice row" },
    icon(kind === "challenge" ? "swords" : "users"),
    h(
      "p",
      { class: "grow" },
      sent,
      " ",
      offline ? h("b", null, t("invitation.offline", { name: to.name })) : t("invitation.waiting"),
    ),
    button(
      `withdraw-${id}`,
      t("invitation.withdraw"),
      () => act("DELETE /api/invitations/{id}", { id }),
      "quiet small",
    ),
  );
}
