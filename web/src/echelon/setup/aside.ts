// What stands beside the steps: the team as it takes shape, and the people of a live draft.

import { api } from "../../api/client.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog, copyText } from "../../ui/feedback.ts";
import { language, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { jersey, teamLabel } from "../shared/art.ts";
import { countryName, money } from "../shared/format.ts";
import type { Team } from "../shared/model.ts";
import type { Lobby, LobbyState, Member } from "./lobby.ts";
import type { NewTeam } from "./new_team.ts";

function portrait(
  team: Pick<Team, "code" | "colours" | "name" | "country" | "division" | "budget">,
  ...more: Child[]
): Markup {
  return h(
    "section",
    { class: "card portrait", "aria-label": t("echelon.setup.yourTeam") },
    jersey(team),
    h("h2", null, h("bdi", null, team.name || t("echelon.setup.yourTeam"))),
    h(
      "p",
      { class: "muted" },
      [team.code, countryName(team.country), t(`echelon.division.${team.division}`)].filter(Boolean).join(" · "),
    ),
    stat(money(team.budget), t("echelon.sponsorBudget")),
    more,
  );
}

export function newTeamPortrait(lobby: Lobby, newTeam: NewTeam): Markup {
  const { founding } = newTeam;
  const budget = lobby.divisions.find((offer) => offer.division === founding.division)?.[newTeam.level] ?? 0;
  const each =
    founding.titles.length > 1 && t("echelon.setup.each", { amount: money(budget / founding.titles.length) });
  return portrait(
    { ...founding, name: newTeam.name, budget },
    each && h("p", { class: "muted" }, each),
    h("p", null, h("span", { class: "badge accent" }, t(`echelon.focus.${founding.focus}`))),
    lobby.founding &&
      h("p", { id: "saved", class: "muted" }, t(newTeam.isUnsaved ? "echelon.setup.unsaved" : "echelon.setup.saved")),
  );
}

export function teamPortrait(team: Team): Markup {
  return portrait(
    team,
    team.rounds > 0 &&
      h("p", { class: "muted" }, t("echelon.setup.means", { amount: money(team.draftBudget), count: team.rounds })),
  );
}

export function expiry({ expires }: Lobby): Child {
  const date = expires && new Date(expires).toLocaleDateString(language, { dateStyle: "long" });
  return date && h("p", { id: "expiry", class: "muted" }, t("echelon.setup.expires", { date }));
}

export function people(state: LobbyState, link: string): Markup {
  const { lobby } = state;
  const room = lobby.divisions.map((offer) => `${t(`echelon.division.${offer.division}`)} ${offer.room}`).join(" · ");
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("echelon.people", { count: lobby.members.length })),
    h("input", { readonly: true, id: "link", value: link, "aria-label": t("echelon.setup.link") }),
    h("button", { id: "copy", onclick: () => copyText(link) }, icon("link"), t("echelon.setup.copy")),
    h(
      "ul",
      { class: "list people" },
      lobby.members.map((member, index) => person(state, member, index === 0)),
    ),
    h("p", { class: "muted" }, t("echelon.setup.capacity", { room })),
  );
}

function person(state: LobbyState, member: Member, host: boolean): Markup {
  const team = state.teamOf(member);
  const { account } = member;
  const label = t("echelon.setup.remove", { name: member.name });
  const onclick = async () => {
    const confirmed = await confirmDialog(t("echelon.setup.remove.ask", { name: member.name }), label);
    if (confirmed)
      await state.tryChange((id) => api("DELETE /api/echelon/drafts/{id}/members/{account}", { id, account }));
  };
  return h(
    "li",
    { key: account },
    h(
      "div",
      { class: "grow" },
      h("b", null, h("bdi", null, member.name)),
      host && [" ", h("span", { class: "badge" }, t("echelon.host"))],
      team ? teamLabel(team) : h("p", { class: "muted" }, t("echelon.noTeam")),
    ),
    state.isHost && !host && h("button", { class: "quiet small", "aria-label": label, onclick }, icon("close")),
  );
}
