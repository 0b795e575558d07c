// The messages of the match socket. docs/protocol.md explains each field.

export const protocolVersion = 1;

export const phrases = [
  "hello",
  "goodLuck",
  "wellPlayed",
  "thanks",
  "sorry",
  "yes",
  "no",
  "help",
  "attack",
  "defend",
  "retreat",
  "wait",
] as const;
export type Phrase = (typeof phrases)[number];
export type Audience = "allies" | "all";

export interface Welcome {
  protocol: number;
  match: string;
  game: string;
  role: "player" | "spectator" | "replay";
  seat: number;
  side: number;
  intervalMs: number;
  nextOrder: number;
  resumed: boolean;
  delayMs?: number;
  observer?: boolean;
  meta: Record<string, string>;
}

export interface ViewMessage<View> {
  tick: number;
  side: number;
  full?: boolean;
  view: View;
}

export interface Absence {
  running: boolean;
  voteInMs?: number;
  removalInMs: number;
  votes: number[];
}

export const watchings = ["closed", "delayed", "live"] as const;
export type Watching = (typeof watchings)[number];

export interface Seat {
  name: string;
  account?: string;
  bot?: string;
  host?: boolean;
  consents?: boolean;
  watching?: Watching;
  side: number;
  team: number;
  commands: number[];
  presence: "present" | "absent" | "left" | "removed";
  playing: boolean;
  absence?: Absence;
}

export interface Table {
  status: "waiting" | "running" | "paused" | "dropped" | "countdown" | "over";
  speed: number;
  canPause: boolean;
  resumeInMs?: number;
  turn?: { side: number; number: number; leftMs: number };
  seats: Seat[];
  watching?: Watching;
  delayMs?: number;
  /** Set while a referee holds the match paused, and once one has ended it. */
  referee?: { name: string };
}

export interface Signal {
  seat: number;
  to: Audience;
  phrase?: Phrase;
  at?: [number, number];
}

/** In characters. */
export const MAX_TEXT = 300;

/** Typed text, as it is sent. Its `id` is the sender's own. */
export interface Text {
  id: string;
  to: Audience | "observers";
  text: string;
}

export interface Said extends Text {
  account: string;
  name: string;
  seat: number;
}

export interface Observers {
  names: string[];
  /** Nobody else may watch, whatever the players allow. */
  exclusive?: boolean;
}

export interface Playback {
  tick: number;
  length: number;
  speed: number;
  paused: boolean;
  side: number;
  indexed: number;
}

export interface Outcome {
  winners: number[] | null;
  reason: string;
  tick: number;
}

export type Notice = "recovering" | "storage" | "displaced" | "preparing" | "clear";

export type ByeCode =
  | "replaced"
  | "notFound"
  | "forbidden"
  | "deleted"
  | "setAside"
  | "badVersion"
  | "badMessage"
  | "badReplay"
  | "busy"
  | "signedOut"
  // The connection's own, when a player who comes back has resigned or been removed.
  | "seatLost";

/** What a bot of a replay points at: a cell, with a ring around it or an arrow from it. */
export interface Mark {
  at: [number, number];
  to?: [number, number];
  radius?: number;
  text?: string;
}

/** One bot's marks, and its latest texts, of which it still gives the last if `current`. */
export interface SideNotes {
  side: number;
  marks?: Mark[];
  texts?: { tick: number; text: string }[];
  current?: boolean;
}

export type ServerMessage<View> =
  | ({ type: "welcome" } & Welcome)
  | ({ type: "view" } & ViewMessage<View>)
  | { type: "table"; table: Table }
  | { type: "ack"; n: number; tick: number }
  | { type: "refused"; n?: number; request?: string; id?: string; code: string }
  | ({ type: "signal" } & Signal)
  | ({ type: "said" } & Said)
  | ({ type: "observers" } & Observers)
  | { type: "notice"; code: Notice }
  | ({ type: "playback" } & Playback)
  | { type: "notes"; sides: SideNotes[] }
  | { type: "pong"; t: number }
  | { type: "end"; outcome: Outcome }
  | { type: "bye"; code: ByeCode; cause?: string };

/** What a client may ask, beside orders and pings. */
export type Request =
  | { type: "pause" | "resume" | "resign" }
  | { type: "speed"; speed: number }
  | { type: "vote"; seat: number; remove: boolean }
  | { type: "consent"; watching: Watching }
  | { type: "signal"; to: Audience; phrase: Phrase }
  | { type: "signal"; to: Audience; at: [number, number] }
  | { type: "side"; side: number }
  | { type: "seek"; tick: number };
