// The onlooker's comparison of the sides: the balance between the teams, and a row of details for each side.

import { type Child, h, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { kindName } from "../catalogue.ts";
import type { Game } from "../game.ts";
import { pictureOf } from "../hud/facts.ts";
import { glyph } from "../hud/glyphs.ts";
import { meter, swatch } from "../hud/parts.ts";
import { workTiles } from "../hud/production.ts";
import { EVERYONE, type Kind, RESOURCES, UNIT_KINDS } from "../view.ts";
import { type Figures, figuresOf, sum } from "./figures.ts";

const TOPICS = ["stocks", "economy", "army", "production"] as const;
type Topic = (typeof TOPICS)[number];

export class Comparison {
  private topic: Topic = "stocks";
  /** By side, as of the last refresh. */
  private figures: (Figures | undefined)[] = [];

  constructor(private readonly game: Game) {}

  update(): void {
    const { world, income } = this.game;
    this.figures = world.standings.map(({ side }) => figuresOf(world, income, side));
  }

  nextTopic(): void {
    this.show(TOPICS[(TOPICS.indexOf(this.topic) + 1) % TOPICS.length]);
  }

  private show(topic: Topic): void {
    this.topic = topic;
    this.game.emit("refresh");
  }

  tabs(): Markup {
    const tab = (topic: Topic) =>
      h("button", { "aria-pressed": topic === this.topic, onclick: () => this.show(topic) }, t(`moat.topic.${topic}`));
    return h("div", { class: "topics", role: "group", "aria-label": t("moat.compare") }, TOPICS.map(tab));
  }

  /** One side's figures on the chosen topic. */
  row(side: number): Child {
    const figures = this.figures[side];
    if (!figures) return t("moat.inFog");
    switch (this.topic) {
      case "stocks":
        return this.stocks(side);
      case "economy":
        return this.economy(side, figures);
      case "army":
        return this.army(side, figures);
      case "production":
        return figures.underway.size > 0 ? workTiles(this.game, side, figures.underway) : t("moat.nothingUnderway");
    }
  }

  /** A bar for each measure, shared out between the sides. It needs all of them in view. */
  balance(): Child {
    const { world, income } = this.game;
    if (world.side !== EVERYONE) return null;
    const { sides } = world.opening;
    const teams = [...new Set(sides.map(({ team }) => team))]
      .sort((a, b) => a - b)
      .map((team) => [...sides.keys()].filter((side) => sides[side].team === team));
    const measure = (name: "perMinute" | "gathered" | "armyWorth" | "underwayWorth") => {
      const of = (side: number) => (world.standings[side]?.out ? 0 : (this.figures[side]?.[name] ?? 0));
      const total = (team: number[]) => {
        const title = team.map((side) => this.game.sideName(side)).join(", ");
        return h("b", { title }, team.map(swatch), formatNumber(sum(team.map(of))));
      };
      const share = (side: number, place: number) =>
        h("i", { class: `side-${side}${place === 0 ? " opens-team" : ""}`, style: { "flex-grow": of(side) } });
      return h(
        "div",
        { "data-measure": name, class: teams.length === 2 && "two-teams" },
        h("span", null, t(`moat.measure.${name}`)),
        teams.map(total),
        h(
          "div",
          { class: "shares" },
          teams.map((team) => team.map(share)),
        ),
      );
    };
    return h(
      "section",
      { class: "balance panel", "aria-label": t("moat.balance") },
      measure(income.isKnown ? "perMinute" : "gathered"),
      measure("armyWorth"),
      measure("underwayWorth"),
    );
  }

  private stocks(side: number): Child {
    const { stock, population } = this.game.world.standings[side];
    const amounts = { ...stock, population };
    return [...RESOURCES, "population" as const].map((name) =>
      figure(t(`resource.${name}`), glyph(name), formatNumber(amounts[name] ?? 0)),
    );
  }

  private economy(side: number, { workers, idleWorkers }: Figures): Child {
    const { income } = this.game;
    const rate = (resource: (typeof RESOURCES)[number]) =>
      figure(
        t("moat.incomeOf", { resource: t(`resource.${resource}`) }),
        glyph(resource),
        income.isKnown ? `+${formatNumber(income.perMinute(side, resource))}` : "…",
      );
    const idle = idleWorkers > 0 && h("small", { class: "lacking" }, `(${idleWorkers})`);
    return [RESOURCES.map(rate), figure(t("moat.workersIdle"), glyph("spades"), [workers, idle])];
  }

  private army(side: number, { soldiers, armyWorth }: Figures): Child {
    const { world } = this.game;
    const most = Math.max(1, ...this.figures.map((other) => other?.armyWorth ?? 0));
    const count = (kind: Kind) =>
      soldiers.has(kind) && figure(kindName(kind), pictureOf(world, kind, side), soldiers.get(kind));
    return [
      h(
        "span",
        { class: `worth side-${side}`, title: t("moat.measure.armyWorth") },
        meter("progress", armyWorth / most),
        formatNumber(armyWorth),
      ),
      UNIT_KINDS.map(count),
    ];
  }
}

function figure(title: string, picture: Markup, value: Child): Markup {
  return h("span", { key: title, title }, picture, h("span", null, value));
}
