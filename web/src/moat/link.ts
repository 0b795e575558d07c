import { Connection, type ConnectionState, type Target } from "../match/connection.ts";
import type {
  ByeCode,
  Notice,
  Outcome,
  Playback,
  Request,
  Said,
  Seat,
  SideNotes,
  Signal,
  Table,
  Text,
  Welcome,
} from "../match/protocol.ts";
import { CompactReader } from "./compact/reader.ts";
import { Emitter } from "./emitter.ts";
import { Talk } from "./talk/talk.ts";
import type { Order, View } from "./view.ts";
import { unpackView, type WireView } from "./wire.ts";

interface LinkEvents {
  view: [view: View];
  table: [table: Table];
  state: [state: ConnectionState];
  refused: [code: string, order: Order | undefined];
  signal: [signal: Signal];
  /** Once for each text. */
  said: [said: Said];
  unsaid: [text: Text];
  notice: [notice: Notice];
  playback: [playback: Playback];
  notes: [sides: SideNotes[]];
  end: [outcome: Outcome];
  bye: [code: ByeCode, cause: string | undefined];
}

/** The match's socket, shared by every part of the page. */
export class Link extends Emitter<LinkEvents> {
  readonly connection: Connection<WireView, Order>;
  readonly talk: Talk;
  playback: Playback | undefined;
  /** Set once the page is on its way elsewhere, so that `bye` is not reported. */
  leaving = false;
  /** Whether another match has taken the tile that this one was for. */
  displaced = false;
  private readonly reader = new CompactReader();

  constructor(readonly target: Target) {
    super();
    this.talk = new Talk(this);
    this.connection = new Connection(target, {
      view: (message) => this.emit("view", unpackView(message.view)),
      compactView: ({ tick, full = false, view }) => this.emit("view", this.reader.read(tick, full, view)),
      table: (table) => this.emit("table", table),
      state: (state) => this.emit("state", state),
      refused: (code, order) => this.emit("refused", code, order),
      signal: (signal) => this.emit("signal", signal),
      said: (said) => this.talk.add(said) && this.emit("said", said),
      unsaid: (text) => this.emit("unsaid", text),
      notice: (notice) => {
        this.displaced ||= notice === "displaced";
        this.emit("notice", notice);
      },
      playback: (playback) => {
        this.playback = playback;
        this.emit("playback", playback);
      },
      notes: (sides) => this.emit("notes", sides),
      end: (outcome) => this.emit("end", outcome),
      bye: (code, cause) => this.leaving || this.emit("bye", code, cause),
    });
  }

  get table(): Table | undefined {
    return this.connection.table;
  }

  get role(): Welcome["role"] | undefined {
    return this.connection.welcome?.role;
  }

  get observes(): boolean {
    return this.connection.welcome?.observer ?? false;
  }

  /** Whether the viewer belongs to the match's lobby or event, as a player or as an observer. */
  get takesPart(): boolean {
    return this.role === "player" || this.observes;
  }

  get labels(): Record<string, string | undefined> {
    return this.connection.welcome?.meta ?? {};
  }

  get seatNumber(): number {
    return this.connection.welcome?.seat ?? -1;
  }

  get seat(): Seat | undefined {
    return this.table?.seats[this.seatNumber];
  }

  get speed(): number {
    return this.playback?.speed ?? this.table?.speed ?? 1;
  }

  get paused(): boolean {
    return this.playback?.paused ?? this.table?.status === "paused";
  }

  get canPause(): boolean {
    return this.role === "replay" || (this.table?.canPause ?? false);
  }

  /** Whether the viewer gives orders to a side. */
  commands(side: number): boolean {
    return this.seat?.commands?.includes(side) ?? false;
  }

  /** Milliseconds left of a time that the last table gave. */
  remaining(milliseconds: number): number {
    return Math.max(0, milliseconds - (performance.now() - this.connection.tableAt));
  }

  /** Sends a request, which is refused on the spot while the connection is down. */
  request(request: Request): void {
    if (!this.connection.request(request)) this.emit("refused", "offline", undefined);
  }
}
