/** Small pieces that the online pages share. */
import { isCurrent } from "../api/status.ts";
import { type Child, h, icon, type Markup } from "../ui/dom.ts";
import { checkbox } from "../ui/fields.ts";
import { formatClock, t } from "../ui/i18n.ts";
import { render } from "../ui/render.ts";
import { act } from "./actions.ts";
import { serverNow } from "./live.ts";
import type { Friend, Options, Player, Room, State } from "./state.ts";

export function button(key: string, label: Child, onclick: () => unknown, style = "small"): Markup {
  return h("button", { type: "button", class: style, key, onclick }, label);
}

export function iconButton(key: string, symbol: string, label: string, onclick: () => unknown): Markup {
  return h(
    "button",
    { type: "button", class: "quiet small icon-only", key, "aria-label": label, title: label, onclick },
    icon(symbol),
  );
}

export function tickBox(key: string, label: Child, checked: boolean, choose: (checked: boolean) => unknown): Markup {
  return h("label", { class: "tick" }, checkbox({ key }, checked, choose), h("span", null, label));
}

export function profileLink(player: Player): Markup {
  return h("a", { class: "player-name", href: `/players/${player.id}` }, h("bdi", null, player.name));
}

export function raceMark(race: string): Markup {
  return h("span", { class: `race-mark race-${race}`, "aria-hidden": true }, race === "random" ? "?" : icon(race));
}

export function status(friend: Friend): Markup {
  return h("span", { class: `presence presence-${friend.status}` }, t(`presence.${friend.status}`));
}

export function takenSides({ sides, members }: Room): boolean[] {
  return sides.map((side, index) => side.bot !== undefined || members.some((member) => member.side === index));
}

/** Names a layout as "2v2" or "Free-for-all". */
export function layoutName({ options, sides }: Room): string {
  if (!options.teams) return t("lobby.freeForAll");
  const sizes = Array.from({ length: options.teams }, (_, team) => sides.filter((side) => side.team === team).length);
  return sizes.filter(Boolean).join("v");
}

export function sizeName({ size }: Pick<Options, "size">): string {
  return t(`mapSize.${size}`).replace(/^mapSize.*/, `${size}×${size}`);
}

export function inviteButton(state: State, friend: Player, kind: "lobby" | "party", label: string): Markup {
  const sent = state.invitations.find((one) => one.kind === kind && one.to.id === friend.id);
  const key = `invite-${kind}-${friend.id}`;
  if (!sent) return button(key, label, () => act("POST /api/invitations", { body: { kind, id: friend.id } }));
  const withdraw = () => act("DELETE /api/invitations/{id}", { id: sent.id });
  const attributes = { key, class: "small quiet", title: t("invitation.withdraw"), onclick: withdraw };
  return h("button", attributes, icon("check"), t("invitation.sent"));
}

/** Lists the friends who are online and not yet in the group. */
export function friendsToInvite(state: State, kind: "lobby" | "party", present: Player[]): Child {
  const friends = state.friends.filter(
    (friend) => friend.status !== "offline" && !present.some(({ id }) => id === friend.id),
  );
  if (friends.length === 0)
    return h("p", { class: "muted" }, t("friends.noneToInvite"), " ", h("a", { href: "/friends" }, t("friends.find")));
  return h(
    "ul",
    { class: "list" },
    friends.map((friend) =>
      h(
        "li",
        { key: friend.id },
        h("div", { class: "grow who" }, profileLink(friend), status(friend)),
        inviteButton(state, friend, kind, t("invitation.invite")),
      ),
    ),
  );
}

/** Shows the time since a moment, or with `down` the time left until it. */
export function clock(moment: string, direction: "up" | "down"): Markup {
  const attributes = { key: moment, role: "timer", class: "timer", "data-moment": moment, "data-direction": direction };
  return h("span", attributes, clockText(moment, direction));
}

function clockText(moment = "", direction = ""): string {
  const seconds = (serverNow() - Date.parse(moment)) / 1000;
  return formatClock(direction === "up" ? seconds : Math.ceil(-seconds));
}

setInterval(() => {
  if (!isCurrent()) return;
  for (const timer of document.querySelectorAll<HTMLElement>(".timer[data-moment]")) {
    render(timer, clockText(timer.dataset.moment, timer.dataset.direction));
  }
}, 250);
