import { api, inOrder, poll } from "../../api/client.ts";
import { boot, type Child, find, h } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { render } from "../../ui/render.ts";
import { money } from "../shared/format.ts";
import { aside } from "./aside.ts";
import { ordinal } from "./format.ts";
import type { Actions, Choices, Overview, RaceResult } from "./model.ts";
import { nextRace, ownPace } from "./next.ts";
import { raceResult } from "./result.ts";
import { accounts, calendar, rankings, review } from "./tables.ts";

const POLL_MS = 2000;
/** The revision does not change when someone leaves the career. */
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
let choices: Choices = {};
let opened: { index: number; result: RaceResult } | undefined;
let polls = 0;
/** The last race that the person asked to see run. */
let watched = -1;

const actions: Actions = {
  choose(change) {
    Object.assign(choices, change);
    draw();
  },
  enter: (riders) =>
    change(
      (race) => api("PUT /api/echelon/drafts/{id}/season/lineup", { id, body: { race, riders } }),
      riders.length > 0,
    ),
  pace(pace) {
    if (pace === "race") watched = season.next;
    return change((race) => api("POST /api/echelon/drafts/{id}/season/pace", { id, body: { race, pace } }), false);
  },
  hurry: () => change((race) => api("POST /api/echelon/drafts/{id}/season/hurry", { id, body: { race } }), true),
};

function change(call: (race: number) => Promise<Overview>, keepTicks: boolean): Promise<void> {
  const race = season.next;
  return enqueue(async () => {
    // A double click: the first one has already run this race.
    if (season.next !== race) return;
    view.ariaBusy = "true";
    const reply = await attempt(() => call(race));
    view.ariaBusy = null;
    if (reply) accept(reply, keepTicks);
    else
      await fetchSeason().then(
        (latest) => accept(latest, false),
        () => {},
      );
  });
}

function fetchSeason(): Promise<Overview> {
  return api("GET /api/echelon/drafts/{id}/season", { id });
}

/** Fetches what others have changed, and says whether races remain. */
async function follow(): Promise<boolean> {
  polls++;
  const { revision } = await api("GET /api/echelon/drafts/{id}/season/revision", { id });
  if (revision > season.revision || polls % POLLS_PER_FULL_READ === 0) accept(await fetchSeason(), true);
  return season.next < season.races.length;
}

function accept(latest: Overview, keepTicks: boolean): void {
  const before = season;
  season = latest;
  const raced = latest.next !== before.next;
  const movedOn = raced || !keepTicks || ownPace(latest) !== ownPace(before);
  const looking = route()[0] === "next";
  const ours = latest.races[before.next]?.own !== undefined;
  if (movedOn) choices = { ...choices, lineup: undefined, sortBy: undefined };
  if (raced && looking && (watched === before.next || (ours && latest.next < latest.races.length))) {
    location.hash = `race/${before.next}`;
    return;
  }
  draw();
  if (movedOn && looking) focusRace();
}

function route(): [string, number] {
  const [name = "", argument] = location.hash.slice(1).split("/");
  const race = Number(argument);
  if (name === "race" && season.races[race] && race < season.next) return [name, race];
  return [Object.hasOwn(TABS, name) ? name : "next", 0];
}

function nextTab(): Child {
  const race = season.races[season.next];
  const side = h("div", { class: "stack season-aside" }, aside(season, actions));
  return h("div", { class: "split" }, race ? nextRace(season, race, choices, actions) : review(season), side);
}

function drawStanding(): void {
  const team = season.teams[season.team];
  render(
    find("#standing"),
    stat(team?.points ? ordinal(team.rank) : "–", t("season.column.rank")),
    stat(formatNumber(team?.points ?? 0), t("season.column.points")),
    stat(formatNumber(team?.wins ?? 0), t("season.column.wins")),
    stat(money(season.accounts.balance), t("season.account.balance")),
  );
  const ticks = season.races.map(({ own }, index) => {
    const kind = own ? (own.place === 1 ? "won" : "ridden") : index < season.next ? "run" : "";
    return h("i", { class: index === season.next ? "next" : kind });
  });
  render(find("#progress"), ticks).ariaLabel = t("season.progress", { run: season.next, total: season.races.length });
}

function draw(): void {
  const [name, index] = route();
  drawStanding();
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
  choices = {};
  draw();
}

addEventListener("hashchange", () => openRoute().then(focusRace));
void openRoute();
if (season.people.length > 1) poll(POLL_MS, () => enqueue(follow));
