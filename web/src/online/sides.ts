/** The sides of a lobby, by team. */

import { api } from "../api/client.ts";
import type { Schemas } from "../api/routes.ts";
import { type Child, h, icon, type Markup } from "../ui/dom.ts";
import { confirmDialog, openForm, textOf } from "../ui/feedback.ts";
import { dropdown, field } from "../ui/fields.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import type { LobbyView } from "./lobby_view.ts";
import { button, iconButton, raceMark, takenSides } from "./parts.ts";
import { type Member, OBSERVING, observes, RACES, type Room, type Side } from "./state.ts";

const MAX_PARTNERS = 4;

function changeSeat({ id }: Room, body: Schemas["lobby.SeatChange"]): Promise<boolean> {
  return act("PATCH /api/lobbies/{id}/seat", { id, body });
}

function changeSide({ id }: Room, side: number, body: Schemas["lobby.SideChange"]): Promise<boolean> {
  return act("PATCH /api/lobbies/{id}/sides/{side}", { id, side, body });
}

export function teams(view: LobbyView): Child {
  const { options, sides } = view.room;
  const cards = (team?: number) =>
    sides.map((side, index) => (team ?? side.team) === side.team && sideCard(view, side, index));
  if (!options.teams) return h("section", { class: "team alone", "aria-label": t("lobby.freeForAll") }, cards());
  return Array.from({ length: options.teams }, (_, team) =>
    h("section", { class: "team" }, h("h2", null, t("lobby.team", { number: team + 1 })), cards(team)),
  );
}

/** Those who watch and do not play, and the way to join them. */
export function observers(view: LobbyView): Child {
  const { room, seat } = view;
  const members = room.members.filter(observes);
  const canObserve = seat && !observes(seat) && room.observable;
  if (members.length === 0 && !canObserve) return null;
  return [
    h(
      "div",
      { class: "spread" },
      h("h2", null, t("lobby.observers")),
      canObserve && button("observe", [icon("eye"), t("lobby.observe")], () => changeSeat(room, { side: OBSERVING })),
    ),
    members.map((member) => memberLine(view, member)),
    h("small", { class: "muted" }, t(members.length > 0 ? "lobby.observers.some" : "lobby.observers.none")),
  ];
}

function sideCard(view: LobbyView, side: Side, index: number): Markup {
  const players = view.room.members.filter((member) => member.side === index);
  const taken = takenSides(view.room);
  const empty = !taken[index];
  // Open sides are left out of the match, and with them their colours.
  const colour = taken.slice(0, index).filter(Boolean).length;
  const own = view.seat?.side === index;
  return h(
    "div",
    {
      class: `seat side-${colour}${empty ? " vacant" : ""}${own ? " own" : ""}`,
      role: "group",
      "aria-label": t("lobby.side", { number: index + 1 }),
    },
    empty ? h("span", { class: "race-mark" }) : raceMark(side.race),
    h(
      "div",
      { class: "seat-body" },
      empty && h("p", { class: "row occupant muted" }, t("lobby.openSide")),
      side.bot && botLine(view, side.bot, index),
      players.map((member) => memberLine(view, member)),
      h(
        "div",
        { class: "row seat-tools" },
        !empty && race(view, side, index),
        sideTools(view, side, index, players.length),
      ),
    ),
    teamButton(view, side, index),
  );
}

function race({ room, seat, hosting }: LobbyView, side: Side, index: number): Markup {
  const own = seat?.side === index;
  if (!own && !(hosting && side.bot)) return h("span", { class: "muted" }, t(`race.${side.race}`));
  return dropdown(
    { key: `race-${index}`, "aria-label": t("common.race") },
    RACES.map((one) => [one, t(`race.${one}`)]),
    side.race,
    (race) => (own ? changeSeat(room, { race }) : changeSide(room, index, { race })),
  );
}

function sideTools({ room, choices, seat, hosting }: LobbyView, side: Side, index: number, people: number): Child {
  const canSit =
    seat && seat.side !== index && !side.bot && (people === 0 || (room.options.shared && people < MAX_PARTNERS));
  const bots = choices.bots.map((bot): [string, string] => [bot, t(`bot.${bot}`)]);
  return [
    canSit && button(`sit-${index}`, t(people ? "lobby.share" : "lobby.sit"), () => changeSeat(room, { side: index })),
    hosting &&
      people === 0 &&
      dropdown(
        { key: `bot-${index}`, "aria-label": t("common.bot") },
        side.bot ? bots : [["", t("lobby.addBot")], ...bots],
        side.bot ?? "",
        (bot) => changeSide(room, index, { bot }),
      ),
  ];
}

function teamButton({ room, hosting }: LobbyView, side: Side, index: number): Child {
  if (!hosting || !room.options.teams) return null;
  const team = (side.team + 1) % room.options.teams;
  const move = () => changeSide(room, index, { team });
  return iconButton(`team-${index}`, team > 0 ? "arrow" : "back", t("lobby.moveToTeam", { number: team + 1 }), move);
}

function botLine({ room, hosting }: LobbyView, bot: string, index: number): Markup {
  return h(
    "div",
    { class: "row occupant" },
    h("b", null, t(`bot.${bot}`)),
    h("span", { class: "badge" }, icon("bot"), t("common.bot")),
    h("span", { class: "grow" }),
    hosting && iconButton(`free-${index}`, "close", t("lobby.removeBot"), () => changeSide(room, index, { bot: "" })),
  );
}

function memberLine({ room, seat, hosting }: LobbyView, member: Member): Markup {
  const { id, name } = member;
  const target = { id: room.id, player: id };
  const promote = async () =>
    (await confirmDialog(t("lobby.promoteQuestion", { name }), t("lobby.promoteAction"))) &&
    act("PUT /api/lobbies/{id}/host/{player}", target);
  const remove = async () =>
    (await confirmDialog(t("lobby.removeQuestion", { name }), t("lobby.removeAction"))) &&
    act("DELETE /api/lobbies/{id}/members/{player}", target);
  return h(
    "div",
    { key: id, class: "row occupant" },
    h("b", null, h("bdi", null, name)),
    id === seat?.id && member.guest && iconButton("rename", "edit", t("lobby.rename"), rename),
    id === room.members[0].id && h("span", { class: "badge accent" }, icon("crown"), t("lobby.host")),
    member.away
      ? h("span", { class: "badge bad" }, t("lobby.away"))
      : member.ready && h("span", { class: "badge good" }, icon("check"), t("lobby.ready")),
    room.ratable && member.wantsRated && h("span", { class: "badge" }, icon("trophy"), t("lobby.forPoints")),
    member.watching !== "closed" &&
      !observes(member) &&
      h("span", { class: "badge" }, icon("eye"), t(`lobby.watching.${member.watching}`)),
    h("span", { class: "grow" }),
    hosting &&
      id !== seat?.id &&
      h(
        "span",
        { class: "occupant-tools" },
        iconButton(`promote-${id}`, "crown", t("lobby.promote", { name }), promote),
        iconButton(`remove-${id}`, "close", t("lobby.remove", { name }), remove),
      ),
  );
}

function rename(): void {
  const name = field(t("lobby.yourName"), h("input", { name: "name", required: true, minlength: 2, maxlength: 24 }));
  openForm(t("lobby.rename"), name, h("button", { class: "primary" }, t("common.save")), async (data) => {
    await api("PUT /api/me/name", { body: { name: textOf(data, "name") } });
  });
}
