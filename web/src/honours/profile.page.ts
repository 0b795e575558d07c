import { formatTicks } from "../moat/hud/parts.ts";
import { playerName } from "../moat/player.ts";
import { challenge } from "../online/actions.ts";
import { api, type Method } from "../ui/api.ts";
import { lineChart } from "../ui/chart.ts";
import { boot, fill, find, h, icon, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { formatNumber, formatWhen, t } from "../ui/i18n.ts";
import type { History, PastMatch, Profile, Tally } from "./model.ts";
import { honourIcon, medal, modeName, praiseBadges, ratingChange, reason, styleBars } from "./parts.ts";

const GAME_MARKS = [1, 2, 5, 10, 20, 50];

const { profile, history } = boot<{ profile: Profile; history: History }>();
const { id, name } = profile.player;

/** Starts on the mode that was played most. */
function showCurves(): void {
  const played = profile.ratings.filter(({ curve }) => curve.length > 0);
  const [longest] = played.toSorted((a, b) => b.curve.length - a.curve.length);
  if (!longest) return;
  const plot = h("div");
  const tabs = played.map((ladder) => h("button", { class: "small", onclick: () => show(ladder) }, ladder.mode));
  const show = ({ mode, curve }: typeof longest) => {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === mode);
    const title = t("profile.curve", { mode });
    const lines = [{ side: 0, points: [...curve.entries()] }];
    const chart = lineChart({ title, lines, floor: Math.min(...curve), formatX: formatNumber, xSteps: GAME_MARKS });
    fill(plot, chart, h("p", { class: "legend muted" }, title));
  };
  show(longest);
  fill(find("#curve"), tabs.length > 1 && h("div", { class: "graph-tabs" }, tabs), plot).hidden = false;
}

function awardTally({ name, count }: Tally): HTMLElement {
  return h(
    "li",
    { class: count === 0 && "unearned" },
    medal(name),
    h("p", { class: "grow" }, h("b", null, t(`honour.${name}`)), h("span", null, t(`honour.${name}.rule`))),
    count > 0
      ? h("b", null, `×${formatNumber(count)}`)
      : h("span", { class: "visually-hidden" }, t("profile.unearned")),
  );
}

function historyLine(past: PastMatch): HTMLElement {
  const mode = modeName(past.mode, past.rated);
  const names = past.opponents?.map(playerName).join(", ");
  const title = past.match
    ? h("a", { href: `/matches/${past.match}/result` }, mode, names && [" · ", t("profile.against", { names })])
    : h("span", null, icon("lock"), ` ${mode} · ${t("profile.private")}`);
  const details = [t(`race.${past.race}`), formatTicks(past.ticks), formatWhen(past.ended)].join(" · ");
  const awards = past.awards.map((award) => {
    const label = `${t(`honour.${award.name}`)} — ${reason(award)}`;
    return h("span", { class: "accent", role: "img", "aria-label": label, title: label }, honourIcon(award.name));
  });
  const { style } = past;
  return h(
    "li",
    null,
    h("b", { class: `verdict ${past.verdict}` }, t(`moat.end.${past.verdict}`)),
    h("p", { class: "grow" }, title, h("span", { class: "muted" }, details)),
    h(
      "p",
      { class: "row marks" },
      awards,
      style && h("span", { class: "badge", title: reason(style) }, honourIcon(style.name), t(`honour.${style.name}`)),
      past.rating && ratingChange(past.rating),
    ),
  );
}

function showHistory({ matches, more }: History, page: number): void {
  document.querySelector("#history")?.append(...matches.map(historyLine));
  const older = find("#older", HTMLButtonElement);
  older.hidden = !more;
  older.onclick = async () => {
    older.disabled = true;
    await attempt(async () => showHistory(await api("GET", `/api/players/${id}/matches?page=${page + 1}`), page + 1));
    older.disabled = false;
  };
}

function changeTie(method: Method, path: string, body?: unknown): Promise<void> {
  return attempt(async () => {
    await api(method, path, body);
    location.reload();
  });
}

onClick("[data-challenge]", () => attempt(() => challenge({ id })));
onClick("[data-befriend]", () => changeTie("POST", "/api/friends", { id }));
onClick("[data-unblock]", () => changeTie("DELETE", `/api/blocks/${id}`));
onClick("[data-block]", async () => {
  if (await confirmDialog(t("friends.blockQuestion", { name }), t("friends.blockAction")))
    await changeTie("PUT", `/api/blocks/${id}`);
});

showCurves();
showHistory(history, 0);
fill(
  find("#styles"),
  styleBars(
    profile.styles.map((style) => [style.name, style.count]),
    1,
  ),
);
fill(find("#awards"), profile.awards.toSorted((a, b) => b.count - a.count).map(awardTally));
const badges = praiseBadges(profile.praise);
if (badges.length > 0) fill(find("#praise"), badges);
