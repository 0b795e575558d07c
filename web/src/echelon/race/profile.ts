// A stage's profile, with its climbs, its cobbles and its wind.

import { type Child, h, icon, type Markup, svg } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Route, Wind } from "./model.ts";
import { altitudeAt, ascent, categoryOf, gradient, kilometres, PROFILE_METRES, windInWords } from "./route.ts";

/** A flat stage must look flat. */
const LEAST_RANGE = 700;
/** The part of the width that a letter takes. Of two names that would overlap, the harder climb keeps its own. */
const LETTER_ROOM = 0.0085;
/** The same for a mark, on a wide screen and on a phone. */
const MARK_ROOM = { wide: 0.032, narrow: 0.075 };

export class Profile {
  /** The road, which is described once. */
  readonly #road: Child;
  readonly #lowest: number;
  readonly #range: number;

  /** Shows the route from `from` to its finish. */
  constructor(
    readonly route: Route,
    readonly from = 0,
  ) {
    const altitudes = route.altitudes.slice(from / PROFILE_METRES);
    this.#lowest = Math.min(...altitudes);
    this.#range = Math.max(LEAST_RANGE / (from > 0 ? 2 : 1), Math.max(...altitudes) - this.#lowest);
    this.#road = [this.#relief(), this.#signs(), this.#winds(), this.#distances()];
  }

  /** In per cent of the width and of the height. */
  place(metres: number): { left: string; bottom: string } {
    return { left: `${this.#x(metres)}%`, bottom: `${this.#y(Math.max(metres, this.from))}%` };
  }

  draw(...overlays: Child[]): Markup {
    const label = `${t("race.profile")} · ${routeFacts(this.route)}`;
    return h(
      "div",
      { class: `route on-${this.route.terrain}`, role: "img", "aria-label": label },
      h("div", { key: this.from, class: "route-plot" }, this.#road, overlays),
    );
  }

  #x(metres: number): number {
    return Math.max(0, (100 * (metres - this.from)) / (this.route.metres - this.from));
  }

  #y(metres: number): number {
    return 12 + (88 * (altitudeAt(this.route, metres) - this.#lowest)) / this.#range;
  }

  #inSight<T extends { to: number }>(features: T[]): T[] {
    return features.filter(({ to }) => to > this.from);
  }

  #relief(): Markup {
    const area = (kind: string, { from, to }: { from: number; to: number }) => {
      const points = [`${this.#x(from)},100`];
      for (let metres = Math.max(from, this.from); metres <= to; metres += PROFILE_METRES) {
        points.push(`${this.#x(metres).toFixed(2)},${(100 - this.#y(metres)).toFixed(1)}`);
      }
      return svg("polygon", { class: kind, points: `${points.join(" ")} ${this.#x(to)},100` });
    };
    return svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      area("ground", { from: this.from, to: this.route.metres }),
      this.#inSight(this.route.climbs).map((climb) => area("climb", climb)),
      this.#inSight(this.route.sectors).map((sector) => area("sector", sector)),
    );
  }

  #signs(): Child {
    const { climbs, sectors, sprintMetres } = this.route;
    const signs = this.#inSight([
      ...climbs
        .toSorted((a, b) => a.category - b.category || b.to - a.to)
        .map((climb) => ({ ...climb, kind: "climb", mark: categoryOf(climb), title: climbFacts(climb) })),
      ...sectors
        .toSorted((a, b) => b.stars - a.stars || b.to - a.to)
        .map((sector) => ({ ...sector, kind: "sector", mark: `${sector.stars}★`, title: sectorFacts(sector) })),
      { to: sprintMetres, name: "", kind: "sprint", mark: "S", title: t("race.sprint") },
    ]);
    const marked = { wide: [] as number[], narrow: [] as number[] };
    const named: { middle: number; half: number }[] = [];
    return signs.map(({ to, name, kind, mark, title }) => {
      // Near an edge, a name is pushed inwards.
      const [x, half] = [this.#x(to) / 100, (name.length * LETTER_ROOM) / 2];
      if (marked.wide.some((other) => Math.abs(other - x) < MARK_ROOM.wide)) return null;
      const isCrowded = marked.narrow.some((other) => Math.abs(other - x) < MARK_ROOM.narrow);
      marked.wide.push(x);
      if (!isCrowded) marked.narrow.push(x);
      const middle = x > 1 - half ? x - half : x < half ? x + half : x;
      const hasRoom = name !== "" && named.every((other) => Math.abs(other.middle - middle) > other.half + half);
      if (hasRoom) named.push({ middle, half });
      const edge = x > middle ? "at-end" : x < middle && "at-start";
      const sign = { class: `sign ${kind} ${isCrowded ? "crowded" : ""}`, style: this.place(to), title };
      return h("span", sign, hasRoom && h("bdi", { class: edge }, name), h("b", null, mark));
    });
  }

  #winds(): Child {
    return this.#inSight(this.route.winds).map((wind) => {
      const style = { left: `${this.#x(wind.from)}%`, right: `${100 - this.#x(wind.to)}%` };
      const title = windInWords(wind);
      return h("span", { class: `wind-stretch ${wind.echelons ? "exposed" : ""}`, style, title }, windArrow(wind));
    });
  }

  /** Counted down to the finish, as the race counts them. */
  #distances(): Child {
    const length = (this.route.metres - this.from) / 1000;
    const step = [1, 2, 5, 10, 25, 50].find((step) => length / step <= 8) ?? 100;
    return Array.from({ length: Math.floor(length / step - 0.2) }, (_, index) => {
      const km = step * (index + 1);
      return h("small", { class: "distance", style: { left: `${this.#x(this.route.metres - km * 1000)}%` } }, km);
    });
  }
}

/** Seen from above, with the race going to the right. */
export function windArrow({ degrees }: Wind): Markup {
  return h("span", { class: "wind-arrow", style: { rotate: `${180 + degrees}deg` } }, icon("arrow"));
}

export function routeFacts(route: Route): string {
  const climbing = t("race.ascent", { metres: formatNumber(Math.round(ascent(route) / 10) * 10) });
  return [t(`echelon.terrain.${route.terrain}`), kilometres(route.metres), climbing].join(" · ");
}

export function climbFacts({ name, from, to, gradient: tenths }: Route["climbs"][number]): string {
  return t("race.climb", { name, length: kilometres(to - from), gradient: gradient(tenths) });
}

export function sectorFacts({ name, from, to, stars }: Route["sectors"][number]): string {
  return `${name} · ${kilometres(to - from)} ${"★".repeat(stars)}`;
}

export function forecast({ weather, celsius, winds, metres }: Route): string {
  const exposed = winds.filter((wind) => wind.echelons);
  const length = exposed.reduce((sum, { from, to }) => sum + to - from, 0);
  return [
    t(`race.weather.${weather}`, { celsius }),
    t("race.forecast.wind", { kmh: Math.max(...winds.map(({ kmh }) => kmh)) }),
    length > 0 &&
      t("race.forecast.echelons", { length: kilometres(length), from: kilometres(metres - exposed[0].from) }),
  ]
    .filter(Boolean)
    .join(" ");
}
