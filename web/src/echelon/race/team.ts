// The manager's riders, and the orders that they can be given.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { checkbox } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { behind, groupName } from "./groups.ts";
import { leaderJersey } from "./jerseys.ts";
import type { Field, Moment, OwnRider, Task } from "./model.ts";

const ROAD_TASKS: Task[] = ["attack", "break", "chase", "protect", "split", "lead_out", "follow", "save", "staff"];
const TRIAL_TASKS: Task[] = ["save", "follow", "attack", "staff"];
const ROLES = ["leader", "sprinter", "free", "helper"];
const LOW = 25;

/** Who will get the next order, and what became of the last. */
export interface Radio {
  selected: number[];
  reply?: { text: string; isRefusal: boolean } | undefined;
  select(riders: number[]): void;
  order(task: Task): void;
}

const isTrial = ({ route }: Field) => route.terrain === "time_trial";

export function taskName(field: Field, task: Task): string {
  return isTrial(field) && task !== "staff" ? t(`race.pace.${task}`) : t(`race.task.${task}`);
}

function taskHint(field: Field, task: Task): string {
  return isTrial(field) && task !== "staff" ? t(`race.pace.${task}.hint`) : t(`race.task.${task}.hint`);
}

/** In the order of the list, which the number keys follow. */
export function listed({ own }: Moment): OwnRider[] {
  return own.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
}

export function toggled(selected: number[], rider: number): number[] {
  return selected.includes(rider) ? selected.filter((other) => other !== rider) : [...selected, rider];
}

export function teamPanel(field: Field, moment: Moment, radio: Radio | undefined): Child {
  if (moment.own.length === 0) return null;
  const riding = moment.own.filter(({ doing }) => doing !== "out");
  const shortcut = (label: string, riders: OwnRider[]) => {
    const onclick = () => radio?.select(riders.map(({ rider }) => rider));
    return radio && riders.length > 0 && h("button", { class: "small quiet", onclick }, label);
  };
  return h(
    "section",
    { class: "panel team", "aria-labelledby": "team-title" },
    h(
      "header",
      null,
      h("h2", { id: "team-title", class: "grow" }, t("race.yourRiders")),
      !isTrial(field) &&
        shortcut(
          t("race.select.helpers"),
          riding.filter(({ role }) => role === "helper"),
        ),
      shortcut(t("race.select.all"), riding),
    ),
    h(
      "ul",
      { class: "own-riders" },
      listed(moment).map((own) => riderRow(field, moment, own, radio)),
    ),
    h(
      "p",
      { class: "legend" },
      ["energy", "reserve"].map((kind) => h("span", { class: kind }, t(`race.${kind}.legend`))),
    ),
    radio && orders(field, radio),
  );
}

function whereabouts(field: Field, { groups, splits }: Moment, own: OwnRider): string {
  const split = splits?.find(({ rider }) => rider === own.rider);
  if (split) return split.place === 1 ? t("race.bestTime") : behind(split.gapSeconds);
  const group = groups.find(({ id }) => id === own.group);
  if (!group) return "";
  const name = groupName(field, group);
  if (group.size > 1)
    return group.kind === "peloton" || group === groups[0] ? name : `${name} ${behind(group.gapSeconds)}`;
  return group === groups[0] ? t("race.aloneInFront") : behind(group.gapSeconds);
}

function riderRow(field: Field, moment: Moment, own: OwnRider, radio: Radio | undefined): Markup {
  const { name, jersey } = field.riders[own.rider];
  const isOut = own.doing === "out";
  const meter = (kind: "energy" | "reserve") =>
    h(
      "span",
      {
        class: `meter ${kind} ${own[kind] < LOW ? "low" : ""}`,
        role: "img",
        "aria-label": t(`race.${kind}`, { percent: own[kind] }),
      },
      h("i", { style: { width: `${own[kind]}%` } }),
    );
  const choose = () => radio?.select(toggled(radio.selected, own.rider));
  const tint = { struggling: "bad", delayed: "bad", attacking: "good", pulling: "good" }[own.doing as string];
  const isRoutine = own.doing === "sheltered" || (own.doing === "pulling" && own.task === "save");
  const showsDoing = isOut || (!isRoutine && !isTrial(field));
  return h(
    "li",
    { key: own.rider, class: isOut && "out" },
    h(
      radio ? "label" : "div",
      null,
      radio && checkbox({ "aria-label": name, disabled: isOut }, radio.selected.includes(own.rider), choose),
      h(
        "span",
        { class: "who" },
        h(
          "span",
          null,
          h("bdi", { class: "clipped" }, name),
          leaderJersey(jersey),
          own.role !== "helper" && h("small", null, t(`race.role.${own.role}`)),
        ),
        h(
          "small",
          { class: "clipped" },
          !isOut && [
            h("span", { class: own.ordered && "ordered" }, taskName(field, own.task)),
            " · ",
            whereabouts(field, moment, own),
          ],
          showsDoing && [!isOut && " · ", h("span", { class: tint }, t(`race.doing.${own.doing}`))],
        ),
      ),
      !isOut && h("span", { class: "meters" }, meter("energy"), meter("reserve")),
    ),
  );
}

function orders(field: Field, radio: Radio): Markup {
  const { selected, reply } = radio;
  const button = (task: Task) => {
    const onclick = ({ detail }: MouseEvent) => detail < 2 && radio.order(task);
    return h("button", { title: taskHint(field, task), onclick }, taskName(field, task));
  };
  const prompt = selected.length > 0 ? t("race.orderFor", { count: selected.length }) : t("race.selectFirst");
  return h(
    "div",
    { class: `orders ${selected.length > 0 ? "armed" : ""}` },
    h("p", { role: "status", class: reply?.isRefusal ? "bad" : "muted" }, reply?.text ?? prompt),
    h(
      "div",
      { role: "group", "aria-label": t("race.orders") },
      (isTrial(field) ? TRIAL_TASKS : ROAD_TASKS).map(button),
    ),
  );
}

/** What each order does, for those who have no pointer to rest on a button. */
export function ordersHelp(field: Field): Markup {
  const entry = (task: Task) =>
    h("div", null, h("dt", null, taskName(field, task)), h("dd", null, taskHint(field, task)));
  return h("dl", { class: "orders-help" }, (isTrial(field) ? TRIAL_TASKS : ROAD_TASKS).map(entry));
}
