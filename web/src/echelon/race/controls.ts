// The buttons that move the race on, and the figures beside them.

import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { dropdown } from "../../ui/fields.ts";
import { formatClock, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import type { Broadcast, Field, Group, Moment } from "./model.ts";
import { climbFacts, sectorFacts, windArrow } from "./profile.ts";
import { featureAt, gradient, kilometres, slopeAt, windAt, windInWords } from "./route.ts";

const SPEEDS = [1, 2, 4, 8].map((speed) => [speed, `× ${speed}`] as const);

/** The second half of a double click would undo a pause, or skip a decision. */
const once = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();

export function controls(broadcast: Broadcast, moment: Moment): Child {
  const { paused, live } = broadcast;
  if (live && moment.result) return null;
  const play = paused ? (moment.tick === 0 ? "race.start.button" : "race.resume") : "race.pause";
  return h(
    "div",
    { class: "race-controls" },
    h(
      "button",
      { id: "play", class: `small ${paused ? "primary" : ""}`, onclick: once(() => broadcast.setPaused(!paused)) },
      icon(paused ? "play" : "pause"),
      t(moment.result ? "race.again" : play),
    ),
    dropdown({ "aria-label": t("race.speed") }, SPEEDS, broadcast.speed, (speed) => broadcast.setSpeed(speed)),
    h(
      "button",
      { id: "onward", class: "small", onclick: once(() => broadcast.toDecision()) },
      t(live ? "race.toDecision" : "race.toEvent"),
    ),
    h("button", { class: "small", onclick: once(() => broadcast.toFinish()) }, t("race.toFinish")),
  );
}

export function seekBar(broadcast: Broadcast, { route }: Field, moment: Moment): Child {
  if (!broadcast.seek) return null;
  return h("input", {
    type: "range",
    class: "seek",
    max: moment.ticks,
    value: moment.tick,
    "aria-label": t("race.seek"),
    "aria-valuetext": `${kilometres(route.metres - moment.metres)} ${t("race.toGo")}`,
    oninput: ({ currentTarget }) => broadcast.seek?.(currentTarget.valueAsNumber),
  });
}

/** What television writes over its picture. */
export function captions({ route }: Field, moment: Moment, group: Group | undefined): Markup {
  const metres = group?.metres ?? moment.metres;
  const wind = windAt(route, metres);
  const [climb, sector] = [featureAt(route.climbs, metres), featureAt(route.sectors, metres)];
  const feature = climb ?? sector;
  return h(
    "div",
    { class: "captions" },
    h("div", { id: "to-go" }, stat(kilometres(route.metres - moment.metres), t("race.toGo"))),
    feature &&
      feature.to > metres &&
      h(
        "p",
        { class: "feature" },
        h("bdi", null, climb ? climbFacts(climb) : sector && sectorFacts(sector)),
        h(
          "small",
          null,
          t(climb ? "race.toSummit" : "race.toSectorEnd", { distance: kilometres(feature.to - metres) }),
        ),
      ),
    h(
      "p",
      { class: "conditions" },
      h("span", { class: wind.echelons && "accent" }, windArrow(wind), " ", windInWords(wind)),
      h(
        "small",
        null,
        [
          formatClock(moment.seconds),
          t("race.kmh", { kmh: group?.kmh ?? 0 }),
          gradient(1000 * slopeAt(route, metres)),
        ].join(" · "),
      ),
    ),
  );
}
