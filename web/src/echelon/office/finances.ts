import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { exactMoney, money } from "../shared/format.ts";
import { ledger } from "../shared/ledger.ts";
import { yearChart } from "./chart.ts";
import type { Desk, Office } from "./model.ts";
import { card, fact } from "./parts.ts";
import { teamFile } from "./team.ts";

const CENTS_PER_THOUSAND = 100_000;

/** From the market on, the season's balance is what the team carries into the next. */
const isJudged = ({ office: { now } }: Desk) => now.phase === "market" || now.phase === "winter";

/** A warning is about the debt that the sponsor last judged, and not about the season under way. */
export function debtNotice(desk: Desk): Child {
  const { warnings, accounts } = desk.office;
  const owed = -(isJudged(desk) ? accounts.balance : accounts.opening);
  const outlook = debtOutlook(desk);
  const texts = [
    warnings > 0 && t(`office.debt.${warnings}`, { amount: money(owed) }),
    outlook && t(`office.debt.${outlook}`, { amount: money(-accounts.balance) }),
  ].filter(Boolean);
  return texts.length > 0 && h("p", { class: "notice accent" }, texts.join(" "));
}

function debtOutlook(desk: Desk): string | false {
  const { warnings, accounts, waiting, now } = desk.office;
  if (accounts.balance >= 0) return warnings > 0 && "mending";
  if (!isJudged(desk)) return waiting ? "ended" : "ahead";
  if (desk.inbox.news.some(({ kind, year }) => kind === "rescued" && year === now.year)) return "paid";
  return warnings === 0 && "small";
}

export function finances(office: Office): Child {
  const { desk } = office;
  const seasons = teamFile(office, desk.team)?.history.seasons ?? [];
  const lines = (["sponsor", "salaries", "balance"] as const).map((key) => ({
    name: t(`season.account.${key}`),
    points: seasons.map((season): [number, number] => [season.year, season[key] / CENTS_PER_THOUSAND]),
  }));
  return [
    debtNotice(desk),
    h(
      "div",
      { class: "grid halves" },
      card(t("office.accountsOf", { year: desk.office.now.year }), ledger(desk.office.accounts)),
      h("div", { class: "stack" }, nextBudget(desk), yearChart(t("office.moneyChart"), t("office.thousands"), lines)),
    ),
  ];
}

function nextBudget(desk: Desk): Markup {
  const { budget, accounts, now } = desk.office;
  const lines = (["sponsor", "limit", "committed", "offered", "reserved", "left"] as const).map((key) =>
    fact(t(`office.budget.${key}`), exactMoney(budget[key])),
  );
  const excess = accounts.balance - budget.sponsor;
  return card(
    t("office.budgetOf", { year: now.year + 1 }),
    h("ul", { class: "list facts" }, lines),
    !isJudged(desk) && h("small", null, t("office.budget.estimate")),
    h("small", null, t("office.budget.savings")),
    excess > 0 && h("p", { class: "notice accent" }, t("office.budget.excess", { amount: money(excess) })),
  );
}
