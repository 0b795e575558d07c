import type { Schemas } from "../../api/routes.ts";
import type { Fetched } from "../shared/fetched.ts";
import { terrains } from "../shared/model.ts";

export type Desk = Schemas["seasons.Desk"];
export type Card = Schemas["circuit.Card"];
export type Range = Card["potential"];
export type Offer = Schemas["circuit.Offer"];
export type Part = Schemas["echelonweb.StaffRequest"]["part"];
export type Choices = Omit<Schemas["echelonweb.OfficeChoices"], "now">;
export type WinterPace = Schemas["seasons.Manager"]["pace"];

export const PARTS: readonly Part[] = ["objective", "staff", "equipment", "scouting", "renewals", "signings"];
export const LAST_ROUND = 3;

/** What a view shows, and what it may ask. The calls apply to the step of the year in which it was drawn. */
export interface Office {
  readonly id: string;
  readonly desk: Desk;
  readonly fetched: Fetched;
  redraw(): void;
  choose(choices: Choices): Promise<void>;
  askStaff(part: Part): Promise<void>;
  /** The one call that throws its refusal, for a form to show. */
  offer(offer: Offer): Promise<void>;
  withdraw(rider: number): Promise<void>;
  release(rider: number): Promise<void>;
  scout(rider: number): Promise<void>;
  pace(pace: WinterPace): Promise<void>;
  hurry(): Promise<void>;
  /** Leaves the season's remaining races to the staff. */
  raceToTheEnd(): Promise<void>;
}

export const range = ({ low, high }: Range): string => `${low}–${high}`;
export const levelOf = ({ aptitudes, best }: Card): Range => aptitudes[terrains.indexOf(best)];

export const inMarket = ({ office }: Desk): boolean => office.now.phase === "market";
export const inRenewals = (desk: Desk): boolean => inMarket(desk) && desk.office.now.round === 0;
export const ownManager = ({ managers, team }: Desk) => managers.find((manager) => manager.team === team);
export const offerTo = ({ office }: Desk, { id }: Card) => office.offers.find(({ rider }) => rider === id);

/** The team's riders who race on next season, and have no contract for it. */
export const endingContracts = ({ squad }: Desk): Card[] => squad.filter(({ available }) => available);

/** The highest salary of one more offer. A squad that lacks riders has kept the least salary for each. */
export function mostToOffer({ office: { budget } }: Desk): number {
  return Math.max(budget.left, 0) + (budget.reserved > 0 ? budget.least_salary : 0);
}

export function mayOffer(desk: Desk, rider: Card): boolean {
  return inMarket(desk) && rider.available && (!inRenewals(desk) || rider.contract?.team === desk.team);
}
