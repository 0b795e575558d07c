// The sponsor's objective, the staff and the equipment.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { signedTenths } from "../season/format.ts";
import { terrainIcon, terrainName } from "../shared/art.ts";
import { money } from "../shared/format.ts";
import { terrains } from "../shared/model.ts";
import { divisionTable } from "./division.ts";
import { goals } from "./goals.ts";
import type { Desk, Office } from "./model.ts";
import { card, columns, options } from "./parts.ts";

type Training = Desk["office"]["training"];

const LAST_WARNING = 2;
const HEADCOUNTS = [0, 1, 2, 3];

export function club(office: Office): Child {
  return [
    !office.desk.office.may_plan && h("p", { class: "notice" }, t("office.planFixed")),
    columns(
      [objective(office), equipment(office), divisionTable(office.desk)],
      [staff(office), card(t("office.goals"), goals(office.desk))],
    ),
  ];
}

function objective({ desk: { office }, choose }: Office): Markup {
  const { sponsor, objectives, ambition, accounts, misses, up, down } = office;
  const choices = options(
    { name: "ambition", legend: t("office.objective.legend"), disabled: !office.may_plan },
    objectives,
    objectives.find((offered) => offered.ambition === ambition),
    (offered) =>
      offered && [
        t(`office.ambition.${offered.ambition}`),
        h("small", null, t("office.goal.rank", { count: offered.rank })),
        h("small", { class: "good" }, t("office.ifMet", { amount: money(offered.if_met) })),
        h("small", { class: "bad" }, t("office.ifMissed", { amount: money(offered.if_missed) })),
      ],
    (offered) => offered && choose({ ambition: offered.ambition }),
  );
  const stakes = [up > 0 && t("office.up", { count: up }), down > 0 && t("office.down", { count: down })];
  return card(
    t("office.part.objective"),
    h(
      "p",
      null,
      t("office.sponsorPays", { sponsor, amount: money(accounts.sponsor) }),
      " ",
      stakes.filter(Boolean).join(" "),
    ),
    misses > 0 && h("p", { class: "notice bad" }, t("office.misses", { count: misses })),
    choices,
  );
}

function equipment({ desk: { office }, choose }: Office): Markup {
  const describe = (index: number) => {
    const { name, pays, edge } = office.suppliers[index];
    const effects = terrains.map(
      (terrain, at) =>
        edge[at] !== 0 && h("small", null, terrainIcon(terrain), ` ${terrainName(terrain)} ${signedTenths(edge[at])}`),
    );
    const isEven = edge.every((tenths) => tenths === edge[0]);
    return [
      h("bdi", null, name),
      h(
        "small",
        { class: pays < 0 ? "bad" : "good" },
        t(pays < 0 ? "office.costs" : "office.pays", { amount: money(Math.abs(pays)) }),
      ),
      isEven
        ? h("small", null, t(edge[0] === 0 ? "office.noEdge" : "office.evenEdge", { edge: signedTenths(edge[0]) }))
        : effects,
    ];
  };
  const group = { name: "supplier", legend: t("office.equipment.legend"), disabled: !office.may_plan };
  return card(
    t("office.part.equipment"),
    options(group, [...office.suppliers.keys()], office.supplier, describe, (supplier) => choose({ supplier })),
  );
}

function staff({ desk: { office }, choose }: Office): Markup {
  const isFrozen = office.warnings >= LAST_WARNING;
  const headcount = (name: "scouts" | "coaches", cost: number) => [
    options(
      { name, legend: t(`office.${name}`, { amount: money(cost) }), disabled: !office.may_plan || isFrozen },
      HEADCOUNTS,
      office[name],
      String,
      (count) => choose({ [name]: count }),
    ),
    h("small", null, t(`office.${name}.hint`, { count: office.reports })),
  ];
  const programmes: Choice<Training>[] = [
    ["all", t("office.training.all")],
    ...terrains.map((terrain): Choice<Training> => [terrain as Training, terrainName(terrain)]),
  ];
  const train = (training: Training) => choose({ training });
  return card(
    t("office.part.staff"),
    isFrozen && h("p", { class: "notice accent" }, t("error.hiringFrozen")),
    headcount("scouts", office.scout_cost),
    headcount("coaches", office.coach_cost),
    field(t("office.training"), dropdown({}, programmes, office.training, train), t("office.training.hint")),
  );
}
