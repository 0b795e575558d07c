// What the server says of teams, riders and picks. Money is in cents.

export const terrains = ["flat", "hilly", "medium_mountain", "mountain", "cobbles", "time_trial"] as const;
export type Terrain = (typeof terrains)[number];

export const divisions = ["elite", "pro", "continental"] as const;
export type Division = (typeof divisions)[number];

/** Each focus, with its main terrain. */
export const focuses = {
  classics: "cobbles",
  gc: "mountain",
  sprint: "flat",
  hilly: "hilly",
  time_trial: "time_trial",
  balanced: undefined,
} as const;
export type Focus = keyof typeof focuses;

export const attributes = [
  "flat",
  "hills",
  "medium_mountain",
  "mountain",
  "cobbles",
  "time_trial",
  "prologue",
  "sprint",
  "acceleration",
  "stamina",
  "resistance",
  "recovery",
  "descending",
  "breakaway",
  "positioning",
] as const;

export type Level = "low" | "median" | "high";

export interface Settings {
  mode: "mono" | "pro";
  order: "snake" | "classic";
  policy: "careful" | "classic";
  rounds: number[];
  level: Level;
  clockSeconds: number;
}

export interface Team {
  id: string;
  name: string;
  code: string;
  country: string;
  division: Division;
  budget: number;
  draftBudget: number;
  rounds: number;
  colours?: string[];
  person?: string;
  account?: string;
}

export interface Identity {
  name: string;
  country: string;
  age: number;
  height: number;
  weight: number;
  salary: number;
  best: Terrain;
}

/** The lowest and the highest that a rating may be, in points. In a draft the two are equal. */
export type Rating = readonly [number, number];

export interface Rider extends Identity {
  index: number;
  attributes: Rating[];
  aptitudes: Rating[];
}

export interface Pick {
  team: number;
  rider: number;
  by?: "player" | "staff" | "clock";
}

export function middle([low, high]: Rating): number {
  return (low + high) / 2;
}

export function aptitude(rider: Rider, terrain: Terrain): Rating {
  return at(rider.aptitudes, terrains.indexOf(terrain));
}

/** Reads an item that the server's indexes guarantee. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}

export function draftPath(id: string, rest = ""): string {
  return `/api/echelon/drafts/${id}${rest}`;
}
