// What the server says of teams, riders and picks. Money is in cents.

import type { Schemas } from "../../api/routes.ts";

export const terrains = ["flat", "hilly", "medium_mountain", "mountain", "cobbles", "time_trial"];

export const divisions = ["elite", "pro", "continental"];

/** Each focus, with its main terrain. */
export const focuses: Record<string, string | undefined> = {
  classics: "cobbles",
  gc: "mountain",
  sprint: "flat",
  hilly: "hilly",
  time_trial: "time_trial",
  balanced: undefined,
};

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

export type Settings = Schemas["echelon.Settings"];
export type Level = Settings["level"];
export type Team = Schemas["echelon.Team"];
export type Pick = Schemas["draft.Pick"];

/** The lowest and the highest that a rating may be, in points. In a draft the two are equal. */
export type Rating = readonly number[];

export interface Rider extends Omit<Schemas["echelon.PoolRider"], "attributes" | "aptitudes"> {
  index: number;
  attributes: Rating[];
  aptitudes: Rating[];
}

export function middle([low, high]: Rating): number {
  return (low + high) / 2;
}

export function aptitude(rider: { aptitudes: Rating[] }, terrain: string): Rating {
  return at(rider.aptitudes, terrains.indexOf(terrain));
}

/** Says whether a poll gave the names that a page shows. */
export function haveNames(people: { name: string }[], names: string[]): boolean {
  return people.length === names.length && people.every(({ name }, index) => name === names[index]);
}

/** Reads an item that the server's indexes guarantee. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}
