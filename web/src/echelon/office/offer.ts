// The dialog in which a contract is offered.

import { api } from "../../api/client.ts";
import { h } from "../../ui/dom.ts";
import { attempt, openDialog, renderDialog, submitting } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { terrainIcon } from "../shared/art.ts";
import { exactMoney, money } from "../shared/format.ts";
import { type Card, inRenewals, levelOf, mostToOffer, type Offer, type Office, offerTo, range } from "./model.ts";
import { options } from "./parts.ts";

const ROLES = ["helper", "protected", "leader"] as const;
const YEARS = [1, 2, 3];
const USUAL_TERMS = { role: "helper", years: 2 } as const;
const RAISE = 1.1;

const wholeEuros = (cents: number) => Math.ceil(cents / 100) * 100;

export async function openOffer(office: Office, rider: Card): Promise<void> {
  const file = await attempt(() =>
    api("GET /api/echelon/drafts/{id}/riders/{rider}", { id: office.id, rider: rider.id }),
  );
  const demands = file?.profile?.demands;
  if (!demands) return;
  const demandFor = ({ role, years }: Pick<Offer, "role" | "years">) =>
    wholeEuros(demands.find((demand) => demand.role === role && demand.years === years)?.salary ?? 0);
  const { budget } = office.desk.office;
  const made = offerTo(office.desk, rider);
  const offer: Offer = made ? { ...made } : { rider: rider.id, ...USUAL_TERMS, salary: demandFor(USUAL_TERMS) };
  const most = made ? Math.max(budget.left + made.salary, budget.least_salary) : mostToOffer(office.desk);
  const places = { helper: budget.max, protected: budget.protected, leader: budget.leaders };
  const roles = ROLES.filter((role) => places[role] > 0 || role === made?.role);

  const price = (terms: Offer) => h("small", null, money(demandFor(terms)));
  const facts = [
    t("office.brief", { age: rider.age, level: range(levelOf(rider)), potential: range(rider.potential) }),
    rider.contract && t("office.earns", { amount: money(rider.contract.salary) }),
  ];

  const dialog = openDialog(t("office.offerTo", { name: rider.name }));
  const change = (terms: Partial<Offer>) => {
    Object.assign(offer, terms);
    offer.salary = terms.salary ?? demandFor(offer);
    draw();
  };
  const onsubmit = submitting(() => office.offer(offer).then(() => dialog.close()));
  const withdraw = () => office.withdraw(rider.id).then(() => dialog.close());

  function draw(): void {
    const demand = demandFor(offer);
    const verdict = offer.salary < demand ? "low" : inRenewals(office.desk) ? "sure" : "enough";
    const salary = h("input", {
      type: "number",
      name: "salary",
      required: true,
      min: Math.ceil(budget.least_salary / 100),
      max: 1e9,
      step: "any",
      value: offer.salary / 100,
      oninput: ({ currentTarget }) => change({ salary: Math.round((currentTarget.valueAsNumber || 0) * 100) }),
    });
    const raise = () => change({ salary: Math.ceil((offer.salary * RAISE) / 100_000) * 100_000 });
    const form = h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "muted" }, terrainIcon(rider.best), " ", facts.filter(Boolean).join(" · ")),
      options(
        { name: "role", legend: t("office.roleLegend", { leaders: budget.leaders, protected: budget.protected }) },
        roles,
        offer.role,
        (role) => [t(`office.role.${role}`), price({ ...offer, role })],
        (role) => change({ role }),
      ),
      options(
        { name: "years", legend: t("office.length") },
        YEARS,
        offer.years,
        (years) => [t("office.years", { count: years }), price({ ...offer, years })],
        (years) => change({ years }),
      ),
      h(
        "div",
        { class: "row salary-field" },
        field(t("office.salaryField"), salary),
        h("button", { type: "button", "data-repeats": true, onclick: raise }, t("office.raise")),
      ),
      h(
        "div",
        { role: "status" },
        h("p", { class: verdict === "low" && "bad" }, t(`office.demand.${verdict}`, { amount: exactMoney(demand) })),
        h("p", { class: offer.salary > most ? "bad" : "muted" }, t("office.most", { amount: exactMoney(most) })),
      ),
      h(
        "div",
        { class: "actions" },
        made && h("button", { type: "button", class: "danger", onclick: withdraw }, t("office.withdraw")),
        h("button", { type: "button", onclick: () => dialog.close() }, t("common.cancel")),
        h("button", { class: "primary" }, t("office.makeOffer")),
      ),
    );
    renderDialog(dialog, form);
  }
  draw();
  dialog.querySelector<HTMLElement>(".primary")?.focus();
}
