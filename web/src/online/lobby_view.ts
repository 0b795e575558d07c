import type { Member, Room } from "./state.ts";

export interface Choices {
  sizes: number[];
  bots: string[];
  tunings: { number: number; name: string; shipped: boolean }[];
}

/** A lobby, and what one visitor may do in it. */
export interface LobbyView {
  room: Room;
  choices: Choices;
  /** Undefined for an onlooker, and for everyone during the match, when nothing can be changed. */
  seat: Member | undefined;
  hosting: boolean;
}
