/** The cards of the dock. */
import { isCurrent, sessionEnd } from "../api/status.ts";
import { type Child, h, icon, type Markup } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import { goTo } from "../ui/navigation.ts";
import { recall, remember } from "../ui/storage.ts";
import { act } from "./actions.ts";
import { isSearchInDoubt, onMatchPage, redraw } from "./live.ts";
import { button, clock } from "./parts.ts";
import type { Invitation, State } from "./state.ts";

/** By notice, what a player lost while offline. They may be away from the screen too, so these stay until dismissed. */
export const ABSENCES: Record<string, "search" | "party" | "lobby"> = {
  offlineInQueue: "search",
  offlineInParty: "party",
  offlineInLobby: "lobby",
};

let dismissed: string | undefined;

export function card(symbol: string, text: Child, ...actions: Child[]): Markup {
  return h(
    "div",
    { class: "row dock-card" },
    icon(symbol),
    h("p", { class: "grow" }, text),
    h("div", { class: "row" }, actions),
  );
}

export function link(href: string, label: string, style = "small"): Markup {
  return h("a", { class: `button ${style}`, href }, label);
}

export function describe(invitation: Invitation): string {
  return t(`invitation.${invitation.kind}`, { name: invitation.from.name });
}

export function invitationCard(invitation: Invitation): Markup {
  const { id } = invitation;
  const accept = async () => {
    const accepted = await act("POST /api/invitations/{id}/accept", { id });
    if (!accepted) return;
    if (invitation.lobby) goTo(`/lobbies/${invitation.lobby}`);
    else if (!onMatchPage && location.pathname !== "/ranked") goTo("/ranked");
  };
  return card(
    invitation.kind === "challenge" ? "swords" : "users",
    describe(invitation),
    button(`accept-${id}`, t("invitation.accept"), accept, "primary small"),
    button(`decline-${id}`, t("invitation.decline"), () => act("DELETE /api/invitations/{id}", { id }), "quiet small"),
  );
}

export function absenceCard(state: State): Child {
  if (isSearchInDoubt()) return card("search", t(sessionEnd() ? "ranked.stopsSignedOut" : "ranked.inDoubt"));
  const { notice } = state;
  if (!notice || !(notice.code in ABSENCES) || [dismissed, recall("rejeu.notice")].includes(notice.id)) return null;
  const dismiss = () => {
    dismissed = notice.id;
    remember("rejeu.notice", notice.id);
  };
  const isOutdated = state[ABSENCES[notice.code]] !== undefined || onMatchPage;
  if (isOutdated) dismiss();
  const close = () => {
    dismiss();
    redraw();
  };
  return (
    !isOutdated && card("clock", t(`notice.${notice.code}`), button("dismiss", t("common.close"), close, "quiet small"))
  );
}

export function activityCard({ match, search, lobby }: State): Child {
  const here = location.pathname;
  if (!isCurrent()) return null;
  if (match && here !== `/matches/${match}`) {
    return card("swords", t("online.matchWaits"), link(`/matches/${match}`, t("online.rejoin"), "primary small"));
  }
  if (search && here !== "/ranked") {
    const stop = button("stop", t("common.cancel"), () => act("DELETE /api/search"), "quiet small");
    return card("search", [t("ranked.searching", { mode: search.mode }), " ", clock(search.since, "up")], stop);
  }
  if (lobby && here !== `/lobbies/${lobby.id}` && !onMatchPage) {
    return card(
      "users",
      t("lobby.title", { name: lobby.members[0].name }),
      link(`/lobbies/${lobby.id}`, t("lobby.back"), "primary small"),
      button("leave", t("lobby.leave"), () => act("DELETE /api/lobbies/current"), "quiet small"),
    );
  }
  return null;
}
