import { money } from "../echelon/shared/format.ts";
import { draftPath } from "../echelon/shared/model.ts";
import { ApiError, api, type Method } from "../ui/api.ts";
import { boot, type Child, fill, find, h } from "../ui/dom.ts";
import { attempt } from "../ui/feedback.ts";
import { formatNumber, t } from "../ui/i18n.ts";
import { aside } from "./aside.ts";
import { ordinal } from "./format.ts";
import type { Actions, Overview, RaceResult } from "./model.ts";
import { nextRace, ownPace } from "./next.ts";
import { raceResult } from "./result.ts";
import { accounts, calendar, rankings, review } from "./tables.ts";

const POLL_MS = 2000;
/** The revision does not change when someone leaves the career. */
const POLLS_PER_FULL_READ = 15;
const TABS: Record<string, (season: Overview) => Child> = { next: nextTab, calendar, rankings, accounts };

const { id, overview } = boot<{ id: string; overview: Overview }>();
const path = draftPath(id, "/season");
const view = find("#season-view");
const side = h("div", { class: "stack season-aside" });

let season = overview;
let polls = 0;
/** The last race that the person asked to see run. */
let watched = -1;
/** Requests go one at a time, so that a line-up is always saved before the race that follows it. */
let queue: Promise<unknown> = Promise.resolve();

const actions: Actions = {
  enter: (riders) => send("PUT", "lineup", { riders }, riders.length === 0),
  pace: (pace) => {
    if (pace === "race") watched = season.next;
    return send("POST", "pace", { pace }, true);
  },
  hurry: () => send("POST", "hurry", {}, false),
};

function send(method: Method, action: string, body: object, redraw: boolean): Promise<void> {
  const race = season.next;
  const request = async () => {
    // A double click: the first one has already run this race.
    if (season.next !== race) return;
    view.ariaBusy = "true";
    const reply = await attempt(() => api<Overview>(method, `${path}/${action}`, { race, ...body }));
    view.ariaBusy = null;
    if (reply) adopt(reply, redraw);
    else await catchUp(true);
  };
  const sent = queue.then(request);
  queue = sent;
  return sent;
}

/** Fetches what others have changed. A lost connection only means trying again later. */
async function catchUp(redraw: boolean, always = redraw): Promise<void> {
  try {
    const { revision } = await api<{ revision: number }>("GET", `${path}/revision`);
    if (revision > season.revision || always) adopt(await api<Overview>("GET", path), redraw);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

function adopt(latest: Overview, redraw: boolean): void {
  const before = season;
  season = latest;
  const raced = latest.next !== before.next;
  const looking = route()[0] === "next";
  const ours = latest.races[before.next]?.own !== undefined;
  if (raced && looking && (watched === before.next || (ours && latest.next < latest.races.length))) {
    location.hash = `race/${before.next}`;
  } else if (route()[0] !== "race" && (raced || redraw || ownPace(latest) !== ownPace(before))) {
    void draw(looking);
  } else {
    // Redrawing the rest would undo a line-up that is half chosen.
    drawStanding();
    fill(side, aside(season, actions));
  }
}

function route(): [string, number] {
  const [name = "", argument] = location.hash.slice(1).split("/");
  const race = Number(argument);
  if (name === "race" && season.races[race] && race < season.next) return [name, race];
  return [Object.hasOwn(TABS, name) ? name : "next", 0];
}

function nextTab(): Child {
  const race = season.races[season.next];
  return h(
    "div",
    { class: "split" },
    race ? nextRace(season, race, actions) : review(season),
    fill(side, aside(season, actions)),
  );
}

function drawStanding(): void {
  const team = season.teams[season.team];
  const stat = (value: string, key: string) => h("p", { class: "stat" }, h("b", null, value), h("span", null, t(key)));
  fill(
    find("#standing"),
    stat(team?.points ? ordinal(team.rank) : "–", "season.column.rank"),
    stat(formatNumber(team?.points ?? 0), "season.column.points"),
    stat(formatNumber(team?.wins ?? 0), "season.column.wins"),
    stat(money(season.accounts.balance), "season.account.balance"),
  );
  const ticks = season.races.map(({ own }, index) => {
    const kind = own ? (own.place === 1 ? "won" : "ridden") : index < season.next ? "run" : "";
    return h("i", { class: index === season.next ? "next" : kind });
  });
  fill(find("#progress"), ticks).ariaLabel = t("season.progress", { run: season.next, total: season.races.length });
}

async function draw(moveFocus: boolean): Promise<void> {
  const [name, index] = route();
  const race = season.races[index];
  drawStanding();
  if (name === "race" && race) {
    const result = await attempt(() => api<RaceResult>("GET", `${path}/races/${index}`));
    if (!result || route().join() !== [name, index].join()) return;
    fill(view, raceResult(season, race, result));
  } else {
    fill(view, TABS[name]?.(season));
  }
  const tab = name === "race" ? "#next" : `#${name}`;
  for (const link of find("#season-tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  if (!moveFocus) return;
  // On the race's name and not on its button, so that a held key cannot run the season.
  document.getElementById("race-name")?.focus({ preventScroll: true });
  if (view.getBoundingClientRect().top < 0) find("#season-tabs").scrollIntoView();
}

async function poll(): Promise<void> {
  if (!document.hidden) {
    queue = queue.then(() => catchUp(false, ++polls % POLLS_PER_FULL_READ === 0));
    await queue;
  }
  if (season.next < season.races.length) setTimeout(poll, POLL_MS);
}

addEventListener("hashchange", () => draw(true));
void draw(false);
if (season.people.length > 1) setTimeout(poll, POLL_MS);
