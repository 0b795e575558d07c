import type { Schemas } from "../api/routes.ts";

export type Friend = Schemas["social.Friend"];
export type Invitation = Schemas["invitation.Invitation"];
export type Member = Schemas["lobby.Member"];
export type Message = Schemas["chat.Message"];
export type Options = Schemas["lobby.Options"];
export type PartyMember = Schemas["online.PartyMember"];
export type Player = Schemas["presence.Player"];
export type Room = Schemas["lobby.Room"];
export type Search = Schemas["queue.Search"];
export type Side = Schemas["lobby.Side"];
export type State = Schemas["online.State"];

export const RACES = ["random", "humans", "elves", "dwarves", "demons"];

/** The side of a member who watches the match and does not play. */
export const OBSERVING = -1;

export function observes({ side }: Member): boolean {
  return side === OBSERVING;
}
