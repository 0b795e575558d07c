// One socket to a match or a replay, for any game. It reconnects by itself, and keeps each order
// until a running match has journaled it.

import { compactVersion, splitCompact } from "./compact.ts";
import { Outbox } from "./outbox.ts";
import {
  type ByeCode,
  type Notice,
  type Observers,
  type Outcome,
  type Playback,
  protocolVersion,
  type Request,
  type Said,
  type ServerMessage,
  type SideNotes,
  type Signal,
  type Table,
  type Text,
  type ViewMessage,
  type Welcome,
} from "./protocol.ts";
import { UnsentTexts } from "./unsent_texts.ts";

/** `ended` is final, and only `reopen` leaves `closed`. */
export type ConnectionState = "connecting" | "open" | "reconnecting" | "ended" | "closed";

export interface Handlers<View, Order> {
  view(message: ViewMessage<View>): void;
  /** Having it asks for views in their compact form. A node that lacks the form still gives JSON. */
  compactView?(message: ViewMessage<Uint8Array>): void;
  /** Called again after each reconnection. */
  welcome?(welcome: Welcome): void;
  table?(table: Table): void;
  state?(state: ConnectionState): void;
  /** The order is journaled. In a turn-based game its view or its refusal has already come. */
  acknowledged?(order: Order): void;
  /** `order` is missing when a request was refused. */
  refused?(code: string, order?: Order): void;
  signal?(signal: Signal): void;
  /** Each connection begins with the texts that the match still keeps. */
  said?(said: Said): void;
  /** A text was refused for good. `refused` says why. */
  unsaid?(text: Text): void;
  notice?(notice: Notice): void;
  playback?(playback: Playback): void;
  notes?(sides: SideNotes[]): void;
  end?(outcome: Outcome): void;
  bye?(code: ByeCode, cause?: string): void;
}

export interface Target {
  kind: "match" | "replay";
  id: string;
  side?: number;
  tick?: number;
  /** The seat to come back to. If it cannot be had, the connection ends rather than watch. */
  seat?: number | undefined;
}

const pingEveryMs = 2000;
/** Counted in pings, not in time, so that a throttled or busy tab does not blame the network. */
const unansweredPingLimit = 2;
const connectingPingLimit = 5;
const longestRetryMs = 2000;

const subject = (request: Request) => (request.type === "vote" ? request.seat : request.type);

export class Connection<View, Order> {
  state: ConnectionState = "connecting";
  /** The last round trip to the server. */
  latencyMs = 0;
  welcome?: Welcome;
  table?: Table;
  /** When `table` came, on the clock of `performance.now()`. Its countdowns start there. */
  tableAt = 0;
  observers: Observers = { names: [] };

  private readonly target: Target;
  private readonly handlers: Handlers<View, Order>;
  private readonly client = crypto.getRandomValues(new Uint32Array(3)).join("");
  private heartbeat = setInterval(() => this.ping(), pingEveryMs);
  private readonly outbox = new Outbox<Order>({
    send: (given) => this.send({ type: "order", ...given }),
    acknowledged: (order) => this.handlers.acknowledged?.(order),
    refused: (code, order) => this.handlers.refused?.(code, order),
  });
  private readonly texts: UnsentTexts;
  private socket: WebSocket | undefined;
  private playback: Playback | undefined;
  /** Resignations and votes that the table does not show yet. A failover can swallow them. */
  private repeated: Request[] = [];
  private unansweredPings = 0;
  private failures = 0;

  constructor(target: Target, handlers: Handlers<View, Order>) {
    this.target = { ...target };
    this.handlers = handlers;
    this.texts = new UnsentTexts(target.id, (text) => this.state === "open" && this.send({ type: "say", ...text }));
    this.connect();
  }

  /** How many orders the server has not journaled yet. */
  get unacknowledged(): number {
    return this.outbox.size;
  }

  /** Gives an order, now or as soon as the match can take it. `side` defaults to the one watched. */
  order(order: Order, side?: number): void {
    if (this.finished) return;
    const kept = this.outbox.give({ order, side });
    if (!kept) this.handlers.refused?.("tooFast", order);
  }

  /**
   * Sends anything but an order. A resignation or a vote is repeated until the table shows it. Any
   * other request is not kept: the result is false if the connection is down.
   */
  request(request: Request): boolean {
    const kept = request.type === "resign" || request.type === "vote";
    if (kept) this.repeated = [...this.repeated.filter((other) => subject(other) !== subject(request)), request];
    if (this.state !== "open") return kept;
    this.send(request);
    return true;
  }

  get unsentTexts(): readonly Text[] {
    return this.texts.all;
  }

  /** Sends typed text, now or once the connection is back. The result is false if it cannot be kept until then. */
  say(to: Text["to"], text: string): boolean {
    return !this.finished && this.texts.add(to, text);
  }

  close(): void {
    this.finish("closed");
  }

  /** Connects again after `close` or a farewell, as when a player has signed in again. */
  reopen(): void {
    if (this.state !== "closed") return;
    this.heartbeat = setInterval(() => this.ping(), pingEveryMs);
    this.reconnect();
  }

  private get finished(): boolean {
    return this.state === "ended" || this.state === "closed";
  }

