// A rider's page.

import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { dayAndMonth, ordinal, signedTenths } from "../season/format.ts";
import { terrainIcon } from "../shared/art.ts";
import { ratingLists } from "../shared/card.ts";
import { countryName, exactMoney, money, points } from "../shared/format.ts";
import { yearChart } from "./chart.ts";
import { offerButton } from "./list.ts";
import { type Card, type Desk, levelOf, type Office, type Range, range } from "./model.ts";
import { card, columns, fact, sentence, table, teamName } from "./parts.ts";

type Profile = Schemas["circuit.Profile"];
type History = Schemas["circuit.RiderHistory"];

export function riderPage(office: Office, rider: number): Child {
  const { id, desk, fetched } = office;
  const file = fetched.get(`rider ${rider}`, false, () =>
    api("GET /api/echelon/drafts/{id}/riders/{rider}", { id, rider }),
  );
  if (!file) return null;
  const { profile, history } = file;
  const level = history.seasons.map(({ year, level }): [number, number] => [year, level / 10]);
  const past = [
    seasons(desk, history),
    yearChart(
      t("office.levelChart"),
      t("office.levelUnit"),
      [{ name: "", points: level }],
      Math.min(...level.map(([, value]) => value)) - 3,
    ),
    podiums(desk, history),
  ];
  if (!profile) {
    const facts = `${countryName(history.country)} · ${t("office.retiredIn", { year: history.retired })}`;
    return [
      h(
        "section",
        { class: "card stack" },
        h("h2", null, h("bdi", null, history.name)),
        h("p", { class: "muted" }, facts),
      ),
      past,
    ];
  }
  const ends = ({ low, high }: Range) => [low, high];
  const ratings = ratingLists({ aptitudes: profile.aptitudes.map(ends), attributes: profile.attributes.map(ends) });
  return columns(
    [summary(office, profile), past],
    h(
      "section",
      { id: "card", class: "card stack rider-card" },
      h("h2", null, t("echelon.career.estimates")),
      ratings,
      h("small", null, t("echelon.career.ranges")),
    ),
  );
}

function summary(office: Office, rider: Profile): Markup {
  const { desk } = office;
  const { age, height_cm: height, weight_kg: weight, contract, next } = rider;
  const terms = ({ team, salary, until, role }: NonNullable<Card["contract"]>) =>
    h(
      "span",
      { class: "row terms" },
      sentence(
        "office.terms",
        { amount: money(salary), until, role: t(`office.role.${role}`) },
        { team: teamName(desk, team) },
      ),
    );
  const isNew = next && (next.team !== contract?.team || next.until !== contract.until);
  const badges = [
    rider.junior && t("office.junior"),
    rider.scouted && t("office.scouted"),
    rider.retiring && t("office.retiring"),
    rider.injured_until && t("office.injuredUntil", { date: dayAndMonth(rider.injured_until) }),
  ];
  return h(
    "section",
    { key: rider.id, class: "card stack" },
    h(
      "header",
      { class: "spread" },
      h(
        "div",
        null,
        h(
          "h2",
          { class: "rider-name" },
          terrainIcon(rider.best),
          " ",
          h("bdi", null, rider.name),
          badges.map((text) => text && [" ", h("span", { class: "badge" }, text)]),
        ),
        h(
          "p",
          { class: "muted" },
          t("echelon.rider.facts", { age, height, weight, country: countryName(rider.country) }),
        ),
      ),
      h("div", { class: "row" }, scoutButton(office, rider), releaseButton(office, rider), offerButton(office, rider)),
    ),
    h(
      "ul",
      { class: "list facts" },
      fact(t("office.column.level"), range(levelOf(rider))),
      fact(t("office.potential"), range(rider.potential)),
      rider.progress !== 0 && fact(t("office.progress"), signedTenths(rider.progress)),
      fact(t("office.column.contract"), contract ? terms(contract) : t("office.free")),
      isNew && fact(t("office.fromYear", { year: desk.office.now.year + 1 }), terms(next)),
      rider.asking > 0 && fact(t("office.column.asking"), exactMoney(rider.asking)),
    ),
  );
}

function scoutButton({ desk, scout }: Office, { id, scouted }: Card): Child {
  const count = desk.office.reports;
  const button = { key: "scout", class: "small", disabled: count === 0, onclick: () => scout(id) };
  return !scouted && h("button", button, icon("eye"), t("office.scout", { count }));
}

function releaseButton({ release }: Office, { id, name, buyout }: Card): Child {
  const onclick = async () => {
    if (await confirmDialog(t("office.confirmRelease", { name, amount: exactMoney(buyout) }), t("office.release"))) {
      await release(id);
    }
  };
  return buyout > 0 && h("button", { key: "release", class: "small danger", onclick }, t("office.release"));
}

function seasons(desk: Desk, { seasons }: History): Child {
  const rows = seasons.toReversed().map(({ year, team, salary, level, rank, points: won, wins, race_days }) =>
    h(
      "tr",
      null,
      h("td", null, year),
      h("td", null, teamName(desk, team)),
      [
        salary > 0 ? money(salary) : "–",
        points(level / 10),
        race_days,
        wins,
        formatNumber(won),
        won > 0 ? ordinal(rank) : "–",
      ].map((cell) => h("td", { class: "number" }, cell)),
    ),
  );
  const title = t("office.seasons");
  const headings = ["year", "team", "#salary", "#level", "#raceDays", "#wins", "#points", "#rank"];
  return rows.length > 0 && card(title, table(title, headings, rows));
}

function podiums({ races }: Desk, { podiums }: History): Child {
  const items = podiums
    .toSorted((a, b) => a.place - b.place || b.year - a.year)
    .map(({ year, race, place }) =>
      h(
        "li",
        null,
        h("b", { class: place === 1 && "accent" }, ordinal(place)),
        h("span", { class: "grow" }, races[race]),
        year,
      ),
    );
  return items.length > 0 && card(t("office.podiums"), h("ul", { class: "list facts" }, items));
}
