import type { Schemas } from "../../api/routes.ts";
import type { Details } from "./details.ts";

export type Overview = Schemas["campaign.Overview"];
export type Pace = Schemas["campaign.Person"]["pace"];
export type Placing = Schemas["campaign.Placing"];
export type Plan = Schemas["seasons.Plan"];
export type Planning = Schemas["seasons.Planning"];
export type PlannedRace = Planning["races"][number];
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
  /** The plan for the next stage, from when it is changed here until the stage starts. */
  plan?: Plan;
  /** Of a result: the classification and the stage in view, and whether all places show. */
  panel?: string;
  stage?: number;
  allPlaces?: boolean;
  /** Of the planning: the race that is open to changes, and its starters while they differ from the server's. */
  planned?: number;
  plannedLineup?: number[];
}

/** What a view may ask. The calls to the server apply to the stage that was next when the view was drawn. */
export interface Actions {
  readonly details: Details;
  stageAddress(race: number, stage: number): string;
  choose(change: Choices): void;
  /** With no riders, the staff chooses. */
  enter(riders: number[]): Promise<void>;
  /** The starters on screen go with it, if the team is in the race. */
  pace(pace: Pace, riders?: number[]): Promise<void>;
  plan(plan: Plan): Promise<void>;
  enterLater(race: number, riders: number[]): Promise<void>;
  /** With no list, the staff chooses the rider's targets. */
  aim(rider: number, races?: number[]): Promise<void>;
  hurry(): Promise<void>;
  /** Once the season is over: opens the market, or leaves the winter to the staff, and goes to the office. */
  goOn(pace: "step" | "winter"): Promise<void>;
}
