import { api } from "../../api/client.ts";
import { type Child, h } from "../../ui/dom.ts";
import { submitting, textOf } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { money } from "../shared/format.ts";
import type { Team } from "../shared/model.ts";
import type { LobbyState } from "./lobby.ts";
import type { NewTeam } from "./new_team.ts";

/** The form that takes over a team of the pack. */
export function takingForm(state: LobbyState, newTeam: NewTeam, done: () => void): Child {
  const { teams, divisions } = state.lobby;
  const own = state.member?.team;
  const free = teams.filter((team) => !team.colours && (!team.person || team.id === own));
  const option = (team: Team) => h("option", { key: team.id, value: team.id }, `${team.name} · ${money(team.budget)}`);
  const list = h(
    "select",
    {
      id: "existing",
      name: "team",
      oncreate: (select) => {
        if (free.some((team) => team.id === own)) select.value = own ?? "";
      },
    },
    divisions.map(({ division }) =>
      h(
        "optgroup",
        { label: t(`echelon.division.${division}`) },
        free.filter((team) => team.division === division).map(option),
      ),
    ),
  );
  const onsubmit = submitting(async (data) => {
    // The server drops a founded team, so the steps keep it for a change of mind.
    if (state.lobby.founding) newTeam.edit(newTeam.typed);
    await state.change((id) => api("PUT /api/echelon/drafts/{id}/team", { id, body: { team: textOf(data, "team") } }));
    done();
  });
  const take = h("button", { id: "take" }, t("echelon.setup.take"));
  return (
    free.length > 0 && h("form", { class: "card taking", onsubmit }, field(t("echelon.setup.existing"), list), take)
  );
}
