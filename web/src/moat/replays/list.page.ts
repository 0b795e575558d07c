import { ApiError, api, me, poll } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot, find, h, icon, type Markup, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog } from "../../ui/feedback.ts";
import { formatNumber, formatWhen, t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import { formatTicks, swatch } from "../hud/parts.ts";
import { playerName } from "../player.ts";

type Member = Schemas["replay.Participant"];
type Replay = Schemas["archive.Summary"];

const LIVE_REFRESH_MS = 15_000;

const { maxBytes } = boot<{ maxBytes: number }>();

const refusal = find("#refusal");
const file = find("#file", HTMLInputElement);
let tab = "";
let shown: Replay[] = [];
let older: Replay[] = [];

function lineUp(members: Member[], winners: number[] = []): Markup {
  const teams = [...new Set(members.map(({ team }) => team))].map((team) =>
    members.filter((member) => member.team === team),
  );
  const named = (member: Member) => h("span", null, swatch(member.side), h("bdi", null, playerName(member)));
  const trophy = h("span", { class: "winner", role: "img", "aria-label": t("replays.winner") }, icon("trophy"));
  const parts = teams.map((team, place) => [
    place > 0 && h("span", { class: "muted" }, t("replays.against")),
    team.map(named),
    team.some(({ side }) => winners.includes(side)) && trophy,
  ]);
  return h("p", { class: "row line-up" }, members.length > 0 ? parts : t("replays.unnamed"));
}

function caption(title: Markup, detail: string): Markup {
  return h("div", { class: "grow" }, title, h("small", null, detail));
}

function replayRow(replay: Replay): Markup {
  const remove = async () => {
    if (!(await confirmDialog(t("replays.confirmDelete"), t("common.delete")))) return;
    await api("DELETE /api/replays/{id}", { id: replay.id });
    shown = shown.filter((other) => other !== replay);
    draw();
  };
  const facts = [
    formatTicks(replay.ticks),
    formatWhen(replay.created),
    t("replays.size", { kilobytes: formatNumber(Math.ceil(replay.bytes / 1000)) }),
    replay.uploaded && t("replays.uploaded"),
  ];
  return h(
    "li",
    { key: replay.id },
    caption(lineUp(replay.participants ?? [], replay.outcome?.winners ?? []), facts.filter(Boolean).join(" · ")),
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
}

function draw(): void {
  render(find("#replays"), shown.map(replayRow));
  find("#none").hidden = shown.length > 0;
  find("#more").hidden = older.length === 0;
}

async function fetchPage(before?: string): Promise<Replay[]> {
  return tab === "mine" && !me() ? [] : api("GET /api/replays", { mine: tab === "mine", before });
}

/** Shows these replays, and fetches the next page to know whether there is one. */
async function show(replays: Replay[]): Promise<void> {
  const asked = tab;
  [shown, older] = [replays, []];
  draw();
  const next = replays.length > 0 ? await fetchPage(replays.at(-1)?.created) : [];
  if (asked !== tab) return;
  older = next;
  draw();
}

async function showTab(name: string): Promise<void> {
  tab = name;
  for (const button of document.querySelectorAll<HTMLElement>("[data-tab]"))
    button.ariaPressed = String(button.dataset.tab === name);
  const page = await fetchPage();
  if (name === tab) await show(page);
}

async function showLive(): Promise<void> {
  const matches = (await api("GET /api/live-matches")).filter(({ game }) => game === "moat");
  const row = ({ id, seats, created }: Schemas["hub.Match"]) =>
    h(
      "li",
      null,
      caption(lineUp(seats), t("replays.started", { when: formatWhen(created) })),
      h("a", { class: "button small", href: `/matches/${id}` }, icon("eye"), t("replays.spectate")),
    );
  render(find("#live ul"), matches.map(row));
  find("#live").hidden = matches.length === 0;
}

async function upload(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  refusal.hidden = true;
  try {
    if (chosen.size > maxBytes)
      throw new ApiError(413, { code: "bodyTooLarge", params: { kilobytes: maxBytes >> 10 } });
    const { id } = await api("POST /api/replays", { body: chosen });
    goTo(`/matches/${id}/replay`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    render(refusal, h("bdi", null, chosen.name), ` — ${error.message}`).hidden = false;
  } finally {
    file.value = "";
  }
}

onClick("[data-tab]", ({ dataset }) => attempt(() => showTab(dataset.tab ?? "")));
onClick("#more", () => attempt(() => show([...shown, ...older])));
onClick("#upload", () => file.click());
file.addEventListener("change", () => upload(file.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void upload(event.dataTransfer?.files[0]);
});
void attempt(() => Promise.all([showTab(me() ? "mine" : "public"), showLive()]));
onCatchUp(() => showTab(tab));
poll(LIVE_REFRESH_MS, showLive);
