// The champions, the races' rolls of honour, and the records.

import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { money } from "../shared/format.ts";
import { riderLink } from "../shared/links.ts";
import type { Desk, Office } from "./model.ts";
import { card, table, teamName } from "./parts.ts";

type Annals = Schemas["seasons.Annals"];

let shownRace = 0;

const cells = (...contents: Child[]) => contents.map((content) => h("td", null, content));

/** Only a race or a step of the winter changes them. */
export function annalsOf({ id, desk, fetched }: Office): Annals | undefined {
  const key = `annals ${JSON.stringify(desk.office.now)} ${desk.next}`;
  return fetched.get(key, true, () => api("GET /api/echelon/drafts/{id}/annals", { id }));
}

export function history(office: Office): Child {
  const { desk } = office;
  const annals = annalsOf(office);
  if (!annals) return null;
  if (annals.winners.every((winners) => winners.length === 0)) return h("p", { class: "empty" }, t("office.noHistory"));
  const records = annals.records.filter(({ entries }) => entries.length > 0).map((record) => recordCard(desk, record));
  return [champions(desk, annals), rollOfHonour(office, annals), h("div", { class: "grid records" }, records)];
}

function champions(desk: Desk, { honours }: Annals): Child {
  const teams = (list: number[]) => list.map((team) => teamName(desk, team));
  const rows = honours.map(({ year, champion, rider, young, promoted, relegated }) =>
    h(
      "tr",
      { class: champion === desk.team && "own" },
      cells(
        year,
        teamName(desk, champion),
        rider && riderLink(rider),
        young && riderLink(young),
        teams(promoted),
        teams(relegated),
      ),
    ),
  );
  const title = t("office.champions");
  const headings = ["year", "team", "bestRider", "bestYoung", "promoted", "relegated"];
  return rows.length > 0 && card(title, h("div", { class: "long-table" }, table(title, headings, rows)));
}

function rollOfHonour({ desk, redraw }: Office, { winners }: Annals): Markup {
  const races = desk.races.map((name, race): Choice<number> => [race, name]);
  const chooser = dropdown({ "aria-label": t("office.column.race") }, races, shownRace, (race) => {
    shownRace = race;
    redraw();
  });
  const rows = winners[shownRace].map(({ year, rider, team }) =>
    h("tr", { class: team === desk.team && "own" }, cells(year, riderLink(rider), teamName(desk, team))),
  );
  const title = t("office.rollOfHonour");
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "spread" }, h("h2", null, title), chooser),
    rows.length > 0
      ? h("div", { class: "long-table" }, table(title, ["year", "name", "team"], rows))
      : h("p", { class: "empty" }, t("error.raceNotRun")),
  );
}

function recordCard(desk: Desk, { kind, entries }: Annals["records"][number]): Markup {
  const items = entries.map(({ rider, team, year, value }) =>
    h(
      "li",
      null,
      h("span", { class: "grow" }, rider ? riderLink(rider) : teamName(desk, team)),
      year > 0 && h("small", null, year),
      h("b", { class: team === desk.team && "accent" }, kind === "salary" ? money(value) : formatNumber(value)),
    ),
  );
  return card(t(`office.record.${kind}`), h("ol", { class: "list facts" }, items));
}
