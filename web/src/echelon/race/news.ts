// The line under the picture: why the race has stopped, what has just happened, or else how it stands.

import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { isMinor, lists, spokenGap, tell } from "./account.ts";
import type { Broadcast, Field, Moment } from "./model.ts";
import { climbFacts, sectorFacts } from "./profile.ts";

/** How long an event stays written, at normal speed. */
const NEWS_TICKS = 10;
const TEAMS_NAMED = 2;

export function news(field: Field, { paused, live, speed }: Broadcast, moment: Moment): Markup {
  const { decision, events, tick, result } = moment;
  const attributes = { id: "news", role: "status" };
  if (live && paused && decision && !result) {
    const title = cause(field, moment) ?? t(`race.decision.${decision}`);
    const isUphill = decision === "finale" && field.route.climbs.some(({ to }) => to === field.route.metres);
    const hint = t(`race.decision.${decision}.${isUphill ? "uphill" : "hint"}`);
    return h("p", { ...attributes, class: "decision" }, h("b", null, title), " ", hint);
  }
  if (live && paused && tick > 0 && !result && live.friends.length > 0)
    return h("p", attributes, t("race.pausedForAll"));
  const last = events.findLast((event) => (result ? event.kind === "finish" : !isMinor(field, event)));
  if (last && tick - last.tick < NEWS_TICKS * speed) return h("p", attributes, tell(field, last));
  // This changes at every tick, so it is not read aloud. The buttons of the groups say the same.
  return h("p", attributes, h("span", { class: "muted", "aria-hidden": true }, situation(field, moment)));
}

/** Names the rider or the road that calls for the decision. */
function cause(field: Field, { decision, events, tick, metres }: Moment): string | undefined {
  const attack = events.findLast((event) => event.kind === "attack" && event.tick === tick);
  const climb = field.route.climbs.find(({ from }) => from >= metres);
  const sector = field.route.sectors.find(({ from }) => from >= metres);
  if (decision === "favouriteAttacks" && attack) return tell(field, attack);
  if (decision === "climbAhead" && climb) return t("race.ahead", { feature: climbFacts(climb) });
  if (decision === "cobblesAhead" && sector) return t("race.ahead", { feature: sectorFacts(sector) });
  return undefined;
}

function situation({ riders, teams }: Field, { groups, splits, tick }: Moment): string {
  const peloton = groups.find(({ kind }) => kind === "peloton");
  if (tick === 0) return t("race.situation.start");
  if (!peloton) return splits ? t("race.situation.trial", { name: riders[splits[0].rider].name }) : "";
  const [head] = groups;
  const working = [...new Set(peloton.pulling?.map((rider) => teams[riders[rider].team].name))].slice(0, TEAMS_NAMED);
  const lead = { count: head.size, name: riders[head.riders[0]].name, gap: spokenGap(peloton.gapSeconds) };
  return [
    head === peloton ? t("race.situation.together", lead) : t("race.situation.lead", lead),
    working.length > 0 ? t("race.situation.working", { teams: lists.format(working) }) : "",
  ].join(" ");
}
