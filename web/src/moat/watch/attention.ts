// Decides where the action is. It knows nothing of the camera.

import { hasAbility, works } from "../catalogue.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { SUBCELLS, type View } from "../view.ts";
import type { World } from "../world.ts";

/** What happens is summed by squares of this many cells, and a shot takes in the squares within its radius. */
const SQUARE_CELLS = 8;
const SHOT_CELLS = 14;
const HEAT = { blow: 1, death: 4, razing: 12, flood: 60 };
const HALF_LIFE_SECONDS = 2.5;
const CHOICE_SECONDS = 0.5;
/** A shot lasts this long, unless another place is `URGENT` times as interesting. Otherwise it must be `BETTER`. */
const SHORTEST_SHOT_SECONDS = 4;
const [BETTER, URGENT] = [1.5, 4];
/** A place with nothing but work begins to bore after this long, and takes this long to interest again. */
const [CALM_SHOT_SECONDS, RETURN_SECONDS] = [8, 40];

interface Spot extends Point {
  /** Blows, deaths and floods, which fade. */
  heat: number;
  marchers: number;
  /** All else that is worth a look. */
  work: number;
}

/** A fight outranks an army on the march, which outranks work. Calm places are shown in turn. */
export class Attention {
  /** Undefined until there is something to see. */
  target: Point | undefined;
  private embers = new Map<number, Spot>();
  private visits: (Point & { leftAt: number })[] = [];
  private chosenAt = Number.NEGATIVE_INFINITY;
  private shotAt = 0;

  constructor(private readonly world: World) {}

  /** Takes the view that the world has just added. */
  read({ opening, events = [] }: View): void {
    const { world } = this;
    if (opening) {
      this.embers.clear();
      this.target = undefined;
    }
    for (const { from, to, at } of world.blows) {
      const place = to ?? from;
      if (at === world.time && place) add(this.embers, placeOf(place), { heat: HEAT.blow });
    }
    for (const { piece, at } of world.deaths)
      if (at === world.time) add(this.embers, placeOf(piece), { heat: piece.isUnit ? HEAT.death : HEAT.razing });
    for (const { type, at } of events)
      if (type === "flood") add(this.embers, { x: at[0], y: at[1] }, { heat: HEAT.flood });
    if (opening || world.time - this.chosenAt >= CHOICE_SECONDS) this.choose();
  }

  private choose(): void {
    const now = this.world.time;
    const spots = this.survey(now - this.chosenAt);
    this.chosenAt = now;
    this.visits = this.visits.filter(({ leftAt }) => now - leftAt < RETURN_SECONDS);
    const lasted = now - this.shotAt;
    const present = this.target && frame(spots, this.target, Math.min(1, CALM_SHOT_SECONDS / lasted) ** 4);
    let best = { x: 0, y: 0, interest: 0 };
    for (const spot of spots) {
      if (this.target && apart(spot, this.target) <= SHOT_CELLS) continue;
      const shot = frame(spots, spot, this.freshness(spot));
      if (shot.interest > best.interest) best = shot;
    }
    if (best.interest > (present?.interest ?? 0) * (lasted < SHORTEST_SHOT_SECONDS ? URGENT : BETTER)) {
      if (this.target) this.visits.push({ ...this.target, leftAt: now });
      [this.target, this.shotAt] = [best, now];
    } else {
      this.target = present;
    }
  }

  /** Lets the heat fade, and gives it with all that stands or walks now. */
  private survey(elapsedSeconds: number): Spot[] {
    const spots = new Map<number, Spot>();
    for (const [square, ember] of this.embers) {
      add(spots, ember, ember);
      ember.heat *= 0.5 ** (elapsedSeconds / HALF_LIFE_SECONDS);
      if (ember.heat < 0.1) this.embers.delete(square);
    }
    for (const piece of this.world.pieces.values()) {
      const marches = piece.isUnit && !works(piece) && piece.state.doing === "walking";
      const work = workOf(piece);
      if (marches || work > 0) add(spots, placeOf(piece), { marchers: Number(marches), work });
    }
    return [...spots.values()];
  }

  private freshness(place: Point): number {
    const visit = this.visits.findLast((visit) => apart(visit, place) <= 2 * SHOT_CELLS);
    return visit ? (this.world.time - visit.leftAt) / RETURN_SECONDS : 1;
  }
}

function workOf({ kind, state }: Piece): number {
  if (state.remembered || state.planned) return 0;
  if (hasAbility(kind, "winsByStanding")) return 20;
  if (hasAbility(kind, "keepsSideIn")) return 4;
  if (state.doing === "digging" || state.doing === "pouring") return 2;
  return state.doing === "building" ? 1 : state.doing === "harvesting" ? 0.2 : 0;
}

/** The newest place, which is ahead of the one drawn. */
function placeOf({ state }: Piece): Point {
  return { x: state.x / SUBCELLS, y: state.y / SUBCELLS };
}

function apart(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

function weightOf({ heat = 0, marchers = 0, work = 0 }: Partial<Spot>): number {
  return 4 * heat + marchers + work / 2;
}

/** A square's spot lies at the middle of what was added to it. */
function add(spots: Map<number, Spot>, { x, y }: Point, more: Partial<Spot>): void {
  const square = Math.floor(y / SQUARE_CELLS) * 1024 + Math.floor(x / SQUARE_CELLS);
  const spot = spots.get(square) ?? { x, y, heat: 0, marchers: 0, work: 0 };
  spots.set(square, merge(spot, { x, y }, more));
}

function merge(into: Spot, { x, y }: Point, more: Partial<Spot>): Spot {
  const share = weightOf(more) / (weightOf(into) + weightOf(more));
  into.x += (x - into.x) * share;
  into.y += (y - into.y) * share;
  into.heat += more.heat ?? 0;
  into.marchers += more.marchers ?? 0;
  into.work += more.work ?? 0;
  return into;
}

/** Centres a shot on what is around a place. `freshness`, from 0 to 1, scales the interest of work. */
function frame(spots: Spot[], place: Point, freshness: number): Point & { interest: number } {
  const all = { x: place.x, y: place.y, heat: 0, marchers: 0, work: 0 };
  for (const spot of spots) if (apart(spot, place) <= SHOT_CELLS) merge(all, spot, spot);
  // A few recruits on their way to a rally point are no army.
  const march = Math.sqrt(Math.max(0, all.marchers - 2));
  return { x: all.x, y: all.y, interest: all.heat + march + (freshness * Math.sqrt(all.work)) / 3 };
}
