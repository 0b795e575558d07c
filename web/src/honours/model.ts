// The JSON of results and profiles. /api/openapi.json describes each field.

import type { Player } from "../moat/player.ts";
import type { Outcome } from "../moat/view.ts";
import type { User } from "../ui/api.ts";

export interface Honour {
  name: string;
  figures: Record<string, number>;
}

export interface Style extends Honour {
  leanings: Record<string, number>;
}

export interface Tally {
  name: string;
  count: number;
}

export interface RatingChange {
  before: number;
  after: number;
  league: string;
}

interface Performance {
  race: string;
  verdict: "victory" | "defeat" | "draw";
  style?: Style;
  awards: Honour[];
  rating?: RatingChange;
}

export interface SeatResult extends Performance, Player {
  account?: string;
  botAccount?: boolean;
  team: number;
  left?: boolean;
  praise: Tally[];
}

export interface MatchResult {
  id: string;
  labels: Record<string, string> | null;
  outcome: Outcome;
  practice: boolean;
  players: SeatResult[];
  mayPraise: boolean;
}

export interface Profile {
  player: User;
  ratings: { mode: string; curve: number[] }[];
  styles: Tally[];
  awards: Tally[];
  praise: Tally[];
}

export interface PastMatch extends Performance {
  match?: string;
  ended: string;
  ticks: number;
  mode: string;
  rated?: string;
  opponents?: Player[];
}

export interface History {
  matches: PastMatch[];
  more: boolean;
}
