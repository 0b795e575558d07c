import { ApiError, api, ensureGuest, me, poll } from "../api/client.ts";
import type { Schemas } from "../api/routes.ts";
import { type Watching, watchings } from "../match/protocol.ts";
import { boot, type Child, find, h, icon } from "../ui/dom.ts";
import { attempt, copyText, onSubmit, textOf } from "../ui/feedback.ts";
import { type Choice, dropdown } from "../ui/fields.ts";
import { type Params, t } from "../ui/i18n.ts";
import { goTo } from "../ui/navigation.ts";
import { refresh } from "../ui/refresh.ts";
import { render } from "../ui/render.ts";
import { act, callOrLeaveFirst } from "./actions.ts";
import { onChat, showChat } from "./chat.ts";
import { follow } from "./live.ts";
import type { Choices, LobbyView } from "./lobby_view.ts";
import { optionFields } from "./options.ts";
import { button, clock, friendsToInvite, layoutName, sizeName, takenSides, tickBox } from "./parts.ts";
import { sentInvitations } from "./sent_invitations.ts";
import { observers, teams } from "./sides.ts";
import { type Member, observes, type Room } from "./state.ts";

/** Onlookers are not told of changes. */
const REFRESH_MS = 3000;

const { room: first, choices } = boot<{ room: Room; choices: Choices }>();
const { id } = first;
const joinForm = find("#join", HTMLFormElement);
const link = find("#link", HTMLInputElement);
let member: Member | undefined;

onChat((body) => api("POST /api/lobbies/{id}/messages", { id, body }));
link.addEventListener("focus", () => link.select());
find("#copy").addEventListener("click", () => copyText(link.value));

onSubmit("#join", async (data) => {
  const name = textOf(data, "name").trim();
  const player = await ensureGuest();
  if (name && name !== player.name) await api("PUT /api/me/name", { body: { name } });
  await callOrLeaveFirst(data.has("observe") ? "POST /api/lobbies/{id}/observers" : "POST /api/lobbies/{id}/seat", {
    id,
  });
  await refresh();
});

function show(room: Room): void {
  member = room.members.find(({ id }) => id === me()?.id);
  const seat = room.playing ? undefined : member;
  const view = { room, choices, seat, hosting: seat === room.members[0] };
  joinForm.hidden = member !== undefined || !(room.open || room.observable);
  find("#join-players", HTMLButtonElement).disabled = !room.open;
  find("#join-observers").hidden = !room.observable;
  for (const note of joinForm.querySelectorAll("#seat-free"))
    render(note, t(room.open ? "lobby.seatFree" : "lobby.observersOnly"));
  render(find("#title"), t("lobby.title", { name: room.members[0].name }));
  render(find("#summary"), summary(room));
  render(find("#teams"), teams(view));
  render(find("#observers"), observers(view));
  render(find("#options"), optionFields(view));
  render(find("#controls"), controls(view));
  showChat(member && (room.messages ?? []));
}

function summary(room: Room): Child {
  return [
    h(
      "span",
      { class: "badge" },
      icon(room.public ? "globe" : "lock"),
      t(room.public ? "lobby.public" : "lobby.private"),
    ),
    h("span", { class: "badge" }, layoutName(room)),
    h("span", { class: "badge" }, sizeName(room.options)),
    room.members.some(observes) && h("span", { class: "badge" }, icon("eye"), t("lobby.observed")),
    room.rated && h("span", { class: "badge accent" }, icon("trophy"), t("lobby.rated")),
    room.fillBy && h("span", { class: "badge accent" }, icon("clock"), t("lobby.closesIn"), clock(room.fillBy, "down")),
  ];
}

