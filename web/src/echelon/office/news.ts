import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { ordinal } from "../season/format.ts";
import { money, points } from "../shared/format.ts";
import { riderLink, teamLink } from "../shared/links.ts";
import type { Desk, Office } from "./model.ts";
import { card, sentence } from "./parts.ts";

export type News = Desk["inbox"]["news"][number];

const FIRST_SHOWN = 12;

/** The icon of each kind and its tint, in the order in which a year's news is shown. */
const MARKS: Record<News["kind"], [icon: string, tint: string]> = {
  champion: ["trophy", "accent"],
  promoted: ["rise", "good"],
  relegated: ["flag", "bad"],
  objectiveMet: ["target", "good"],
  objectiveMissed: ["target", "bad"],
  sponsorLeft: ["close", "bad"],
  debtWarning: ["bolt", "bad"],
  rescued: ["shield", "bad"],
  debtCleared: ["check", "good"],
  injured: ["heart", "bad"],
  signed: ["edit", "good"],
  renewed: ["edit", "good"],
  retiring: ["clock", "muted"],
  progressed: ["rise", "good"],
  faded: ["drop", "muted"],
  retired: ["clock", "muted"],
  left: ["arrow", "muted"],
  outbid: ["close", "bad"],
  declined: ["close", "bad"],
};
const KINDS = Object.keys(MARKS);

let showsAll = false;

export function newsItem(desk: Desk, { kind, rider, team, amount, count }: News): Markup {
  const [mark, tint] = MARKS[kind];
  const other = desk.teams[team];
  const text = sentence(
    `office.news.${kind}${kind === "left" && !other ? ".free" : ""}`,
    { count, amount: money(amount), place: ordinal(count), points: points(Math.abs(count) / 10) },
    { rider: rider && riderLink(rider), team: other && teamLink(team, h("bdi", null, other.name)) },
  );
  return h("li", null, h("span", { class: tint }, icon(mark)), h("p", { class: "grow" }, text));
}

export function news({ desk, redraw }: Office): Child {
  const all = desk.inbox.news.toSorted((a, b) => b.year - a.year || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  if (all.length === 0) return null;
  const shown = showsAll ? all : all.slice(0, FIRST_SHOWN);
  const years = [...new Set(shown.map(({ year }) => year))].map((year) => [
    h("h3", { class: "muted" }, year),
    h(
      "ul",
      { class: "list news" },
      shown.filter((item) => item.year === year).map((item) => newsItem(desk, item)),
    ),
  ]);
  const onclick = () => {
    showsAll = true;
    redraw();
  };
  const more = h("div", null, h("button", { class: "small", onclick }, t("season.showAll", { count: all.length })));
  return card(t("office.news"), years, shown.length < all.length && more);
}
