import { type Player, playerName } from "../moat/player.ts";
import { type Outcome, TICKS_PER_SECOND } from "../moat/view.ts";
import { ApiError, api, me } from "../ui/api.ts";
import { boot, fill, find, h, icon, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { formatClock, formatNumber, formatWhen, t } from "../ui/i18n.ts";

type Member = Player & { team: number };

interface Replay {
  id: string;
  ticks: number;
  outcome: Outcome | null;
  participants: Member[] | null;
  created: string;
  uploaded: boolean;
  bytes: number;
}

interface LiveMatch {
  id: string;
  game: string;
  seats: Member[];
  created: string;
}

const { maxBytes } = boot<{ maxBytes: number }>();
const list = find("#replays");
const more = find("#more");
const refusal = find("#refusal");
const file = find("#file", HTMLInputElement);
let shelf = "";
let older: Replay[] = [];

function lineUp(members: Member[], winners: number[] = []): HTMLElement {
  const teams = [...new Set(members.map(({ team }) => team))].map((team) =>
    members.filter((member) => member.team === team),
  );
  const named = (member: Member) =>
    h("span", null, h("span", { class: `swatch side-${member.side}` }), h("bdi", null, playerName(member)));
  const trophy = h("span", { class: "winner", role: "img", "aria-label": t("replays.winner") }, icon("trophy"));
  const parts = teams.map((team, place) => [
    place > 0 && h("span", { class: "muted" }, t("replays.against")),
    team.map(named),
    team.some(({ side }) => winners.includes(side)) && trophy,
  ]);
  return h("p", { class: "line-up" }, members.length > 0 ? parts : t("replays.unnamed"));
}

function replayRow(replay: Replay): HTMLElement {
  const remove = async () => {
    if (!(await confirmDialog(t("replays.confirmDelete"), t("common.delete")))) return;
    await api("DELETE", `/api/replays/${replay.id}`);
    row.remove();
    find("#none").hidden = list.children.length > 0;
  };
  const facts = [
    formatClock(replay.ticks / TICKS_PER_SECOND),
    formatWhen(replay.created),
    t("replays.size", { kilobytes: formatNumber(Math.ceil(replay.bytes / 1000)) }),
    replay.uploaded && t("replays.uploaded"),
  ];
  const row = h(
    "li",
    null,
    h(
      "div",
      { class: "grow" },
      lineUp(replay.participants ?? [], replay.outcome?.winners ?? []),
      h("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
    replay.uploaded &&
      h(
        "button",
        { class: "quiet small", "aria-label": t("common.delete"), onclick: () => attempt(remove) },
        icon("trash"),
      ),
    h(
      "a",
      { class: "button quiet small", href: `/api/replays/${replay.id}/file`, "aria-label": t("moat.replay.download") },
      icon("download"),
    ),
    h("a", { class: "button small", href: `/matches/${replay.id}/replay` }, icon("play"), t("replays.watch")),
  );
  return row;
}

async function fetchPage(before?: string): Promise<Replay[]> {
  const query = new URLSearchParams({ mine: String(shelf === "mine"), ...(before && { before }) });
  return shelf === "mine" && !me() ? [] : api<Replay[]>("GET", `/api/replays?${query}`);
}

/** Adds a page to the list, and fetches the next to know whether there is one. */
async function showPage(page: Replay[]): Promise<void> {
  const asked = shelf;
  list.append(...page.map(replayRow));
  find("#none").hidden = list.children.length > 0;
  more.hidden = true;
  const next = page.length > 0 ? await fetchPage(page.at(-1)?.created) : [];
  if (asked !== shelf) return;
  older = next;
  more.hidden = older.length === 0;
}

async function showShelf(name: string): Promise<void> {
  shelf = name;
  for (const tab of document.querySelectorAll<HTMLElement>("[data-shelf]"))
    tab.ariaPressed = String(tab.dataset.shelf === name);
  const page = await fetchPage();
  if (name !== shelf) return;
  list.replaceChildren();
  await showPage(page);
}

async function showLive(): Promise<void> {
  const matches = (await api<LiveMatch[]>("GET", "/api/live-matches")).filter(({ game }) => game === "moat");
  const row = ({ id, seats, created }: LiveMatch) =>
    h(
      "li",
      null,
      h(
        "div",
        { class: "grow" },
        lineUp(seats),
        h("small", { class: "muted" }, t("replays.started", { when: formatWhen(created) })),
      ),
      h("a", { class: "button small", href: `/matches/${id}` }, icon("eye"), t("replays.spectate")),
    );
  fill(find("#live ul"), matches.map(row));
  find("#live").hidden = matches.length === 0;
}

async function upload(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  refusal.hidden = true;
  try {
    if (chosen.size > maxBytes)
      throw new ApiError(413, { code: "bodyTooLarge", params: { kilobytes: maxBytes >> 10 } });
    const { id } = await api<Replay>("POST", "/api/replays", chosen);
    location.assign(`/matches/${id}/replay`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(refusal, h("bdi", null, chosen.name), ` — ${error.message}`).hidden = false;
  } finally {
    file.value = "";
  }
}

onClick("[data-shelf]", (tab) => attempt(() => showShelf(tab.dataset.shelf ?? "")));
onClick("#more", () => attempt(() => showPage(older)));
onClick("#upload", () => file.click());
file.addEventListener("change", () => upload(file.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void upload(event.dataTransfer?.files[0]);
});
void attempt(() => Promise.all([showShelf(me() ? "mine" : "public"), showLive()]));
