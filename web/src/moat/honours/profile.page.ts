import { api } from "../../api/client.ts";
import { challenge } from "../../online/actions.ts";
import { chartTabs, lineChart } from "../../ui/chart.ts";
import { boot, find, h, icon, type Markup, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog } from "../../ui/feedback.ts";
import { formatNumber, formatWhen, t } from "../../ui/i18n.ts";
import { actAndRefresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { formatTicks } from "../hud/parts.ts";
import { playerName } from "../player.ts";
import type { History, PastMatch, Profile, Tally } from "./model.ts";
import { honourIcon, medal, modeName, praiseBadges, ratingChange, reason, styleBars } from "./parts.ts";

const GAME_MARKS = [1, 2, 5, 10, 20, 50];

const { profile, history } = boot<{ profile: Profile; history: History }>();
const { id, name } = profile.player;

const played = profile.ratings.filter(({ curve }) => curve.length > 0);

function showCurve(ladder: Profile["ratings"][number]): void {
  const { mode, curve } = ladder;
  const tabs = played.length > 1 && chartTabs(played, ladder, ({ mode }) => mode, showCurve);
  const title = t("profile.curve", { mode });
  const lines = [{ side: 0, points: [...curve.entries()] }];
  const units = { x: t("profile.curveMatches"), y: title };
  const chart = lineChart({
    title,
    units,
    lines,
    floor: Math.min(...curve),
    formatX: formatNumber,
    xSteps: GAME_MARKS,
  });
  render(find("#curve"), tabs, chart).hidden = false;
}

function awardTally({ name, count }: Tally): Markup {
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

function historyLine(past: PastMatch): Markup {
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
      past.annulled && h("span", { class: "badge bad" }, t("profile.annulled")),
    ),
  );
}

function showHistory({ matches, more }: History, page: number): void {
  if (matches.length > 0) render(find("#history"), matches.map(historyLine));
  const older = find("#older", HTMLButtonElement);
  older.hidden = !more;
  older.onclick = async () => {
    older.disabled = true;
    const next = await attempt(() => api("GET /api/players/{id}/matches", { id, page: page + 1 }));
    if (next) showHistory({ ...next, matches: [...matches, ...next.matches] }, page + 1);
    older.disabled = false;
  };
}

onClick("[data-challenge]", () => attempt(() => challenge({ id })));
onClick("[data-befriend]", () => actAndRefresh("POST /api/friends", { body: { id } }));
onClick("[data-unblock]", () => actAndRefresh("DELETE /api/blocks/{id}", { id }));
onClick("[data-block]", async () => {
  if (await confirmDialog(t("friends.blockQuestion", { name }), t("friends.blockAction")))
    await actAndRefresh("PUT /api/blocks/{id}", { id });
});

const [mostPlayed] = played.toSorted((a, b) => b.curve.length - a.curve.length);
if (mostPlayed) showCurve(mostPlayed);
showHistory(history, 0);
render(
  find("#styles"),
  styleBars(
    profile.styles.map((style) => [style.name, style.count]),
    1,
  ),
);
render(find("#awards"), profile.awards.toSorted((a, b) => b.count - a.count).map(awardTally));
const badges = praiseBadges(profile.praise);
if (badges.length > 0) render(find("#praise"), badges);
