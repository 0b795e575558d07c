// The side panels: the selected rider, the queue, the squad and the latest picks.

import { type Child, h, icon } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { jersey, terrainMark } from "../shared/art.ts";
import { riderCard } from "../shared/card.ts";
import { money } from "../shared/format.ts";
import { aptitude, at, type Rider, terrains } from "../shared/model.ts";
import { radar } from "../shared/radar.ts";
import { type Commands, singleClick } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { ruinBy, ruinByQueue } from "./ruin.ts";

const feedLength = 40;
const strengthRiders = 3;

export interface PanelContext {
  draft: Draft;
  commands: Commands;
  selected: Rider | undefined;
  select(rider: Rider): void;
}

export function cardPanel({ draft, commands, selected: rider }: PanelContext): Child {
  if (!rider) return h("p", { class: "empty" }, t("echelon.room.noRider"));
  const taker = draft.takerOf(rider);
  const warning = draft.isOverCeiling(rider) ? t("echelon.room.overCeiling") : ruinBy(draft, rider);
  const toggle = (id: string, key: string, pressed: boolean, onclick: () => void, disabled = false) =>
    h(
      "button",
      { id, class: "small", "aria-pressed": pressed, disabled, onclick },
      icon(pressed ? "check" : "plus"),
      t(key),
    );
  return riderCard(
    rider,
    h("span", { class: "badge good" }, t("echelon.room.trueRatings")),
    h(
      "div",
      { class: "card-actions" },
      h(
        "p",
        { class: "chosen" },
        h("bdi", { class: "clipped" }, rider.name),
        h("span", { class: warning && "bad" }, money(rider.salary)),
      ),
      h(
        "button",
        {
          id: "pick",
          class: "primary small",
          disabled: !draft.isOurTurn || taker !== undefined || !commands.isSeated,
          onclick: singleClick(() => commands.pick(rider)),
        },
        t("echelon.pick"),
      ),
      toggle(
        "enqueue",
        "echelon.queue",
        draft.queue.includes(rider),
        () => commands.toggleQueued(rider),
        taker !== undefined,
      ),
      toggle("compare", "echelon.compare", commands.compared.includes(rider), () => commands.toggleCompared(rider)),
    ),
    taker
      ? h("p", { class: "muted" }, t("echelon.room.takenBy", { name: taker.name }))
      : warning && h("p", { class: "bad" }, warning),
  );
}

function riderLine(rider: Rider, list: string, { select }: PanelContext): Child {
  const name = h(
    "button",
    { id: `${list}-${rider.index}`, class: "link", onclick: () => select(rider) },
    h("bdi", { class: "clipped" }, rider.name),
  );
  return [terrainMark(rider.best), name];
}

export function queuePanel(context: PanelContext): Child {
  const { draft, commands } = context;
  const tool = (key: string, rider: Rider, sign: Child, onclick: () => void) => {
    const label = t(`echelon.queue.${key}`, { name: rider.name });
    return h(
      "button",
      { id: `${key}-${rider.index}`, class: "quiet tool", "aria-label": label, title: label, onclick },
      sign,
    );
  };
  const ruin = ruinByQueue(draft);
  const items = draft.queue.map((rider, place) =>
    h(
      "li",
      { key: rider.index },
      riderLine(rider, "queued", context),
      h("span", { class: draft.isOverCeiling(rider) ? "bad" : "muted" }, money(rider.salary)),
      place > 0 && tool("raise", rider, "↑", () => commands.raiseInQueue(rider)),
      tool("remove", rider, icon("close"), () => commands.toggleQueued(rider)),
    ),
  );
  return [
    h("h3", null, t("echelon.queue")),
    items.length > 0 ? h("ol", { class: "lines" }, items) : h("p", { class: "muted" }, t("echelon.queue.empty")),
    ruin && h("p", { class: "bad" }, ruin),
  ];
}

/** The mean of the best riders on each terrain. */
function strength(squad: Rider[]): number[] {
  return terrains.map((terrain) => {
    const best = squad
      .map((rider) => aptitude(rider, terrain)[0])
      .sort((a, b) => b - a)
      .slice(0, strengthRiders);
    return best.reduce((sum, value) => sum + value, 0) / Math.max(best.length, 1);
  });
}

export function squadPanel(context: PanelContext): Child {
  const { draft, selected } = context;
  const { squad } = draft;
  const shapes = [{ values: strength(squad), class: "" }];
  const candidate = selected && !draft.takerOf(selected) && draft.own.places > 0 && selected;
  if (candidate) shapes.push({ values: strength([...squad, candidate]), class: "dashed" });
  return [
    h(
      "h3",
      { class: "spread" },
      t("echelon.squad"),
      h("span", { id: "squad-count" }, `${squad.length} / ${draft.team.rounds}`),
    ),
    radar(t("echelon.strength"), shapes, squad.length > 0 ? strength(squad) : undefined),
    candidate && h("p", { class: "muted legend clipped" }, t("echelon.squad.with", { name: candidate.name })),
    h(
      "ol",
      { class: "lines" },
      squad.map((rider) =>
        h("li", null, riderLine(rider, "signed", context), h("span", { class: "muted" }, money(rider.salary))),
      ),
    ),
  ];
}

export function feedPanel({ draft }: PanelContext): Child {
  const items = draft.picks
    .slice(-feedLength)
    .reverse()
    .map((pick, age) => {
      const [team, rider] = [at(draft.teams, pick.team), at(draft.riders, pick.rider)];
      return h(
        "li",
        { key: pick.rider, class: pick.team === draft.own.team && "accent" },
        h("span", { class: "muted number" }, formatNumber(draft.picks.length - age)),
        jersey(team),
        h("b", { title: team.name }, team.code),
        h("bdi", { class: "clipped grow" }, rider.name),
        (pick.by === "clock" || pick.by === "staff") && h("span", { class: "badge" }, t(`echelon.by.${pick.by}`)),
        terrainMark(rider.best),
      );
    });
  return [
    h("h3", null, t("echelon.feed")),
    items.length > 0 ? h("ol", { class: "lines" }, items) : h("p", { class: "muted" }, t("echelon.feed.empty")),
  ];
}
