import type { Member, Room } from "./state.ts";

export interface Choices {
  sizes: number[];
  bots: string[];
  tunings: { number: number; name: string; shipped: boolean }[];
}

/** A lobby from where one visitor stands. */
export interface Outlook {
  room: Room;
  choices: Choices;
  /** The lobby's address in the API. */
  path: string;
  /** Undefined for an onlooker, and for everyone during the match, when nothing can be changed. */
  seat: Member | undefined;
  hosting: boolean;
}
