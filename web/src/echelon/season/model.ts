import type { Schemas } from "../../api/routes.ts";

export type Overview = Schemas["campaign.Overview"];
export type Pace = Schemas["campaign.Person"]["pace"];
export type Placing = Schemas["campaign.Placing"];
export type Race = Schemas["campaign.Race"];
export type RaceResult = Schemas["campaign.RaceResult"];
export type Rider = Schemas["campaign.Rider"];
export type SquadRider = Schemas["campaign.SquadRider"];

/** What the reader has chosen on the page, which the server does not keep. */
export interface Choices {
  /** The starters ticked, while they differ from the server's. */
  lineup?: number[];
  /** The column that sorts the squad: "form", "fatigue" or a terrain. */
  sortBy?: string;
  allDivisions?: boolean;
  /** Of a finished race: the rank of the classification or stage in view, and whether all its places show. */
  panel?: number;
  allPlaces?: boolean;
}

/** What a view may ask. The calls to the server apply to the race that was next when the view was drawn. */
export interface Actions {
  choose(change: Choices): void;
  /** With no riders, the staff chooses. */
  enter(riders: number[]): Promise<void>;
  /** The starters on screen go with it, if the team is in the race. */
  pace(pace: Pace, riders?: number[]): Promise<void>;
  hurry(): Promise<void>;
}
