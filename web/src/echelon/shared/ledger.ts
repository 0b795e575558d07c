import type { Schemas } from "../../api/routes.ts";
import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { exactMoney } from "./format.ts";

type Accounts = Schemas["circuit.Accounts"];

const INCOME = ["opening", "sponsor", "equipment", "prizes"] as const;
const SPENDING = ["salaries", "running", "staff", "travel", "buyouts", "interest"] as const;
/** These show even at zero. */
const USUAL: string[] = ["sponsor", "prizes", "salaries", "travel"];

/** A season's accounts, line by line. */
export function ledger(accounts: Accounts): Child {
  const lines = [
    ...INCOME.map((key) => ({ key, amount: accounts[key] })),
    ...SPENDING.map((key) => ({ key, amount: 0 - accounts[key] })),
  ].filter(({ key, amount }) => amount !== 0 || USUAL.includes(key));
  const largest = Math.max(1, ...lines.map(({ amount }) => Math.abs(amount)));
  const items = lines.map(({ key, amount }) =>
    h(
      "li",
      { class: amount < 0 ? "spent" : "earned" },
      h("span", { class: "grow" }, t(`season.account.${key}`)),
      h("span", { class: "number" }, exactMoney(amount)),
      h("span", { class: "bar" }, h("i", { style: { right: `${100 - (100 * Math.abs(amount)) / largest}%` } })),
    ),
  );
  const balance = h(
    "li",
    null,
    h("b", { class: "grow" }, t("season.account.balance")),
    h("b", { class: accounts.balance < 0 ? "bad" : "good" }, exactMoney(accounts.balance)),
  );
  return [h("ul", { class: "list ledger" }, items, balance), h("small", null, t("season.accountsHint"))];
}
