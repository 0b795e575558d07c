/** What the online service shows on every page: invitations, the search, and the way back to a lobby or a match. */
import { h } from "../ui/dom.ts";
import { toast } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { goTo } from "../ui/navigation.ts";
import { create, render } from "../ui/render.ts";
import { recall, remember } from "../ui/storage.ts";
import { callAttention } from "./attention.ts";
import { ABSENCES, absenceCard, activityCard, describe, invitationCard } from "./dock_cards.ts";
import { follow, onMatchPage } from "./live.ts";
import { showProposal } from "./proposal.ts";
import type { State } from "./state.ts";
import { announceSummons, summonsCards } from "./tournaments/summons.ts";

const MAX_INVITATIONS = 3;
/** A tab in view gets this head start to be the one that opens a new match. */
const HEAD_START_MS = 1000;
/** A notice on a page that is left sooner than this shows again on the next. */
const READING_MS = 1500;

const dock = create(h("aside", { class: "dock", "aria-label": t("online.dock"), "aria-live": "polite" }));
document.body.append(dock);

follow((state, previous) => {
  const received = state.invitations.filter(({ to }) => to.id === state.me.id);
  const invitations = received.slice(0, MAX_INVITATIONS).map(invitationCard);
  render(dock, invitations, absenceCard(state), summonsCards(state), activityCard(state));
  document.querySelector('.site-header a[href="/friends"]')?.classList.toggle("has-news", state.incoming.length > 0);
  showProposal(state.search);

  if (state.notice && state.notice.id !== previous?.notice?.id) showNotice(state.notice);
  if (!previous) return;
  const fresh = received.find(({ id }) => !previous.invitations.some((known) => known.id === id));
  if (fresh) callAttention(describe(fresh));
  announceSummons(state, previous);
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
    goTo(`/matches/${match}`);
  };
  if (document.hidden) {
    callAttention(t("online.matchStarts"));
    setTimeout(go, HEAD_START_MS);
  } else {
    go();
  }
}

function showNotice({ id, code }: { id: string; code: string }): void {
  if (recall("rejeu.notice") === id || code in ABSENCES) return;
  toast(t(`notice.${code}`));
  setTimeout(() => remember("rejeu.notice", id), READING_MS);
}
