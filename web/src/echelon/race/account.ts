// The running account: the race's events, in words.

import { h, type Markup } from "../../ui/dom.ts";
import { formatClock, has, language, t } from "../../ui/i18n.ts";
import type { Field, RaceEvent } from "./model.ts";
import { kilometres } from "./route.ts";

const MOST_NAMED = 3;
export const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);
/** These name riders in the order in which they crossed a line. */
const RANKED = ["summit", "sprint", "finish"];
const TROUBLES = ["crash", "puncture", "ill", "abandon", "dropped", "split", "timeCut"];
/** The most riders in a sprint that is not the whole bunch's. */
const SMALL_GROUP = 25;

/** A gap as people say it: 40 s, or 2:05. */
export function spokenGap(seconds: number): string {
  return seconds < 60 ? t("race.seconds", { seconds }) : formatClock(seconds);
}

function names(field: Field, riders: number[], count: number): string {
  const isOwn = (rider: number) => Number(field.riders[rider].team === field.team);
  const named = riders.toSorted((a, b) => isOwn(b) - isOwn(a)).slice(0, count > MOST_NAMED + 1 ? MOST_NAMED : count);
  const others = count > named.length ? [t("race.others", { count: count - named.length })] : [];
  return lists.format([...named.map((rider) => field.riders[rider].name), ...others]);
}

/** Chooses among the texts of a kind of event. */
function wording({ route }: Field, { kind, riders = [], count = 0, metres, tick, climb, sector }: RaceEvent): string {
  if (kind === "finish") {
    if (route.terrain === "time_trial") return "finish.trial";
    return count <= 1 ? "finish.solo" : count <= SMALL_GROUP ? "finish.group" : "finish.bunch";
  }
  if (kind === "split" && riders.length > 0) return "split.favourites";
  if (kind === "caught" && route.metres - metres <= 5000) return "caught.late";
  if (kind === "attack" && (climb || sector) && tick % 3 !== 0) return climb ? "attack.climb" : "attack.cobbles";
  return has(`race.event.${kind}.again`) && tick % 2 === 1 ? `${kind}.again` : kind;
}

export function tell(field: Field, event: RaceEvent): string {
  const { kind, riders = [], seconds = 0 } = event;
  const count = kind === "finish" ? (event.count ?? 1) : Math.max(event.count ?? 0, riders.length);
  const first = field.riders[riders[0]];
  const sentence = t(`race.event.${wording(field, event)}`, {
    count,
    names: names(field, riders, kind === "split" ? riders.length : count),
    name: first?.name ?? "",
    team: field.teams[first?.team]?.name ?? "",
    teams: lists.format(riders.map((rider) => field.teams[field.riders[rider].team].name)),
    gap: spokenGap(seconds),
  });
  const [second, third] = RANKED.includes(kind) ? riders.slice(1).map((rider) => field.riders[rider].name) : [];
  if (!second) return sentence;
  return `${sentence} ${third ? t("race.event.podium", { second, third }) : t("race.event.second", { second })}`;
}

/** A small mishap of a rider who is neither the reader's nor in a leader's jersey. */
export function isMinor(field: Field, { kind, riders = [] }: RaceEvent): boolean {
  const matters = (rider: number) => field.riders[rider].team === field.team || field.riders[rider].jersey;
  return (kind === "puncture" || kind === "ill") && !riders.some(matters);
}

export function accountLine(field: Field, event: RaceEvent, key: number): Markup {
  const { route } = field;
  const place = route.climbs[(event.climb ?? 0) - 1] ?? route.sectors[(event.sector ?? 0) - 1];
  const isOwn = event.riders?.some((rider) => field.riders[rider].team === field.team);
  const tone = isMinor(field, event) ? "minor" : TROUBLES.includes(event.kind) ? "trouble" : event.kind;
  const left = route.metres - event.metres;
  return h(
    "li",
    { key, class: `${isOwn ? "own" : ""} ${tone}` },
    h("small", null, left > 0 ? kilometres(left) : t("race.finish")),
    h("span", null, place && [h("b", null, h("bdi", null, place.name), ". ")], tell(field, event)),
  );
}
