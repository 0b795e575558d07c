import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { exactMoney, money } from "../shared/format.ts";
import { ledger } from "../shared/ledger.ts";
import { yearChart } from "./chart.ts";
import type { Desk, Office } from "./model.ts";
import { card, fact } from "./parts.ts";
import { teamFile } from "./team.ts";

const CENTS_PER_THOUSAND = 100_000;

export function debtNotice({ office: { warnings, accounts } }: Desk): Child {
  if (warnings === 0 && accounts.balance >= 0) return null;
  const key =
    warnings === 0 ? "office.debt.ahead" : accounts.balance >= 0 ? "office.debt.mending" : `office.debt.${warnings}`;
  return h("p", { class: "notice accent" }, t(key, { amount: money(Math.abs(accounts.balance)) }));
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

function nextBudget({ office: { budget, now } }: Desk): Markup {
  const lines = (["sponsor", "limit", "committed", "offered", "reserved", "left"] as const).map((key) =>
    fact(t(`office.budget.${key}`), exactMoney(budget[key])),
  );
  const isEstimate = now.phase === "objectives" || now.phase === "racing";
  return card(
    t("office.budgetOf", { year: now.year + 1 }),
    h("ul", { class: "list facts" }, lines),
    isEstimate && h("small", null, t("office.budget.estimate")),
  );
}
