// The board: every pick of a group, with a row for each team and a column for each round.

import { find, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { teamLabel, terrainIcon, terrainName } from "./art.ts";
import { groupName, money } from "./format.ts";
import { at, type Pick, type Rider, type Team } from "./model.ts";

interface Draft {
  teams: Team[];
  groups: number[][];
  riders: Rider[];
}

export function groupOf({ groups }: Draft, team: number): number {
  return groups.findIndex((group) => group.includes(team));
}

export function groupChooser({ groups, teams }: Draft, chosen: number, choose: (group: number) => void): Markup {
  const choices = groups.map((group, rank): Choice<number> => [rank, groupName(group, teams)]);
  return dropdown({ "aria-label": t("echelon.board.group") }, choices, chosen, choose);
}

export function board({ teams, groups, riders }: Draft, group: number, own: number, picks: Pick[]): Markup {
  const picksOf = new Map(at(groups, group).map((team): [number, number[]] => [team, []]));
  for (const [index, pick] of picks.entries()) picksOf.get(pick.team)?.push(index);
  const cell = (index: number | undefined) => {
    if (index === undefined) return h("td");
    const { name, best, salary } = at(riders, picks[index].rider);
    return h(
      "td",
      { class: `on-${best}${index === picks.length - 1 ? " latest" : ""}`, title: `${name} · ${terrainName(best)}` },
      h("bdi", { class: "clipped" }, name),
      h("small", { class: "clipped" }, terrainIcon(best), `${index + 1} · ${money(salary)}`),
    );
  };
  const rows = [...picksOf].map(([team, made]) =>
    h(
      "tr",
      { class: team === own && "own" },
      h("th", { scope: "row" }, teamLabel(at(teams, team))),
      Array.from({ length: at(teams, team).rounds }, (_, round) => cell(made[round])),
    ),
  );
  const rounds = Math.max(...at(groups, group).map((team) => at(teams, team).rounds));
  const names = Array.from({ length: rounds }, (_, round) => t("echelon.round", { round: round + 1 }));
  const headings = [t("echelon.column.team"), ...names].map((text) => h("th", { scope: "col" }, text));
  return scroller("board-scroll", "region", t("echelon.board"), tableOf({ class: "board" }, headings, rows));
}

/** Scrolls the board alone: scrollIntoView would also move the page. */
export function revealLatestPick(): void {
  const frame = find(".board-scroll");
  const cell = frame.querySelector<HTMLElement>(".latest");
  if (cell) frame.scrollTo(cell.offsetLeft - frame.clientWidth / 2, cell.offsetTop - frame.clientHeight / 2);
}