function controls({ room, seat, hosting }: LobbyView): Child {
  const leave = button("leave", t("lobby.leave"), () => act("DELETE /api/lobbies/current"), "quiet");
  if (room.playing) {
    const open = room.match && h("a", { class: "button primary", href: `/matches/${room.match}` }, t("lobby.toMatch"));
    return [h("p", { class: "grow" }, t("lobby.playing")), member && leave, open];
  }
  if (!seat) return !room.open && !room.observable && h("p", { class: "grow" }, t("lobby.noSeat"));
  const plays = !observes(seat);
  const vacant = takenSides(room).includes(false);
  const change = (body: Schemas["lobby.SeatChange"]) => act("PATCH /api/lobbies/{id}/seat", { id, body });
  return [
    h(
      "div",
      { class: "lobby-status" },
      h("p", { role: "status" }, progress(room, seat, vacant)),
      plays &&
        room.ratable &&
        tickBox("rated", t("lobby.wantRated", { mode: room.ratable }), seat.wantsRated, (wantsRated) =>
          change({ wantsRated }),
        ),
      plays &&
        room.members.filter((one) => !observes(one)).length > 1 &&
        consentField(room, seat, (watching) => change({ watching })),
    ),
    leave,
    hosting &&
      vacant &&
      button(
        "fill",
        [icon("bot"), t("lobby.fill")],
        () => act("POST /api/lobbies/{id}/bots", { id, body: { bot: "normal" } }),
        "",
      ),
    hosting
      ? h(
          "button",
          { class: "primary large", key: "start", disabled: room.obstacle !== undefined, onclick: start },
          icon("play"),
          t("lobby.start"),
        )
      : plays &&
        button(
          "ready",
          t(seat.ready ? "lobby.notReady" : "lobby.getReady"),
          () => change({ ready: !seat.ready }),
          seat.ready ? "large" : "primary large",
        ),
  ];
}

function consentField(room: Room, seat: Member, choose: (watching: Watching) => unknown): Child {
  const label = t("watching.label");
  const choices = watchings.map((watching): Choice<Watching> => [watching, t(`watching.choice.${watching}`)]);
  return [
    h(
      "label",
      { class: "lobby-watching" },
      label,
      dropdown({ key: "watching", "aria-label": label }, choices, seat.watching, choose),
    ),
    h("small", { class: "muted" }, t(`watching.now.${room.watching}`)),
  ];
}

function progress({ obstacle, members }: Room, seat: Member, vacant: boolean): string {
  const hosting = seat === members[0];
  if (!hosting && !seat.ready && !observes(seat)) return t("lobby.waiting.you");
  if (obstacle) return t(`lobby.waiting.${obstacle.code}`, obstacle.params as Params);
  if (!hosting) return t("lobby.waiting.host");
  return t(vacant ? "lobby.readyWithGaps" : "lobby.allReady");
}

/** The live channel then takes everyone to the match, the host included. */
function start(): Promise<boolean> {
  return act("POST /api/lobbies/{id}/match", { id });
}

show(first);

follow((state, previous) => {
  const room = state.lobby?.id === id ? state.lobby : undefined;
  find("#invite").hidden = !room || state.me.guest;
  render(find("#sent"), room && !room.playing && sentInvitations(state, id));
  if (room) {
    show(room);
    render(find("#friends"), friendsToInvite(state, "lobby", room.members));
  } else if (member && state.notice?.code === "offlineInLobby" && previous?.notice?.id !== state.notice.id) {
    // The player did not choose to leave, and may take a seat again.
    member = undefined;
    void attempt(lookOn);
  } else if (previous?.lobby?.id === id || member) {
    goTo("/lobbies", { replace: true });
  }
});

poll(REFRESH_MS, lookOn);

/** Shows the lobby to someone who has no seat in it, and says whether it is still open. */
async function lookOn(): Promise<boolean> {
  if (member) return true;
  try {
    const room = await api("GET /api/lobbies/{id}", { id });
    if (!member) show(room);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "unknownLobby") throw error;
    joinForm.hidden = true;
    render(find("#teams"));
    render(find("#observers"));
    showChat(undefined);
    render(find("#controls"), h("p", { role: "alert" }, error.message));
    return false;
  }
  return true;
}
