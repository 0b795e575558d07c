import { type Child, h } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Desk } from "./model.ts";
import { card, table, teamName } from "./parts.ts";

const FIRST_SHOWN = 3;

/** The places of the team's division that matter to it: the top, the drop, the objective's, and its neighbours. */
export function divisionTable(desk: Desk): Child {
  const { division, up, down, goals } = desk.office;
  const ranked = [...desk.teams.entries()]
    .filter(([, team]) => team.division === division)
    .sort(([, a], [, b]) => a.rank - b.rank);
  if (!ranked.some(([, { points }]) => points > 0)) return null;
  const own = ranked.findIndex(([index]) => index === desk.team);
  const rows = ranked.map(([index, { points }], place) => {
    const mark = place < up ? "up" : place >= ranked.length - down ? "down" : place + 1 === goals[0].target && "goal";
    const tint = mark && { up: "good", down: "bad", goal: "accent" }[mark];
    return (
      (mark || place < FIRST_SHOWN || Math.abs(place - own) <= 1) &&
      h(
        "tr",
        { class: place === own && "own" },
        h("td", { class: "number" }, place + 1),
        h(
          "td",
          null,
          h(
            "div",
            { class: "row" },
            teamName(desk, index),
            mark && h("span", { class: `badge ${tint}` }, t(`office.place.${mark}`)),
          ),
        ),
        h("td", { class: "number" }, formatNumber(points)),
      )
    );
  });
  const title = t("office.divisionTable", { division: t(`echelon.division.${division}`) });
  return card(title, table(title, ["#rank", "team", "#points"], rows));
}
