// The next stage: its route and forecast, and how the team will ride it.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { dropdown, radio } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import type { Route, Sheet } from "../race/model.ts";
import { climbFacts, forecast, Profile, routeFacts, sectorFacts } from "../race/profile.ts";
import { categoryOf, kilometres } from "../race/route.ts";
import type { Plan, Race, SquadRider } from "./model.ts";

const TACTICS = ["staff", "defend", "leader", "sprint", "break", "rest"] as const;
const ROLES = ["leader", "sprinter", "helper", "free"] as const;

export function stageTitle(race: Race, stage: number): string | false {
  return race.stages.length > 1 && t("season.stageOf", { number: stage + 1, total: race.stages.length });
}

/** Keeps its height while the route is on its way, so that nothing moves under the pointer. */
export function routeCard(title: string | false, route: Route | undefined): Markup {
  return h(
    "div",
    { class: "route-card" },
    route && [
      h("h3", null, [title, routeFacts(route)].filter(Boolean).join(" · ")),
      h("p", { class: "muted" }, forecast(route)),
      new Profile(route).draw(),
      difficulties(route),
    ],
  );
}

function difficulties({ climbs, sectors, metres }: Route): Child {
  const all = [
    ...climbs.map((climb) => ({
      to: climb.to,
      text: `${climbFacts(climb)} · ${t("season.category", { category: categoryOf(climb) })}`,
    })),
    ...sectors.map((sector) => ({ to: sector.to, text: sectorFacts(sector) })),
  ].sort((a, b) => a.to - b.to);
  const line = ({ to, text }: (typeof all)[number]) =>
    h("li", null, h("small", null, to < metres ? kilometres(metres - to) : t("race.finish")), h("bdi", null, text));
  return (
    all.length > 0 &&
    h(
      "details",
      null,
      h("summary", null, t("season.difficulties", { count: all.length })),
      h("ol", { class: "account" }, all.map(line)),
    )
  );
}

export function tactics(
  sheet: Sheet | undefined,
  plan: Plan,
  disabled: boolean,
  choose: (plan: Plan) => unknown,
): Markup {
  const chosen = plan.tactic ?? "staff";
  const option = (tactic: (typeof TACTICS)[number]) =>
    h(
      "label",
      null,
      radio({ name: "tactic" }, tactic === chosen, () => choose({ ...plan, tactic })),
      t(`season.tactic.${tactic}`),
    );
  const ridden = chosen === "staff" ? sheet?.plan?.tactic : chosen;
  const hint = ridden &&
    ridden !== "staff" && [
      chosen === "staff" && `${t("season.tactic.advice", { tactic: t(`season.tactic.${ridden}`) })} `,
      t(`season.tactic.${ridden}.hint`),
    ];
  return h(
    "fieldset",
    { class: "tactics", disabled },
    h("legend", null, t("season.tactic")),
    h("div", { class: "choices" }, TACTICS.map(option)),
    h("p", { class: "muted footnote" }, hint),
  );
}

export function roleList(
  sheet: Sheet | undefined,
  plan: Plan,
  { rider, name }: SquadRider,
  disabled: boolean,
  choose: (plan: Plan) => unknown,
): Markup {
  const roleIn = (some: Plan | undefined) => some?.roles?.find((role) => role.rider === rider)?.role;
  const chosen = roleIn(plan) ?? "staff";
  const advised = chosen === "staff" && roleIn(sheet?.plan);
  const staff = advised ? t("season.role.advice", { role: t(`race.role.${advised}`) }) : t("season.tactic.staff");
  const options = [["staff", staff] as const, ...ROLES.map((role) => [role, t(`race.role.${role}`)] as const)];
  const others = (plan.roles ?? []).filter((role) => role.rider !== rider);
  const attributes = { "aria-label": t("season.roleOf", { name }), class: chosen !== "staff" && "accent", disabled };
  return dropdown(attributes, options, chosen, (role) =>
    choose({ ...plan, roles: role === "staff" ? others : [...others, { rider, role }] }),
  );
}
