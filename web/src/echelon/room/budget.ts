import { type Child, h, type Markup, svg } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { teamLabel } from "../shared/art.ts";
import { exactMoney, money } from "../shared/format.ts";
import type { Draft } from "./draft.ts";

const width = 240;
const height = 44;
/** The room for the text above the bars, and below. */
const lettering = 15;

function line(label: string, value: string, style?: string | false): Markup {
  return h("div", null, h("dt", null, label), h("dd", { class: style }, value));
}

function ceiling({ own }: Draft): Markup {
  const amount = own.ceiling === null ? t("echelon.budget.free") : exactMoney(own.ceiling);
  return line(t("echelon.budget.ceiling"), own.places > 0 ? amount : "–", "accent");
}

/** What a pick depends on, for the head of a screen too narrow to show the panel beside the pool. */
export function budgetStrip(draft: Draft): Child {
  const { own, team, squad } = draft;
  return [
    line(t("echelon.budget.remaining"), exactMoney(own.left), own.left < 0 && "bad"),
    ceiling(draft),
    line(t("echelon.squad"), `${squad.length} / ${team.rounds}`),
  ];
}

export function budgetPanel(draft: Draft): Child {
  const { own, team } = draft;
  const planned = draft.queue.slice(0, own.places).map((rider) => rider.salary);
  const afterQueue = planned.reduce((left, salary) => left - salary, own.left);
  const open = own.places - planned.length;
  const projection =
    open > 0 && afterQueue > 0
      ? t("echelon.budget.each", { amount: money(afterQueue / open), count: open })
      : money(afterQueue);
  return [
    h("h2", null, teamLabel(team)),
    stat(exactMoney(own.left), t("echelon.budget.left", { amount: money(team.draftBudget) }), own.left < 0 && "bad"),
    chart(draft, planned),
    own.places > 0 &&
      h(
        "dl",
        { class: "figures" },
        ceiling(draft),
        line(t("echelon.budget.reserve"), money(own.reserve)),
        line(
          t(planned.length > 0 ? "echelon.budget.afterQueue" : "echelon.budget.toSpend"),
          projection,
          afterQueue < 0 && "bad",
        ),
      ),
  ];
}

/** One bar a round, as high as the money left before it: picks made, then the queue, then an even split. */
function chart(draft: Draft, planned: number[]): Markup {
  const { draftBudget, rounds } = draft.team;
  const made = draft.squad.map((rider) => rider.salary);
  const known = [...made, ...planned];
  let left = draftBudget;
  const bars = Array.from({ length: rounds }, (_, round) => {
    const tall = Math.max(2, (height * Math.max(left, 0)) / draftBudget);
    left -= known[round] ?? Math.max(left, 0) / (rounds - round);
    const kind = left < -1 ? "over" : round < made.length ? "made" : round < known.length ? "planned" : "open";
    return svg("rect", {
      class: kind,
      x: (round * width) / rounds,
      y: height - tall,
      width: (0.8 * width) / rounds,
      height: tall,
      rx: 1,
    });
  });
  const label = t("echelon.budget.chart");
  return svg(
    "svg",
    {
      class: "runway",
      viewBox: `0 ${-lettering} ${width} ${height + 2 * lettering}`,
      role: "img",
      "aria-label": label,
    },
    svg("title", null, label),
    bars,
    svg("text", { x: 0, y: -4 }, money(draftBudget)),
    svg("text", { x: width, y: -4, "text-anchor": "end" }, t("echelon.budget.axis")),
    svg("text", { x: 0, y: height + lettering - 2 }, t("echelon.round", { round: 1 })),
    svg("text", { x: width, y: height + lettering - 2, "text-anchor": "end" }, t("echelon.round", { round: rounds })),
  );
}
