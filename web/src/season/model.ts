import type { Terrain } from "../echelon/shared/model.ts";

export type Pace = "hold" | "race" | "skip" | "end";

export interface Rider {
  rider: number;
  name: string;
  country: string;
  team: number;
}

export interface Tally {
  points: number;
  wins: number;
}

export interface Race {
  name: string;
  date: string;
  stages: Terrain[];
  division: string;
  open: boolean;
  starters: number;
  worth: number;
  podium: Rider[];
  own?: { best: Rider; place: number; stage_wins: number; points: number; prize: number };
}

export interface Team extends Tally {
  name: string;
  code: string;
  division: string;
  colours?: [string, string];
  rank: number;
  starts: number;
}

export interface SquadRider extends Rider, Tally {
  aptitudes: Record<Terrain, { low: number; high: number }>;
  form: number;
  fatigue: number;
  busy: boolean;
  starter: boolean;
  race_days: number;
  salary: number;
}

export interface Overview {
  revision: number;
  year: number;
  team: number;
  next: number;
  invited: number[];
  races: Race[];
  teams: Team[];
  ranking: (Rider & Tally & { rank: number; race_days: number })[];
  squad: SquadRider[];
  chosen: boolean;
  people: { name: string; team: number; pace: Pace; awaited: boolean }[];
  may_hurry: boolean;
  accounts: Record<"sponsor" | "prizes" | "salaries" | "running" | "travel" | "balance", number>;
}

export interface Placing {
  rider: number;
  seconds: number;
  points?: number;
}

export interface RaceResult {
  riders: Rider[];
  stages: { places: Placing[]; breakaway: boolean; leader: number }[];
  general: Placing[];
  sprint: Placing[];
  climb: Placing[];
  youth: Placing[];
  teams: { team: number; seconds: number; points: number }[];
}

/** What a view may ask of the season. Each applies to the next race. */
export interface Actions {
  enter(riders: number[]): Promise<void>;
  pace(pace: Pace): Promise<void>;
  hurry(): Promise<void>;
}
