// The draft as the room knows it: the pool, loaded once, and the views added up.

import type { Schemas } from "../../api/routes.ts";
import type { Seat } from "../../match/protocol.ts";
import { at, type Pick, type Rider, type Team } from "../shared/model.ts";

export type Room = Schemas["echelon.Room"];

export interface Turn {
  number: number;
  round: number;
  team: number;
}

interface Own {
  team: number;
  left: number;
  places: number;
  reserve: number;
  ceiling: number | null;
  delegated: boolean;
  mayHurry?: boolean;
  numbers?: number[];
  queue?: number[];
}

export interface View {
  from: number;
  picks: Pick[];
  total: number;
  upcoming: Turn[];
  own: Own;
}

export type Order =
  | { do: "pick"; number: number; rider: number }
  | { do: "staff_pick" | "hurry"; number: number }
  | { do: "queue"; riders: number[] }
  | { do: "next" | "advance" | "staff_finish" | "finish" };

export class Draft {
  readonly room: Room;
  readonly teams: Team[];
  readonly groups: number[][];
  readonly riders: Rider[];
  picks: Pick[] = [];
  view: View;
  /** The queue that the server has, and the one on its way there, if any. */
  savedQueue: number[] = [];
  sentQueue: number[] | undefined;

  private numbers: number[] = [];
  private takers = new Map<number, number>();

  constructor(room: Room, first: View) {
    this.room = room;
    this.teams = room.teams;
    this.groups = room.groups;
    this.riders = room.riders.map((rider, index) => ({
      ...rider,
      index,
      attributes: rider.attributes.map((value) => [value, value]),
      aptitudes: rider.aptitudes.map((tenths) => [tenths / 10, tenths / 10]),
    }));
    this.view = first;
    this.apply(first);
  }

  apply(view: View): void {
    if (view.from === 0) this.takers = new Map();
    for (const pick of view.picks) this.takers.set(pick.rider, pick.team);
    this.picks = this.picks.slice(0, view.from).concat(view.picks);
    this.numbers = view.own.numbers ?? this.numbers;
    this.savedQueue = view.own.queue ?? this.savedQueue;
    this.view = view;
  }

  /** Takes the people's names from their seats, since the room is loaded only once. */
  rename(seats: Seat[]): void {
    for (const team of this.teams) {
      const name = team.account && seats.find((seat) => seat.account === team.account)?.name;
      if (name) team.person = name;
    }
  }

  get own(): Own {
    return this.view.own;
  }

  get team(): Team {
    return at(this.teams, this.own.team);
  }

  get turn(): Turn | undefined {
    return this.view.upcoming[0];
  }

  get isOurTurn(): boolean {
    return this.turn?.team === this.own.team && !this.own.delegated;
  }

  /** How many picks come before our next one. */
  get wait(): number | undefined {
    const next = this.numbers.find((number) => number > this.picks.length);
    return next && next - this.picks.length - 1;
  }

  get squad(): Rider[] {
    return this.picks.filter((pick) => pick.team === this.own.team).map((pick) => at(this.riders, pick.rider));
  }

  get queue(): Rider[] {
    return (this.sentQueue ?? this.savedQueue)
      .map((rider) => at(this.riders, rider))
      .filter((rider) => !this.takerOf(rider));
  }

  takerOf(rider: Rider): Team | undefined {
    return this.teams[this.takers.get(rider.index) ?? -1];
  }

  isOverCeiling(rider: Rider): boolean {
    return this.own.ceiling !== null && rider.salary > this.own.ceiling;
  }
}
