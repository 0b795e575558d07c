/** The sides of a lobby, by team. */
import { api } from "../ui/api.ts";
import { type Child, h, icon } from "../ui/dom.ts";
import { confirmDialog, onSubmit, openDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import type { Outlook } from "./outlook.ts";
import { button, iconButton, raceMark, select, takenSides } from "./parts.ts";
import { type Member, RACES, type Side } from "./state.ts";

const MAX_PARTNERS = 4;

export function teams(outlook: Outlook): Child {
  const { options, sides } = outlook.room;
  const cards = (team?: number) =>
    sides.map((side, index) => (team ?? side.team) === side.team && sideCard(outlook, side, index));
  if (!options.teams) return h("section", { class: "team alone", "aria-label": t("lobby.freeForAll") }, cards());
  return Array.from({ length: options.teams }, (_, team) =>
    h("section", { class: "team" }, h("h2", null, t("lobby.team", { number: team + 1 })), cards(team)),
  );
}

function sideCard(outlook: Outlook, side: Side, index: number): HTMLElement {
  const players = outlook.room.members.filter((member) => member.side === index);
  const taken = takenSides(outlook.room);
  const empty = !taken[index];
  // Open sides are left out of the match, and with them their colours.
  const colour = taken.slice(0, index).filter(Boolean).length;
  const own = outlook.seat?.side === index;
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
      empty && h("p", { class: "occupant muted" }, t("lobby.openSide")),
      side.bot && botLine(outlook, side.bot, index),
      players.map((member) => memberLine(outlook, member)),
      h(
        "div",
        { class: "seat-tools" },
        !empty && race(outlook, side, index),
        sideTools(outlook, side, index, players.length),
      ),
    ),
    teamButton(outlook, side, index),
  );
}

function race({ path, seat, hosting }: Outlook, side: Side, index: number): HTMLElement {
  const own = seat?.side === index;
  if (!own && !(hosting && side.bot)) return h("span", { class: "muted" }, t(`race.${side.race}`));
  return select(
    `race-${index}-${own}`,
    t("common.race"),
    side.race,
    RACES.map((one) => [one, t(`race.${one}`)]),
    (race) => act("PATCH", own ? `${path}/seat` : `${path}/sides/${index}`, { race }),
  );
}

function sideTools({ room, choices, path, seat, hosting }: Outlook, side: Side, index: number, people: number): Child {
  const change = (body: Partial<Side>) => act("PATCH", `${path}/sides/${index}`, body);
  const canSit =
    seat && seat.side !== index && !side.bot && (people === 0 || (room.options.shared && people < MAX_PARTNERS));
  const bots = choices.bots.map((bot): [string, string] => [bot, t(`bot.${bot}`)]);
  return [
    canSit &&
      button(`sit-${index}`, t(people ? "lobby.share" : "lobby.sit"), () =>
        act("PATCH", `${path}/seat`, { side: index }),
      ),
    hosting &&
      people === 0 &&
      select(
        `bot-${index}`,
        t("common.bot"),
        side.bot ?? "",
        side.bot ? bots : [["", t("lobby.addBot")], ...bots],
        (bot) => change({ bot }),
      ),
  ];
}

function teamButton({ room, path, hosting }: Outlook, side: Side, index: number): Child {
  if (!hosting || !room.options.teams) return null;
  const team = (side.team + 1) % room.options.teams;
  const move = () => act("PATCH", `${path}/sides/${index}`, { team });
  return iconButton(`team-${index}`, team > 0 ? "arrow" : "back", t("lobby.moveToTeam", { number: team + 1 }), move);
}

function botLine({ path, hosting }: Outlook, bot: string, index: number): HTMLElement {
  return h(
    "div",
    { class: "occupant" },
    h("b", null, t(`bot.${bot}`)),
    h("span", { class: "badge" }, icon("bot"), t("common.bot")),
    h("span", { class: "grow" }),
    hosting &&
      iconButton(`free-${index}`, "close", t("lobby.removeBot"), () =>
        act("PATCH", `${path}/sides/${index}`, { bot: "" }),
      ),
  );
}

function memberLine({ room, path, seat, hosting }: Outlook, member: Member): HTMLElement {
  const { id, name } = member;
  const remove = async () =>
    (await confirmDialog(t("lobby.removeQuestion", { name }), t("lobby.removeAction"))) &&
    act("DELETE", `${path}/members/${id}`);
  return h(
    "div",
    { class: "occupant" },
    h("b", null, h("bdi", null, name)),
    id === seat?.id && member.guest && iconButton("rename", "edit", t("lobby.rename"), () => rename(path)),
    id === room.members[0].id && h("span", { class: "badge accent" }, icon("crown"), t("lobby.host")),
    member.away
      ? h("span", { class: "badge bad" }, t("lobby.away"))
      : member.ready && h("span", { class: "badge good" }, icon("check"), t("lobby.ready")),
    room.ratable && member.wantsRated && h("span", { class: "badge" }, icon("trophy"), t("lobby.forPoints")),
    member.watching !== "closed" && h("span", { class: "badge" }, icon("eye"), t(`lobby.watching.${member.watching}`)),
    h("span", { class: "grow" }),
    hosting &&
      id !== seat?.id &&
      h(
        "span",
        { class: "occupant-tools" },
        iconButton(`promote-${id}`, "crown", t("lobby.promote", { name }), () => act("PUT", `${path}/host/${id}`)),
        iconButton(`remove-${id}`, "close", t("lobby.remove", { name }), remove),
      ),
  );
}

export function setName(name: unknown): Promise<unknown> {
  return api("PUT", "/api/me/name", { name });
}

function rename(path: string): void {
  const form = h(
    "form",
    { class: "stack" },
    h(
      "label",
      { class: "field" },
      h("span", null, t("lobby.yourName")),
      h("input", { name: "name", required: true, minlength: 2, maxlength: 24 }),
    ),
    h(
      "div",
      { class: "actions" },
      button("cancel", t("common.cancel"), () => dialog.close(), ""),
      h("button", { class: "primary" }, t("common.save")),
    ),
  );
  const dialog = openDialog(t("lobby.rename"), form);
  onSubmit(form, async (data) => {
    await setName(data.get("name"));
    dialog.close();
    // An empty change has everyone read the lobby again.
    await act("PATCH", `${path}/seat`, {});
  });
}