  private connect(): void {
    if (this.finished) return;
    const { kind, id, side, tick, seat } = this.target;
    const collection = kind === "match" ? "matches" : "replays";
    const url = new URL(`/api/${collection}/${encodeURIComponent(id)}/socket`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("v", String(protocolVersion));
    url.searchParams.set("client", this.client);
    if (this.handlers.compactView) url.searchParams.set("compact", String(compactVersion));
    if (this.welcome) url.searchParams.set("retry", "1");
    if (seat !== undefined) url.searchParams.set("seat", String(seat));
    if (side !== undefined) url.searchParams.set("side", String(side));
    if (kind === "replay" && tick !== undefined) url.searchParams.set("tick", String(tick));

    this.unansweredPings = 0;
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.receive(JSON.parse(data)) : this.receiveCompact(new Uint8Array(data));
    this.socket.onclose = () => this.reconnect();
  }

  private hangUp(): void {
    this.outbox.setFlowing(false);
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private reconnect(): void {
    this.hangUp();
    this.setState("reconnecting");
    const delayMs = Math.min(longestRetryMs, 100 * 2 ** this.failures++);
    setTimeout(() => this.connect(), delayMs * (0.5 + Math.random() / 2));
  }

  private finish(state: "ended" | "closed"): void {
    if (this.finished) return;
    clearInterval(this.heartbeat);
    this.hangUp();
    this.setState(state);
  }

  private setState(state: ConnectionState): void {
    if (state === this.state) return;
    this.state = state;
    this.handlers.state?.(state);
  }

  // Only a pong proves that the server hears us: views keep coming when just our half is cut.
  private ping(): void {
    if (!this.socket) return;
    const limit = this.state === "open" ? unansweredPingLimit : connectingPingLimit;
    this.unansweredPings++;
    if (this.unansweredPings > limit) this.reconnect();
    else this.send({ type: "ping", t: performance.now() });
    if (this.state === "open") for (const request of this.repeated) this.send(request);
    this.texts.sendFirst();
  }

  private isMoot(request: Request, table: Table): boolean {
    const own = this.welcome?.seat ?? -1;
    if (request.type !== "vote") return !table.seats[own]?.playing;
    const absence = table.seats[request.seat]?.absence;
    return !absence || absence.votes.includes(own) === request.remove;
  }

  private send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** A real-time match refuses orders unless it runs, so they wait here until it does. */
  private get realTime(): boolean {
    return (this.welcome?.intervalMs ?? 0) > 0;
  }

  private sayBye(code: ByeCode, cause?: string): void {
    this.finish("closed");
    this.handlers.bye?.(code, cause);
  }

  private greet(welcome: Welcome): void {
    this.welcome = welcome;
    this.failures = 0;
    if (welcome.role === "player") this.target.seat = welcome.seat;
    this.outbox.open(welcome.nextOrder, welcome.resumed);
    this.outbox.setFlowing(!this.realTime);
    if (this.playback) {
      this.send({ type: "speed", speed: this.playback.speed });
      this.send({ type: this.playback.paused ? "pause" : "resume" });
    }
    this.observers = { names: [] };
    this.setState("open");
    this.texts.sendFirst();
    this.handlers.notice?.("clear");
    this.handlers.welcome?.(welcome);
  }

  /** One that came too fast goes again with the next ping. */
  private refuseText(id: string, code: string): void {
    const text = code !== "tooFast" && this.texts.settle(id);
    if (!text) return;
    this.handlers.unsaid?.(text);
    this.handlers.refused?.(code);
  }

  private receiveCompact(bytes: Uint8Array): void {
    const message = splitCompact(bytes);
    this.keepPlace(message);
    this.handlers.compactView?.(message);
  }

  /** A reconnection goes on from the last view. */
  private keepPlace({ side, tick }: ViewMessage<unknown>): void {
    this.target.side = side;
    this.target.tick = tick;
  }

  private receive(message: ServerMessage<View>): void {
    switch (message.type) {
      case "welcome":
        if (message.role === "spectator" && this.target.seat !== undefined) this.sayBye("seatLost");
        else this.greet(message);
        break;
      case "view":
        this.keepPlace(message);
        this.handlers.view(message);
        break;
      case "table":
        this.table = message.table;
        this.tableAt = performance.now();
        this.repeated = this.repeated.filter((request) => !this.isMoot(request, message.table));
        if (this.realTime) this.outbox.setFlowing(message.table.status === "running");
        this.handlers.table?.(message.table);
        break;
      case "ack":
        this.outbox.acknowledge(message.n);
        break;
      case "refused":
        if (message.code !== "tooFast")
          this.repeated = this.repeated.filter((request) => request.type !== message.request);
        if (message.id) this.refuseText(message.id, message.code);
        else if (message.code === "paused" && message.n && this.realTime) this.outbox.bounce(message.n);
        else this.outbox.refuse(message.code, message.n);
        break;
      case "signal":
        this.handlers.signal?.(message);
        break;
      case "said":
        this.texts.settle(message.id);
        this.handlers.said?.(message);
        break;
      case "observers":
        this.observers = message;
        break;
      case "notice":
        this.handlers.notice?.(message.code);
        break;
      case "notes":
        this.handlers.notes?.(message.sides);
        break;
      case "playback":
        this.playback = message;
        this.handlers.playback?.(message);
        break;
      case "pong":
        this.unansweredPings = 0;
        this.latencyMs = Math.round(performance.now() - message.t);
        break;
      case "end":
        this.finish("ended");
        this.handlers.end?.(message.outcome);
        break;
      case "bye":
        if (message.code === "forbidden" && this.target.seat !== undefined) this.sayBye("seatLost");
        else this.sayBye(message.code, message.cause);
        break;
    }
  }
}
