import { api } from "../ui/api.ts";
import { type Child, find, h } from "../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { act, challenge } from "./actions.ts";
import { follow } from "./live.ts";
import { button, iconButton, inviteButton, profileLink, status } from "./parts.ts";
import type { Friend, Player, State } from "./state.ts";
import { update } from "./update.ts";

const form = find("#find", HTMLFormElement);
onSubmit(form, async (data) => {
  const name = String(data.get("name"));
  if (data.get("intent") === "challenge") return challenge({ name });
  await api("POST", "/api/friends", { name });
  form.reset();
});

function section(title: string, lines: HTMLElement[], whenEmpty?: string): Child {
  if (lines.length === 0 && !whenEmpty) return null;
  const content = lines.length > 0 ? h("ul", { class: "list" }, lines) : h("p", { class: "empty" }, whenEmpty);
  return h("section", { class: "card", "aria-label": title }, h("h2", null, title), content);
}

function line(player: Player, detail: Child, ...actions: Child[]): HTMLElement {
  return h(
    "li",
    null,
    h(
      "span",
      { class: `avatar side-${(player.id.codePointAt(0) ?? 0) % 8}`, "aria-hidden": true },
      [...player.name][0],
    ),
    h("div", { class: "grow who" }, profileLink(player), detail),
    h("div", { class: "line-tools" }, actions),
  );
}

function blockButton({ id, name }: Player): HTMLElement {
  const block = async () =>
    (await confirmDialog(t("friends.blockQuestion", { name }), t("friends.blockAction"))) &&
    act("PUT", `/api/blocks/${id}`);
  return iconButton(`block-${id}`, "lock", t("friends.block", { name }), block);
}

function friendLine(state: State, friend: Friend): HTMLElement {
  const { id, name } = friend;
  const absentFrom = (members: Player[] = []) => !members.some((member) => member.id === id);
  const remove = async () =>
    (await confirmDialog(t("friends.removeQuestion", { name }), t("lobby.removeAction"))) &&
    act("DELETE", `/api/friends/${id}`);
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

function requestLine(player: Player): HTMLElement {
  const { id } = player;
  return line(
    player,
    null,
    button(`accept-${id}`, t("invitation.accept"), () => act("POST", "/api/friends", { id }), "primary small"),
    button(`decline-${id}`, t("invitation.decline"), () => act("DELETE", `/api/friends/${id}`), "quiet small"),
    blockButton(player),
  );
}

function undoLines(players: Player[], collection: string, label: string): HTMLElement[] {
  return players.map((player) =>
    line(
      player,
      null,
      button(
        `${collection}-${player.id}`,
        label,
        () => act("DELETE", `/api/${collection}/${player.id}`),
        "quiet small",
      ),
    ),
  );
}

follow((state) => {
  const friends = state.friends.toSorted((a, b) => Number(a.status === "offline") - Number(b.status === "offline"));
  update(
    find("#lists"),
    section(t("friends.requests"), state.incoming.map(requestLine)),
    section(
      t("friends.yours"),
      friends.map((friend) => friendLine(state, friend)),
      t("friends.none"),
    ),
  );
  update(
    find("#others"),
    section(t("friends.sent"), undoLines(state.outgoing, "friends", t("invitation.withdraw"))),
    section(t("friends.blocked"), undoLines(state.blocked, "blocks", t("friends.unblock"))),
  );
});
