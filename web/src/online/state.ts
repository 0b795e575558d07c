/** The JSON of the online service. */
import type { Watching } from "../match/protocol.ts";
import type { User } from "../ui/api.ts";
import type { Params } from "../ui/i18n.ts";

export interface Player {
  id: string;
  name: string;
}

export type Status = "offline" | "menu" | "party" | "lobby" | "queue" | "match";

export interface Friend extends Player {
  status: Status;
}

export interface Invitation {
  id: string;
  kind: "lobby" | "party" | "challenge";
  from: Player;
  to: Player;
  lobby?: string;
}

export interface Message {
  number: number;
  from: Player;
  phrase?: string;
  text?: string;
}

export interface PartyMember extends Player {
  race: string;
  away: boolean;
  busy: boolean;
}

export interface Proposal {
  id: string;
  confirmBy: string;
  players: number;
  confirmed: number;
  accepted: boolean;
}

export interface Search {
  mode: string;
  since: string;
  strength: number;
  proposal?: Proposal;
}

export interface Options {
  sides: number;
  teams?: number;
  shared?: boolean;
  size: number;
  tuning?: number;
  tile?: number;
}

export interface Side {
  team: number;
  race: string;
  bot?: string;
}

export interface Member extends Player {
  guest: boolean;
  bot: boolean;
  away: boolean;
  side: number;
  ready: boolean;
  wantsRated: boolean;
  watching: Watching;
}

export interface Room {
  id: string;
  public: boolean;
  options: Options;
  sides: Side[];
  /** The host comes first. */
  members: [Member, ...Member[]];
  open: boolean;
  ratable?: string;
  rated: boolean;
  watching: Watching;
  obstacle?: { code: string; params?: Params };
  fillBy?: string;
  playing: boolean;
  match?: string;
  messages?: Message[];
}

export interface State {
  me: User;
  friends: Friend[];
  incoming: Player[];
  outgoing: Player[];
  blocked: Player[];
  invitations: Invitation[];
  race: string;
  /** The leader comes first. */
  party?: { id: string; members: PartyMember[]; messages: Message[] };
  search?: Search;
  lobby?: Room;
  match?: string;
  notice?: { id: string; code: string };
}

export const RACES = ["random", "humans", "elves", "dwarves", "demons"];
