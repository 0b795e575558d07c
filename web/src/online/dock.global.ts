/** What the online service shows on every page: invitations, the search, and the way back to a lobby or a match. */
import { type Child, h, icon, type Markup } from "../ui/dom.ts";
import { toast } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { create, render } from "../ui/render.ts";
import { recall, remember } from "../ui/storage.ts";
import { act } from "./actions.ts";
import { callAttention } from "./attention.ts";
import { follow, onMatchPage } from "./live.ts";
import { button, clock } from "./parts.ts";
import { showProposal } from "./proposal.ts";
import type { Invitation, State } from "./state.ts";

const MAX_INVITATIONS = 3;
/** A tab in view gets this head start to be the one that opens a new match. */
const HEAD_START_MS = 1000;
/** A notice on a page that is left sooner than this shows again on the next. */
const READING_MS = 1500;

const dock = create(h("aside", { class: "dock", "aria-label": t("online.dock"), "aria-live": "polite" }));
document.body.append(dock);

follow((state, previous) => {
  const received = state.invitations.filter(({ to }) => to.id === state.me.id);
  render(dock, received.slice(0, MAX_INVITATIONS).map(invitationCard), activityCard(state));
  document.querySelector('.site-header a[href="/friends"]')?.classList.toggle("has-news", state.incoming.length > 0);
  showProposal(state.search);

  if (state.notice && state.notice.id !== previous?.notice?.id) showNotice(state.notice);
  if (!previous) return;
  const fresh = received.find(({ id }) => !previous.invitations.some((known) => known.id === id));
  if (fresh) callAttention(describe(fresh));
  const asking = state.incoming.find(({ id }) => !previous.incoming.some((known) => known.id === id));
  if (asking && !onMatchPage && location.pathname !== "/friends") {
    toast(h("a", { href: "/friends" }, t("friends.asks", { name: asking.name })));
  }
  const match = startedMatch(state);
  if (match && match !== startedMatch(previous) && !previous.lobby?.playing) enter(match);
});

function startedMatch(state: State): string | undefined {
  return state.match ?? state.lobby?.match;
}

function enter(match: string): void {
  const go = () => {
    // Only one of the browser's tabs opens it.
    if (recall("rejeu.match") === match) return;
    remember("rejeu.match", match);
    location.assign(`/matches/${match}`);
  };
  if (document.hidden) {
    callAttention(t("online.matchStarts"));
    setTimeout(go, HEAD_START_MS);
  } else {
    go();
  }
}

function showNotice({ id, code }: { id: string; code: string }): void {
  if (recall("rejeu.notice") === id) return;
  toast(t(`notice.${code}`));
  setTimeout(() => remember("rejeu.notice", id), READING_MS);
}

function card(symbol: string, text: Child, ...actions: Child[]): Markup {
  return h(
    "div",
    { class: "row dock-card" },
    icon(symbol),
    h("p", { class: "grow" }, text),
    h("div", { class: "row" }, actions),
  );
}

function link(href: string, label: string, style = "small"): Markup {
  return h("a", { class: `button ${style}`, href }, label);
}

function describe(invitation: Invitation): string {
  return t(`invitation.${invitation.kind}`, { name: invitation.from.name });
}

function invitationCard(invitation: Invitation): Markup {
  const { id } = invitation;
  const accept = async () => {
    const accepted = await act("POST /api/invitations/{id}/accept", { id });
    if (!accepted) return;
    if (invitation.lobby) location.assign(`/lobbies/${invitation.lobby}`);
    else if (!onMatchPage && location.pathname !== "/ranked") location.assign("/ranked");
  };
  return card(
    invitation.kind === "challenge" ? "swords" : "users",
    describe(invitation),
    button(`accept-${id}`, t("invitation.accept"), accept, "primary small"),
    button(`decline-${id}`, t("invitation.decline"), () => act("DELETE /api/invitations/{id}", { id }), "quiet small"),
  );
}

function activityCard({ match, search, lobby }: State): Child {
  const here = location.pathname;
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
