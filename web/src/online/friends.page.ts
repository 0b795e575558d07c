import { api } from "../api/client.ts";
import { type Child, find, h, type Markup } from "../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, textOf } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { render } from "../ui/render.ts";
import { act, challenge } from "./actions.ts";
import { follow } from "./live.ts";
import { button, iconButton, inviteButton, profileLink, status } from "./parts.ts";
import type { Friend, Player, State } from "./state.ts";

onSubmit("#find", async (data, form) => {
  const name = textOf(data, "name");
  if (data.get("intent") === "challenge") return challenge({ name });
  await api("POST /api/friends", { body: { name } });
  form.reset();
});

function section(title: string, lines: Markup[], whenEmpty?: string): Child {
  if (lines.length === 0 && !whenEmpty) return null;
  const content = lines.length > 0 ? h("ul", { class: "list" }, lines) : h("p", { class: "empty" }, whenEmpty);
  return h("section", { class: "card", "aria-label": title }, h("h2", null, title), content);
}

function line(player: Player, detail: Child, ...actions: Child[]): Markup {
  return h(
    "li",
    { key: player.id },
    h(
      "span",
      { class: `avatar side-${(player.id.codePointAt(0) ?? 0) % 8}`, "aria-hidden": true },
      [...player.name][0],
    ),
    h("div", { class: "grow who" }, profileLink(player), detail),
    h("div", { class: "line-tools" }, actions),
  );
}

function blockButton({ id, name }: Player): Markup {
  const block = async () =>
    (await confirmDialog(t("friends.blockQuestion", { name }), t("friends.blockAction"))) &&
    act("PUT /api/blocks/{id}", { id });
  return iconButton(`block-${id}`, "lock", t("friends.block", { name }), block);
}

function friendLine(state: State, friend: Friend): Markup {
  const { id, name } = friend;
  const absentFrom = (members: Player[] = []) => !members.some((member) => member.id === id);
  const remove = async () =>
    (await confirmDialog(t("friends.removeQuestion", { name }), t("lobby.removeAction"))) &&
    act("DELETE /api/friends/{id}", { id });
  return line(
    friend,
    status(friend),
    friend.status !== "offline" && [
      absentFrom(state.party?.members) && inviteButton(state, friend, "party", t("friends.inviteToParty")),
      state.lobby
        ? absentFrom(state.lobby.members) && inviteButton(state, friend, "lobby", t("friends.inviteToLobby"))
        : button(`challenge-${id}`, t("friends.challenge"), () => attempt(() => challenge({ id }))),
    ],
    iconButton(`remove-${id}`, "close", t("lobby.remove", { name }), remove),
    blockButton(friend),
  );
}

function requestLine(player: Player): Markup {
  const { id } = player;
  return line(
    player,
    null,
    button(`accept-${id}`, t("invitation.accept"), () => act("POST /api/friends", { body: { id } }), "primary small"),
    button(`decline-${id}`, t("invitation.decline"), () => act("DELETE /api/friends/{id}", { id }), "quiet small"),
    blockButton(player),
  );
}

function undoLines(players: Player[], list: "friends" | "blocks", label: string): Markup[] {
  const undo = ({ id }: Player) =>
    button(`${list}-${id}`, label, () => act(`DELETE /api/${list}/{id}`, { id }), "quiet small");
  return players.map((player) => line(player, null, undo(player)));
}

follow((state) => {
  const friends = state.friends.toSorted((a, b) => Number(a.status === "offline") - Number(b.status === "offline"));
  render(
    find("#lists"),
    section(t("friends.requests"), state.incoming.map(requestLine)),
    section(
      t("friends.yours"),
      friends.map((friend) => friendLine(state, friend)),
      t("friends.none"),
    ),
  );
  render(
    find("#others"),
    section(t("friends.sent"), undoLines(state.outgoing, "friends", t("invitation.withdraw"))),
    section(t("friends.blocked"), undoLines(state.blocked, "blocks", t("friends.unblock"))),
  );
});
