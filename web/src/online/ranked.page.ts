import { api } from "../ui/api.ts";
import { type Child, find, h, icon } from "../ui/dom.ts";
import { attempt } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { act, poll } from "./actions.ts";
import { mountChat } from "./chat.ts";
import { follow } from "./live.ts";
import { button, clock, friendsToInvite, iconButton, profileLink, raceMark } from "./parts.ts";
import { type PartyMember, RACES, type Search, type State } from "./state.ts";
import { update } from "./update.ts";

const REFRESH_MS = 3000;
const PARTY_SIZE = 4;

async function showQueues(): Promise<void> {
  const { online, queues } = await api<{ online: number; queues: { mode: string; waiting: number }[] }>(
    "GET",
    "/api/queues",
  );
  Object.assign(find("#online"), { hidden: online === 0, textContent: t("ranked.online", { count: online }) });
  for (const { mode, waiting } of queues) {
    find(`[data-mode="${mode}"] .mode-waiting`).textContent = waiting
      ? t("ranked.waiting", { count: waiting })
      : t("ranked.nobody");
  }
}

function searchButton({ me, party, search }: State, mode: string): HTMLElement {
  if (search?.mode === mode) return button(`search-${mode}`, t("ranked.stop"), () => act("DELETE", "/api/search"), "");
  if (party && party.members.length > Number.parseInt(mode, 10))
    return h("button", { disabled: true }, t("ranked.partyTooLarge"));
  if (party && party.members[0]?.id !== me.id) return h("button", { disabled: true }, t("ranked.leaderSearches"));
  const onclick = () => act("POST", "/api/search", { mode });
  return h(
    "button",
    { class: "primary", "data-key": `search-${mode}`, disabled: search !== undefined, onclick },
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

function raceChoice(race: string, chosen: string): HTMLElement {
  const onchange = () => act("PUT", "/api/search/race", { race });
  const input = h("input", {
    type: "radio",
    name: "race",
    "data-key": `race-${race}`,
    checked: race === chosen,
    onchange,
  });
  return h("label", null, input, raceMark(race), h("span", null, t(`race.${race}`)));
}

function memberLine(member: PartyMember, leads: boolean, manageable: boolean): HTMLElement {
  const { id, name } = member;
  return h(
    "li",
    null,
    raceMark(member.race),
    h("div", { class: "grow who" }, profileLink(member), h("span", { class: "muted" }, t(`race.${member.race}`))),
    leads && h("span", { class: "badge accent" }, icon("crown"), t("party.leader")),
    (member.away || member.busy) && h("span", { class: "badge bad" }, t(member.away ? "lobby.away" : "party.busy")),
    manageable && [
      iconButton(`promote-${id}`, "crown", t("party.promote", { name }), () => act("PUT", `/api/party/leader/${id}`)),
      iconButton(`remove-${id}`, "close", t("lobby.remove", { name }), () => act("DELETE", `/api/party/members/${id}`)),
    ],
  );
}

function showParty(state: State): void {
  const members = state.party?.members ?? [];
  const leading = members[0]?.id === state.me.id;
  const lines = members.map((member, index) => memberLine(member, index === 0, leading && index > 0));
  update(find("#party"), state.party ? h("ul", { class: "list" }, lines) : h("p", { class: "empty" }, t("party.none")));
  update(
    find("#party-tools"),
    state.party && button("leave", t("party.leave"), () => act("DELETE", "/api/party"), "quiet small"),
  );
  update(
    find("#friends"),
    members.length < PARTY_SIZE
      ? friendsToInvite(state, "party", members)
      : h("p", { class: "muted" }, t("party.full")),
  );
}

if (document.querySelector("#party")) {
  const showChat = mountChat("/api/party/messages");
  follow((state, previous) => {
    for (const card of document.querySelectorAll<HTMLElement>("[data-mode]")) {
      const mode = card.dataset.mode ?? "";
      card.classList.toggle("chosen", state.search?.mode === mode);
      update(find(".mode-action", HTMLElement, card), searchButton(state, mode));
    }
    find("#search").hidden = !state.search;
    update(find("#search"), state.search && searchPanel(state.search, state.party !== undefined));
    update(
      find("#races"),
      RACES.map((race) => raceChoice(race, state.race)),
    );
    showParty(state);
    showChat(state.party?.messages);
    if (previous && previous.search?.mode !== state.search?.mode && !state.match) void attempt(showQueues);
  });
}

void attempt(showQueues);
poll(REFRESH_MS, showQueues);
