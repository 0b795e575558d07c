// What the server says of a stage. In all of it, a rider is an index in the stage's start list.

import type { Schemas } from "../../api/routes.ts";

export type Sheet = Schemas["seasons.Stage"];
export type Starter = Sheet["riders"][number];
export type Route = Schemas["stage.Route"];
export type Wind = Schemas["stage.Wind"];
export type View = Schemas["stage.View"];
export type RaceEvent = Schemas["stage.Event"];
export type OwnRider = Schemas["stage.OwnRider"];
export type Standing = Schemas["stage.Standing"];
export type Group = Schemas["stage.GroupView"] & { riders: number[] };
export type Task = OwnRider["task"] | "staff";
export type Team = Schemas["campaign.Overview"]["teams"][number];

/** What does not change during a stage. */
export interface Field {
  route: Route;
  riders: Starter[];
  teams: Team[];
  /** The reader's team, as `Starter.team` names it. */
  team: number;
}

/** The sum of the views so far. */
export interface Moment extends View {
  groups: Group[];
  own: OwnRider[];
  events: RaceEvent[];
}

export function follow(before: Moment | undefined, view: View): Moment {
  const ridersOf = (id: number) => before?.groups.find((group) => group.id === id)?.riders ?? [];
  const events = before?.events ?? [];
  return {
    ...view,
    groups: (view.groups ?? []).map((group) => ({ ...group, riders: group.riders ?? ridersOf(group.id) })),
    own: view.own ?? [],
    virtual: view.virtual ?? before?.virtual ?? [],
    events: view.events ? [...events, ...joinChases(view.events)] : events,
  };
}

/** Teams that start to chase at the same time share one line of the account. */
function joinChases(events: RaceEvent[]): RaceEvent[] {
  return events.flatMap((event) => {
    const same = events.filter(({ kind, tick }) => kind === "chase" && tick === event.tick);
    if (!same.includes(event)) return event;
    return event === same[0] ? { ...event, riders: same.flatMap(({ riders = [] }) => riders) } : [];
  });
}

/** How long a tick is shown at normal speed. */
export const TICK_MS = 450;

/** A stage on screen, live or replayed. */
export interface Broadcast {
  readonly moment: Moment | undefined;
  readonly paused: boolean;
  readonly speed: number;
  setPaused(paused: boolean): void;
  setSpeed(speed: number): void;
  toDecision(): void;
  toFinish(): unknown;
  /** Only live. */
  readonly live?: {
    stopsAtDecisions: boolean;
    /** The friends who ride the stage too. */
    readonly friends: { name: string; isPresent: boolean }[];
    /** Says whether the order has left. */
    order(riders: number[], task: Task): boolean;
  };
  /** Only in a replay. */
  seek?(tick: number): void;
}

/** At high speed several ticks go by at once, so that the page is not drawn more than five times a second. */
export function stride(speed: number): { ticks: number; ms: number } {
  const ticks = Math.ceil(speed / 2);
  return { ticks, ms: (ticks * TICK_MS) / speed };
}

/** A stage that was ridden before routes existed has none. */
export function fieldOf({ teams, team }: Schemas["campaign.Overview"], { route, riders }: Sheet): Field | undefined {
  return route && { route, riders, teams, team };
}
