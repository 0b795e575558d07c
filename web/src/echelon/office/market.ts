import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { money } from "../shared/format.ts";
import { type Order, riderList, sorted } from "./list.ts";
import { type Desk, endingContracts, inMarket, inRenewals, type Office } from "./model.ts";
import { newsItem } from "./news.ts";
import { card } from "./parts.ts";
import { search } from "./search.ts";
import { transfers } from "./transfers.ts";

const ANSWERS: string[] = ["signed", "renewed", "outbid", "declined"];
const VERDICTS: string[] = [
  "objectiveMet",
  "objectiveMissed",
  "sponsorLeft",
  "promoted",
  "relegated",
  "champion",
  "debtWarning",
  "rescued",
  "debtCleared",
];

const order: Order = { sort: "level", reverse: false };

export function market(office: Office): Child {
  const { desk } = office;
  const isOpen = inMarket(desk) && !inRenewals(desk);
  const list = (title: string, riders: Desk["squad"]) =>
    riders.length > 0 && card(title, riderList(office, title, sorted(riders, order), order, "asking"));
  return [
    budgetCard(office),
    inMarket(desk) && latest(desk, isOpen),
    isOpen ? list(t("office.offers"), desk.wanted) : list(t("office.ending"), endingContracts(desk)),
    search(office),
    transfers(office),
  ];
}

function budgetCard({ desk, askStaff }: Office): Markup {
  const { budget, now, delegated } = desk.office;
  const part = inRenewals(desk) ? "renewals" : "signings";
  const isIdle = inRenewals(desk) && endingContracts(desk).length === 0;
  const state = isIdle ? "noRenewal" : inMarket(desk) ? part : now.phase === "winter" ? "closed" : "later";
  const whole = Math.max(budget.limit, budget.committed + budget.offered + budget.reserved, 1);
  const shares = (["committed", "offered", "reserved"] as const).map((key) =>
    h("i", { class: key, style: { width: `${(100 * budget[key]) / whole}%` } }),
  );
  const riders = budget.offers > 0 ? `${budget.riders} + ${budget.offers}` : budget.riders;
  return h(
    "section",
    { key: "budget", class: "card stack" },
    h(
      "div",
      { class: "spread" },
      h(
        "div",
        { class: "row figures budget" },
        stat(money(budget.committed), t("office.budget.committed"), "committed"),
        stat(money(budget.offered), t("office.budget.offered"), "offered"),
        stat(money(budget.left), t("office.leftFor", { year: now.year + 1 }), budget.left < 0 ? "bad" : "good"),
        stat(riders, t("office.squadBounds", { min: budget.min, max: budget.max })),
      ),
      inMarket(desk) && !isIdle && h("button", { onclick: () => askStaff(part) }, t("office.staffOffers")),
    ),
    h("div", { class: "wage-bar" }, shares),
    h(
      "p",
      { class: "muted" },
      t(`office.market.${state}`),
      inMarket(desk) && delegated.includes(part) && ` ${t("office.market.delegated")}`,
    ),
  );
}

/** The riders' answers so far, or before there can be any, what the season has done to the budget. */
function latest(desk: Desk, isOpen: boolean): Child {
  const { year } = desk.office.now;
  const items = desk.inbox.news.filter(
    (item) => item.year === year && (isOpen ? ANSWERS : VERDICTS).includes(item.kind),
  );
  const list = h(
    "ul",
    { class: "list news answers", tabindex: 0 },
    items.map((item) => newsItem(desk, item)),
  );
  return items.length > 0 && card(t(isOpen ? "office.answers" : "office.verdict"), list);
}
