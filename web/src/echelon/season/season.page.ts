import { ApiError, api, inOrder, poll } from "../../api/client.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot, type Child, find, h } from "../../ui/dom.ts";
import { attempt, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo, isLeaving, reload } from "../../ui/navigation.ts";
import { refresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { officeAddress } from "../shared/links.ts";
import { haveNames } from "../shared/model.ts";
import { aside } from "./aside.ts";
import { Details } from "./details.ts";
import { keepLineup, keptLineup } from "./kept_lineup.ts";
import type { Actions, Choices, Overview, Plan } from "./model.ts";
import { awayNotice, nextRace, ownPace } from "./next.ts";
import { planning } from "./planning.ts";
import { raceResult } from "./result.ts";
import { drawStanding } from "./standing.ts";
import { accounts, calendar, rankings, review } from "./tables.ts";
import { keepUnseen, type Unseen, unseenStage, watchOrShow } from "./unseen.ts";

const POLL_MS = 2000;
/** No revision changes when a race has waited a day, after which anyone may go on without the others. */
const POLLS_PER_FULL_READ = 15;
const TABS: Record<string, (season: Overview, choices: Choices, actions: Actions) => Child> = {
  next: nextTab,
  planning,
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
let polls = 0;
/** What the person last asked for, and at which stage. */
let asked: { pace: string; race: number; stage: number } | undefined;
const details = new Details(id, () => season, draw);

const stageAddress = (race: number, stage: number) => `/echelon/${id}/season/races/${race}/stages/${stage}`;

/** The actions stay tied to their stage, though the season may move on while a confirmation is open. */
function actionsAt({ year, next: race, stage, live, now }: Overview): Actions {
  const atStage = (call: () => Promise<Overview>) =>
    change(async () => {
      if (season.next === race && season.stage === stage) return call();
      toast(
        t(season.next === race ? "error.stageNotNext" : "season.alreadyRun", { name: season.races[race].name }),
        "bad",
      );
      return season;
    });
  return {
    details,
    stageAddress,
    choose(change) {
      Object.assign(choices, change);
      keepLineup(id, season, choices.lineup);
      draw();
    },
    enter: (riders) =>
      atStage(async () => {
        const before = choices.lineup;
        const saved = await api("PUT /api/echelon/drafts/{id}/season/lineup", { id, body: { race, riders } });
        const isShown = riders.length === 0 ? choices.lineup === before : choices.lineup === riders;
        if (isShown) forgetTicks();
        return saved;
      }),
    plan(plan) {
      choices.plan = plan;
      draw();
      return atStage(() =>
        api("PUT /api/echelon/drafts/{id}/season/plan", { id, body: { race, stage, plan: ofStarters(plan) } }),
      );
    },
    pace: (pace, riders) =>
      atStage(async () => {
        const plan = pace !== "hold" && choices.plan && ofStarters(choices.plan, riders);
        const body = { year, race, stage, pace, ...(riders && { riders }), ...(plan && { plan }) };
        const saved = await api("POST /api/echelon/drafts/{id}/season/pace", { id, body });
        asked = { pace, race, stage };
        const isLeft = (pace === "stage" || pace === "race") && saved.invited.includes(saved.team);
        const waits = saved.people.length > 1 && saved.next === race && saved.stage === stage;
        keepUnseen(id, saved, isLeft && waits ? { race, stage } : null);
        forgetTicks();
        return saved;
      }),
    enterLater: (race, riders) =>
      change(async () => {
        const saved = await api("PUT /api/echelon/drafts/{id}/season/lineup", { id, body: { race, riders } });
        details.keepPlanning(await details.fetchPlanning());
        if (riders.length === 0 || choices.plannedLineup === riders) choices.plannedLineup = undefined;
        return saved;
      }),
    aim: (rider, races) =>
      change(async () => {
        details.keepPlanning(
          await api("PUT /api/echelon/drafts/{id}/season/targets", { id, body: { rider, ...(races && { races }) } }),
        );
        return fetchSeason();
      }),
    hurry: () =>
      atStage(() => api("POST /api/echelon/drafts/{id}/season/hurry", { id, body: { year, race, stage, live } })),
    async goOn(pace) {
      const desk = await attempt(() => api("POST /api/echelon/drafts/{id}/office/pace", { id, body: { now, pace } }));
      if (desk) goTo(officeAddress(desk.office.now.phase === "market" ? "market" : "inbox"));
    },
  };
}

/** Drops the roles of riders who have lost their place. */
function ofStarters(plan: Plan, riders: number[] = []): Plan {
  const starters = riders.length > 0 ? riders : season.squad.filter(({ starter }) => starter).map(({ rider }) => rider);
  return { ...plan, roles: (plan.roles ?? []).filter(({ rider }) => starters.includes(rider)) };
}

function forgetTicks(): void {
  choices.lineup = undefined;
  keepLineup(id, season, undefined);
}

/** Whatever goes wrong, the ticks stay on screen. */
function change(call: () => Promise<Overview>): Promise<void> {
  return enqueue(async () => {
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
  // Races and riders have other numbers in another season.
  if (latest.year !== season.year) {
    if (!isLeaving()) reload();
    return;
  }
  const before = season;
  season = latest;
  const raced = latest.next !== before.next;
  const ridden = raced || latest.stage !== before.stage;
  const movedOn = ridden || ownPace(latest) !== ownPace(before);
  const looking = route().name === "next";
  const pace = asked?.race === before.next && asked.stage === before.stage ? asked.pace : ownPace(before);
  if (ridden && choices.lineup) toast(t("season.ticksUnused", { name: before.races[before.next].name }), "bad");
  if (ridden || latest.live || ownPace(latest) !== "hold") forgetTicks();
  if (ridden) choices.plan = undefined;
  if (raced) Object.assign(choices, { sortBy: undefined, plannedLineup: undefined });
  if (latest.match && !before.match) goTo(stageAddress(latest.next, latest.stage));
  const ours = before.invited.includes(before.team) && latest.next < latest.races.length;
  if (ridden && looking && !latest.match && (ours || ["race", "stage", "live"].includes(pace))) {
    location.hash = raced ? `race/${before.next}` : `race/${before.next}/${latest.stage - 1}`;
    return;
  }
  draw();
  if (movedOn && looking) focusRace();
}

/** Sends a whole line-up that the server does not have yet. */
function saveTicks(): Promise<void> | undefined {
  const { lineup } = choices;
  const isWhole = lineup && lineup.length === season.races[season.next].starters;
  return isWhole ? actionsAt(season).enter(lineup) : undefined;
}

/** The address ends in the name of a tab, or in race/RACE or race/RACE/STAGE for a result. */
function route(): { name: string; race?: number; stage?: number } {
  const [, race, stage] = /^#race\/(\d+)(?:\/(\d+))?$/.exec(location.hash) ?? [];
  if (Number(race) < season.next + Math.min(season.stage, 1)) {
    return { name: "race", race: Number(race), stage: stage ? Number(stage) : undefined };
  }
  const name = location.hash.slice(1);
  return { name: Object.hasOwn(TABS, name) ? name : "next" };
}

function nextTab(season: Overview, choices: Choices, actions: Actions): Child {
  const race = season.races[season.next];
  const side = h("div", { class: "stack season-aside" }, aside(season, actions));
  return h("div", { class: "split" }, race ? nextRace(season, race, choices, actions) : review(season, actions), side);
}

function heldBack(unseen: Unseen): Child {
  const forget = () => keepUnseen(id, season, null);
  return watchOrShow(season, unseen, stageAddress(unseen.race, unseen.stage), forget, async () => {
    forget();
    if (route().name !== "race") location.hash = `race/${unseen.race}/${unseen.stage}`;
    else await showRoute();
  });
}

function draw(): void {
  const { name, race, stage } = route();
  const actions = actionsAt(season);
  const tab = name === "race" ? "#next" : `#${name}`;
  const unseen = tab === "#next" && unseenStage(id, season);
  // The team's points and wins would give the result away.
  if (!unseen) drawStanding(season);
  render(find("#away"), awayNotice(season, actions));
  if (unseen) render(view, heldBack(unseen));
  else if (race === undefined) render(view, TABS[name](season, choices, actions));
  else render(view, raceResult(season, race, stage, choices, actions));
  for (const link of find("#season-tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
}

/** The focus goes to the race's name and not to its button, so that a held key cannot run the season. */
function focusRace(): void {
  document.getElementById("race-name")?.focus({ preventScroll: true });
  if (view.getBoundingClientRect().top < 0) find("#season-tabs").scrollIntoView();
}

function openRoute(): void {
  choices = { lineup: choices.lineup, plan: choices.plan };
  details.retry();
  draw();
}

async function showRoute(): Promise<void> {
  openRoute();
  await details.settled();
  focusRace();
}

addEventListener("hashchange", showRoute);
openRoute();
void saveTicks();
// A career that was deleted or closed elsewhere has another page, which says so.
poll(POLL_MS, () => enqueue(follow).catch(refreshIfRefused));
onCatchUp(async () => {
  await enqueue(follow);
  details.retry();
  draw();
  await saveTicks();
});
