/** The dock's cards for the tournaments that wait for the player. */
import { isCurrent } from "../../api/status.ts";
import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { act } from "../actions.ts";
import { callAttention } from "../attention.ts";
import { card } from "../dock_cards.ts";
import { button, clock } from "../parts.ts";
import type { State } from "../state.ts";
import type { Summons } from "./model.ts";

const MAX_CARDS = 2;

function describe({ round, opponent = "" }: Summons): string {
  return round === 0 ? t("tournament.summons.checkIn") : t("tournament.summons.pairing", { round, name: opponent });
}

function answer({ tournament: id, round, ready }: Summons): Child {
  if (round === 0) {
    const checkIn = () => act("POST /api/tournaments/{id}/check-in", { id });
    return button("check-in", t("tournament.checkIn"), checkIn, "primary small");
  }
  return ready
    ? button("unready", t("tournament.unready"), () => act("DELETE /api/tournaments/{id}/ready", { id }), "quiet small")
    : button("ready", t("tournament.ready"), () => act("POST /api/tournaments/{id}/ready", { id }), "primary small");
}

export function summonsCards({ summons = [] }: State): Child {
  if (!isCurrent()) return null;
  return summons
    .filter(({ tournament }) => location.pathname !== `/tournaments/${tournament}`)
    .sort((a, b) => Date.parse(a.by) - Date.parse(b.by))
    .slice(0, MAX_CARDS)
    .map((one) => {
      const title = h("a", { href: `/tournaments/${one.tournament}` }, h("bdi", null, one.name));
      return card("trophy", [title, " · ", describe(one), " · ", clock(one.by, "down")], answer(one));
    });
}

/** Calls back a player who has just been paired, or asked to check in. */
export function announceSummons({ summons = [] }: State, { summons: known = [] }: State): void {
  const fresh = summons.find(
    (one) => !known.some((old) => old.tournament === one.tournament && old.round === one.round),
  );
  if (fresh) callAttention(describe(fresh));
}
