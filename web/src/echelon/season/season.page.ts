import { ApiError, api, inOrder, poll } from "../../api/client.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot, type Child, find, h } from "../../ui/dom.ts";
import { attempt, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { refresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { haveNames } from "../shared/model.ts";
import { aside } from "./aside.ts";
import { keepLineup, keptLineup } from "./kept_lineup.ts";
import type { Actions, Choices, Overview, RaceResult } from "./model.ts";
import { awayNotice, nextRace, ownPace } from "./next.ts";
import { raceResult } from "./result.ts";
import { drawStanding } from "./standing.ts";
import { accounts, calendar, rankings, review } from "./tables.ts";

const POLL_MS = 2000;
/** No revision changes when a race has waited a day, after which anyone may go on without the others. */
const POLLS_PER_FULL_READ = 15;
const TABS: Record<string, (season: Overview, choices: Choices, actions: Actions) => Child> = {
  next: nextTab,
  calendar,
  rankings,
  accounts,
};

const { id, overview } = boot<{ id: string; overview: Overview }>();
const view = find("#season-view");
/** Requests go one at a time, so that a line-up is always saved before the race that follows it. */
const enqueue = inOrder();

let season = overview;
let choices: Choices = { lineup: keptLineup(id, season) };
let opened: { index: number; result: RaceResult } | undefined;
let polls = 0;
/** The last race that the person asked to see run. */
let watched = -1;

/** The actions stay tied to their race, though the season may move on while a confirmation is open. */
function actionsAt(race: number): Actions {
  return {
    choose(change) {
      Object.assign(choices, change);
      keepLineup(id, season, choices.lineup);
      draw();
    },
    enter: (riders) =>
      change(race, async () => {
        const before = choices.lineup;
        const saved = await api("PUT /api/echelon/drafts/{id}/season/lineup", { id, body: { race, riders } });
        const isShown = riders.length === 0 ? choices.lineup === before : choices.lineup === riders;
        if (isShown) forgetTicks();
        return saved;
      }),
    pace: (pace, riders) =>
      change(race, async () => {
        const body = { race, pace, ...(riders && { riders }) };
        const saved = await api("POST /api/echelon/drafts/{id}/season/pace", { id, body });
        if (pace === "race") watched = race;
        forgetTicks();
        return saved;
      }),
    hurry: () => change(race, () => api("POST /api/echelon/drafts/{id}/season/hurry", { id, body: { race } })),
  };
}

function forgetTicks(): void {
  choices.lineup = undefined;
  keepLineup(id, season, undefined);
}

/** Whatever goes wrong, the ticks stay on screen. */
function change(race: number, call: () => Promise<Overview>): Promise<void> {
  return enqueue(async () => {
    if (season.next !== race) return void toast(t("season.alreadyRun", { name: season.races[race].name }), "bad");
    view.ariaBusy = "true";
    const reply = await attempt(call);
    view.ariaBusy = null;
    const latest = reply ?? (await fetchSeason().catch(() => undefined));
    if (latest) accept(latest);
  });
}

function fetchSeason(): Promise<Overview> {
  return api("GET /api/echelon/drafts/{id}/season", { id });
}

/** Fetches what others have changed, or the same person in another tab. */
async function follow(): Promise<void> {
  polls++;
  const { revision, names } = await api("GET /api/echelon/drafts/{id}/season/revision", { id });
  const hasChanged = revision > season.revision || !haveNames(season.people, names);
  const mayBeDue = !season.may_hurry && polls % POLLS_PER_FULL_READ === 0;
  if (hasChanged || mayBeDue) accept(await fetchSeason());
}

function refreshIfRefused(error: unknown): Promise<void> {
  if (!(error instanceof ApiError) || ![404, 409].includes(error.status)) throw error;
  return refresh();
}

function accept(latest: Overview): void {
  const before = season;
  season = latest;
  const raced = latest.next !== before.next;
  const movedOn = raced || ownPace(latest) !== ownPace(before);
  const looking = route()[0] === "next";
  const ours = latest.races[before.next]?.own !== undefined;
  if (raced && choices.lineup) toast(t("season.ticksUnused", { name: before.races[before.next].name }), "bad");
  if (raced || ownPace(latest) !== "hold") forgetTicks();
  if (raced) choices.sortBy = undefined;
  if (raced && looking && (watched === before.next || (ours && latest.next < latest.races.length))) {
    location.hash = `race/${before.next}`;
    return;
  }
  draw();
  if (movedOn && looking) focusRace();
}

/** Sends a whole line-up that the server does not have yet. */
function saveTicks(): Promise<void> | undefined {
  const { lineup } = choices;
  const isWhole = lineup && lineup.length === season.races[season.next].starters;
  return isWhole ? actionsAt(season.next).enter(lineup) : undefined;
}

function route(): [string, number] {
  const [name = "", argument] = location.hash.slice(1).split("/");
  const race = Number(argument);
  if (name === "race" && season.races[race] && race < season.next) return [name, race];
  return [Object.hasOwn(TABS, name) ? name : "next", 0];
}

function nextTab(season: Overview, choices: Choices, actions: Actions): Child {
  const race = season.races[season.next];
  const side = h("div", { class: "stack season-aside" }, aside(season, actions));
  return h("div", { class: "split" }, race ? nextRace(season, race, choices, actions) : review(season), side);
}

function draw(): void {
  const [name, index] = route();
  const actions = actionsAt(season.next);
  drawStanding(season);
  render(find("#away"), awayNotice(season, actions));
  if (name !== "race") render(view, TABS[name](season, choices, actions));
  else if (opened?.index === index)
    render(view, raceResult(season, season.races[index], opened.result, choices, actions));
  const tab = name === "race" ? "#next" : `#${name}`;
  for (const link of find("#season-tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
}

/** The focus goes to the race's name and not to its button, so that a held key cannot run the season. */
function focusRace(): void {
  document.getElementById("race-name")?.focus({ preventScroll: true });
  if (view.getBoundingClientRect().top < 0) find("#season-tabs").scrollIntoView();
}

async function openRoute(): Promise<void> {
  const [name, index] = route();
  if (name === "race") {
    const result = await attempt(() => api("GET /api/echelon/drafts/{id}/season/races/{race}", { id, race: index }));
    if (!result || route().join() !== [name, index].join()) return;
    opened = { index, result };
  }
  choices = { lineup: choices.lineup };
  draw();
}

addEventListener("hashchange", () => openRoute().then(focusRace));
drawStanding(season);
void openRoute().then(saveTicks);
// A career that was deleted or closed elsewhere has another page, which says so.
poll(POLL_MS, () => enqueue(follow).catch(refreshIfRefused));
onCatchUp(async () => {
  await enqueue(follow);
  const [name, index] = route();
  if (name === "race" && opened?.index !== index) await openRoute();
  await saveTicks();
});
