import { fill, h } from "../../ui/dom.ts";
import { dropdown } from "../../ui/dropdown.ts";
import { t } from "../../ui/i18n.ts";
import { teamLabel, terrainIcon, terrainName } from "./art.ts";
import { groupName, money } from "./format.ts";
import { at, type Pick, type Rider, type Team } from "./model.ts";

interface World {
  teams: Team[];
  groups: number[][];
  riders: Rider[];
}

/** Every pick of a group: a row for each team, a column for each round. */
export class Board {
  readonly element: HTMLElement;
  readonly chooser: HTMLSelectElement;

  private readonly world: World;
  private readonly own: number;
  private readonly table = h("table", { class: "board" });
  private cells = new Map<number, HTMLElement[]>();
  private picks: Pick[] = [];
  private filled = new Set<HTMLElement>();

  constructor(world: World, own: number) {
    this.world = world;
    this.own = own;
    this.chooser = dropdown(
      { "aria-label": t("echelon.board.group") },
      world.groups.map((group, rank) => [rank, groupName(group, world.teams)]),
    );
    this.chooser.addEventListener("change", () => {
      this.lay();
      this.show(this.picks);
    });
    this.element = h(
      "div",
      { class: "board-scroll", tabindex: 0, role: "region", "aria-label": t("echelon.board") },
      this.table,
    );
    this.turnTo(own);
  }

  /** Shows the group of a team. */
  turnTo(team: number): void {
    if (this.cells.has(team)) return;
    this.chooser.selectedIndex = this.world.groups.findIndex((group) => group.includes(team));
    this.lay();
  }

  /** Shows the first picks of the draft. */
  show(picks: Pick[]): void {
    this.picks = picks;
    const made = new Map<number, number>();
    const filled = new Set<HTMLElement>();
    let last: HTMLElement | undefined;
    picks.forEach((pick, index) => {
      const round = made.get(pick.team) ?? 0;
      made.set(pick.team, round + 1);
      last = this.cells.get(pick.team)?.[round];
      if (!last) return;
      filled.add(last);
      if (!this.filled.has(last)) this.write(last, at(this.world.riders, pick.rider), index + 1);
    });
    for (const cell of this.filled) {
      if (filled.has(cell)) continue;
      fill(cell).removeAttribute("class");
      cell.title = "";
    }
    this.filled = filled;
    this.table.querySelector(".latest")?.classList.remove("latest");
    last?.classList.add("latest");
  }

  /** Scrolls the board alone: scrollIntoView would also move the page. */
  revealLatest(): void {
    const { element } = this;
    const cell = this.table.querySelector<HTMLElement>(".latest");
    if (cell) element.scrollTo(cell.offsetLeft - element.clientWidth / 2, cell.offsetTop - element.clientHeight / 2);
  }

  private write(cell: HTMLElement, rider: Rider, number: number): void {
    cell.className = `on-${rider.best}`;
    cell.title = `${rider.name} · ${terrainName(rider.best)}`;
    fill(
      cell,
      h("bdi", null, rider.name),
      h("small", null, terrainIcon(rider.best), `${number} · ${money(rider.salary)}`),
    );
  }

  private lay(): void {
    const { teams, groups } = this.world;
    const group = at(groups, this.chooser.selectedIndex);
    const cellsOf = (team: number) => Array.from({ length: at(teams, team).rounds }, () => h("td"));
    this.cells = new Map(group.map((team) => [team, cellsOf(team)]));
    this.filled = new Set();
    const rounds = Math.max(...group.map((team) => at(teams, team).rounds));
    const headings = Array.from({ length: rounds }, (_, round) => t("echelon.round", { round: round + 1 }));
    fill(
      this.table,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          [t("echelon.column.team"), ...headings].map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h(
        "tbody",
        null,
        group.map((team) =>
          h(
            "tr",
            { class: team === this.own && "own" },
            h("th", { scope: "row" }, teamLabel(at(teams, team))),
            this.cells.get(team),
          ),
        ),
      ),
    );
  }
}
