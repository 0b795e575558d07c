// A table of riders, as the team's scouts see them.

import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { signedTenths } from "../season/format.ts";
import { heat, jersey, terrainIcon, terrainMark, terrainName } from "../shared/art.ts";
import { collator, countryName, money } from "../shared/format.ts";
import { riderLink } from "../shared/links.ts";
import { terrains } from "../shared/model.ts";
import { type Card, type Desk, levelOf, mayOffer, type Office, offerTo, type Range, range } from "./model.ts";
import { openOffer } from "./offer.ts";

export interface Order {
  sort: string;
  reverse: boolean;
}

const middle = ({ low, high }: Range) => (low + high) / 2;
const salaryOf = ({ contract, next }: Card) => (contract ?? next)?.salary ?? 0;

/** Lower comes first. A range counts for its middle, which is all that the page knows. */
function rankOf(rider: Card, sort: string): number {
  const known: Record<string, number> = {
    age: rider.age,
    level: -middle(levelOf(rider)),
    potential: -middle(rider.potential),
    points: -rider.points,
    salary: -salaryOf(rider),
    asking: -rider.asking,
  };
  return known[sort] ?? -middle(rider.aptitudes[terrains.indexOf(sort)]);
}

export function sorted(riders: Card[], { sort, reverse }: Order): Card[] {
  const list = riders.toSorted((a, b) =>
    sort === "name" ? collator.compare(a.name, b.name) : rankOf(a, sort) - rankOf(b, sort),
  );
  return reverse ? list.reverse() : list;
}

/** A heading changes `order`. The money shown is each rider's salary, or what he asks. */
export function riderList(
  office: Office,
  label: string,
  riders: Card[],
  order: Order,
  price: "salary" | "asking",
): Markup {
  const heading = (sort: string, text: Child, title?: string) => {
    const onclick = () => {
      Object.assign(order, { sort, reverse: order.sort === sort && !order.reverse });
      office.redraw();
    };
    const rises = ["name", "age"].includes(sort) !== order.reverse;
    const direction = sort === order.sort ? (rises ? "ascending" : "descending") : undefined;
    return h(
      "th",
      { scope: "col", class: terrains.includes(sort) ? "by-terrain" : `by-${sort}`, "aria-sort": direction },
      h("button", { title, "aria-label": title, onclick }, text),
    );
  };
  const named = (sort: string) => heading(sort, t(`office.column.${sort}`));
  const headings = [
    ["name", "age", "level", "potential"].map(named),
    terrains.map((terrain) =>
      heading(terrain, [terrainIcon(terrain), t(`echelon.terrain.${terrain}.short`)], terrainName(terrain)),
    ),
    ["points", price].map(named),
    h("th", { scope: "col", class: "by-contract" }, t("office.column.contract")),
  ];
  const rows = riders.map((rider) => row(office, rider, price));
  return scroller("table-scroll", "group", label, tableOf({ class: "riders peloton" }, headings, rows));
}

function row(office: Office, rider: Card, price: "salary" | "asking"): Markup {
  const team = price === "asking" && office.desk.teams[rider.contract?.team ?? -1];
  const amount = price === "salary" ? salaryOf(rider) : rider.asking;
  const rating = (value: Range, style: string) =>
    h("td", { class: `aptitude ${style} ${heat(middle(value))}` }, range(value));
  return h(
    "tr",
    { key: rider.id },
    h(
      "th",
      { scope: "row" },
      team && h("span", { class: "wears", title: team.name }, jersey(team)),
      riderLink(rider),
      " ",
      h("small", { title: countryName(rider.country) }, rider.country),
      marks(rider),
      scoutButton(office, rider),
    ),
    h("td", { class: "centred muted" }, rider.age),
    h("td", { class: "level" }, terrainMark(rider.best), " ", h("b", null, range(levelOf(rider))), trend(rider)),
    rating(rider.potential, "by-potential"),
    rider.aptitudes.map((value) => rating(value, "by-terrain")),
    h("td", { class: "centred by-points" }, formatNumber(rider.points)),
    h("td", { class: "centred" }, amount > 0 ? money(amount) : "–"),
    h("td", { class: "by-contract" }, offerButton(office, rider) || contractInBrief(office.desk, rider)),
  );
}

function trend({ progress }: Card): Child {
  const title = t("office.progress");
  return (
    progress !== 0 && h("small", { class: `trend ${progress > 0 ? "good" : "bad"}`, title }, signedTenths(progress))
  );
}

function marks({ scouted, injured_until, junior }: Card): Child {
  const mark = (name: string, tint: string, label: string) =>
    h("span", { class: `mark ${tint}`, role: "img", title: label, "aria-label": label }, icon(name));
  return [
    junior && mark("star", "accent", t("office.junior")),
    scouted && mark("eye", "good", t("office.scouted")),
    injured_until && mark("heart", "bad", t("office.injured")),
  ];
}

function scoutButton({ desk, scout }: Office, { id, name, scouted }: Card): Child {
  const label = t("office.scoutRider", { name, count: desk.office.reports });
  const button = { class: "quiet scout", title: label, "aria-label": label, onclick: () => scout(id) };
  return !scouted && desk.office.reports > 0 && h("button", button, icon("search"));
}

export function offerButton(office: Office, rider: Card): Child {
  if (!mayOffer(office.desk, rider)) return null;
  const offer = offerTo(office.desk, rider);
  const onclick = () => openOffer(office, rider);
  const label = t(offer ? "office.changeOfferTo" : "office.offerTo", { name: rider.name });
  return h(
    "button",
    { class: offer ? "small offered" : "small", "aria-label": label, onclick },
    offer ? [icon("edit"), money(offer.salary)] : t("office.offer"),
  );
}

function contractInBrief({ teams, office }: Desk, { contract, next, retiring }: Card): Child {
  if (retiring) return h("span", { class: "badge" }, t("office.retiring"));
  if (!next) return contract ? h("span", { class: "accent" }, office.now.year) : h("small", null, t("office.free"));
  const moves = next.team !== contract?.team;
  return moves ? h("span", { title: teams[next.team].name }, `→ ${teams[next.team].code} ${next.until}`) : next.until;
}
