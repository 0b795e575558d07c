import { api, poll } from "../api/client.ts";
import type { Schemas } from "../api/routes.ts";
import { isCurrent } from "../api/status.ts";
import { type Child, find, h, icon, type Markup } from "../ui/dom.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { radio } from "../ui/fields.ts";
import { t } from "../ui/i18n.ts";
import { render } from "../ui/render.ts";
import { act } from "./actions.ts";
import { onChat, showChat } from "./chat.ts";
import { follow } from "./live.ts";
import { button, clock, friendsToInvite, iconButton, profileLink, raceMark } from "./parts.ts";
import { type PartyMember, RACES, type Search, type State } from "./state.ts";

type Mode = Schemas["onlineweb.NewSearch"]["mode"];

const REFRESH_MS = 3000;
const PARTY_SIZE = 4;

async function showQueues(): Promise<void> {
  const { online, queues } = await api("GET /api/queues");
  render(find("#online"), t("ranked.online", { count: online })).hidden = online === 0;
  for (const { mode, waiting } of queues) {
    render(
      find(`[data-mode="${mode}"] .mode-waiting`),
      waiting ? t("ranked.waiting", { count: waiting }) : t("ranked.nobody"),
    );
  }
}

function searchButton({ me, party, search }: State, mode: Mode): Markup {
  if (search?.mode === mode) return button(`search-${mode}`, t("ranked.stop"), () => act("DELETE /api/search"), "");
  if (party && party.members.length > Number.parseInt(mode, 10))
    return h("button", { disabled: true }, t("ranked.partyTooLarge"));
  if (party && party.members[0]?.id !== me.id) return h("button", { disabled: true }, t("ranked.leaderSearches"));
  const onclick = () => act("POST /api/search", { body: { mode } });
  return h(
    "button",
    { class: "primary", key: `search-${mode}`, disabled: search !== undefined, onclick },
    t("ranked.search", { mode }),
  );
}

function searchPanel(search: Search, inParty: boolean): Child {
  return [
    h("span", { class: "radar", "aria-hidden": true }),
    h(
      "div",
      { class: "grow" },
      h("h2", null, t("ranked.searching", { mode: search.mode }), " ", clock(search.since, "up")),
      h("p", { class: "muted" }, t(inParty ? "ranked.aroundParty" : "ranked.around", { points: search.strength })),
    ),
    h("a", { class: "button", href: "/" }, icon("bot"), t("ranked.playBots")),
  ];
}

function raceChoice(race: string, chosen: string): Markup {
  const input = radio({ name: "race" }, race === chosen, () => act("PUT /api/search/race", { body: { race } }));
  return h("label", null, input, raceMark(race), h("span", null, t(`race.${race}`)));
}

function memberLine(member: PartyMember, leads: boolean, manageable: boolean): Markup {
  const { id, name } = member;
  const promote = async () =>
    (await confirmDialog(t("party.promoteQuestion", { name }), t("lobby.promoteAction"))) &&
    act("PUT /api/party/leader/{id}", { id });
  const remove = async () =>
    (await confirmDialog(t("party.removeQuestion", { name }), t("lobby.removeAction"))) &&
    act("DELETE /api/party/members/{id}", { id });
  return h(
    "li",
    { key: id },
    raceMark(member.race),
    h("div", { class: "grow who" }, profileLink(member), h("span", { class: "muted" }, t(`race.${member.race}`))),
    leads && h("span", { class: "badge accent" }, icon("crown"), t("party.leader")),
    (member.away || member.busy) && h("span", { class: "badge bad" }, t(member.away ? "lobby.away" : "party.busy")),
    manageable && [
      iconButton(`promote-${id}`, "crown", t("party.promote", { name }), promote),
      iconButton(`remove-${id}`, "close", t("lobby.remove", { name }), remove),
    ],
  );
}

function showParty(state: State): void {
  const members = state.party?.members ?? [];
  const leading = members[0]?.id === state.me.id;
  const lines = members.map((member, index) => memberLine(member, index === 0, leading && index > 0));
  render(find("#party"), state.party ? h("ul", { class: "list" }, lines) : h("p", { class: "empty" }, t("party.none")));
  render(
    find("#party-tools"),
    state.party && button("leave", t("party.leave"), () => act("DELETE /api/party"), "quiet small"),
  );
  render(
    find("#friends"),
    members.length < PARTY_SIZE
      ? friendsToInvite(state, "party", members)
      : h("p", { class: "muted" }, t("party.full")),
  );
}

onChat((body) => api("POST /api/party/messages", { body }));
follow((state, previous) => {
  // Only a player who may search has these parts, and a guest gains them by signing up in another tab.
  if (!document.querySelector("#party")) return;
  for (const card of document.querySelectorAll<HTMLElement>("[data-mode]")) {
    const mode = card.dataset.mode as Mode;
    card.classList.toggle("chosen", state.search?.mode === mode);
    render(find(".mode-action", HTMLElement, card), searchButton(state, mode));
  }
  find("#search").hidden = !state.search;
  render(find("#search"), state.search && searchPanel(state.search, state.party !== undefined));
  render(
    find("#races"),
    RACES.map((race) => raceChoice(race, state.race)),
  );
  showParty(state);
  showChat(state.party?.messages);
  if (previous && previous.search?.mode !== state.search?.mode && !state.match && isCurrent()) void attempt(showQueues);
});

void attempt(showQueues);
poll(REFRESH_MS, showQueues);
