// The orders of one seat, from the moment they are given until a running match has taken them.

interface Given<Order> {
  order: Order;
  side: number | undefined;
  /** Its number when it was last sent. */
  n?: number;
}

interface Handlers<Order> {
  send(given: Given<Order>): void;
  acknowledged(order: Order): void;
  refused(code: string, order: Order | undefined): void;
}

/** A refusal follows its acknowledgement by a tick or two, so few orders need remembering. */
const rememberedOrders = 256;
const mostKeptOrders = 1000;
/** Kept orders leave a little slower than the server takes orders, and like it count each KiB as one. */
const [keptBurst, keptPerSecond, orderUnitBytes] = [64, 16, 1024];

export class Outbox<Order> {
  /** Sent by this socket, and not acknowledged. */
  private inFlight: Given<Order>[] = [];
  /** Refused because they met a pause. They are given again, under new numbers. */
  private bounced: Given<Order>[] = [];
  private kept: Given<Order>[] = [];
  private readonly sent = new Map<number, Order>();
  private nextOrder = 1;
  private flowing = false;
  private allowance = 0;
  private refill: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly handlers: Handlers<Order>) {}

  get size(): number {
    return this.inFlight.length + this.bounced.length + this.kept.length;
  }

  /** The result is false if too many are waiting already. */
  give(given: Given<Order>): boolean {
    if (this.size >= mostKeptOrders) return false;
    if (this.flowing && this.size === this.inFlight.length) this.transmit(given);
    else this.kept.push(given);
    return true;
  }

  /** Says whether the server would take an order now. */
  setFlowing(flowing: boolean): void {
    this.flowing = flowing;
    this.release();
  }

  /** Starts a socket, which does not flow yet. */
  open(nextOrder: number, resumed: boolean): void {
    this.flowing = false;
    this.allowance = keptBurst;
    if (resumed) this.acknowledge(nextOrder - 1);
    // Another client has used the seat's numbers since, so the fate of what we sent is unknown.
    else for (const { order } of this.inFlight.splice(0)) this.handlers.refused("replaced", order);
    // The journal has none of the rest, so they take the next numbers, after those that bounced.
    this.kept = [...this.bounced.splice(0), ...this.inFlight.splice(0), ...this.kept];
    this.nextOrder = nextOrder;
  }

  acknowledge(upTo: number): void {
    const taken = this.inFlight.filter(({ n = 0 }) => n <= upTo);
    this.inFlight = this.inFlight.slice(taken.length);
    // Given again, one that a later order has overtaken would undo it.
    const overtaken = this.bounced.filter(({ n = 0 }) => n < (taken.at(-1)?.n ?? 0));
    this.bounced = this.bounced.slice(overtaken.length);
    for (const { order } of overtaken) this.handlers.refused("paused", order);
    for (const { order } of taken) this.handlers.acknowledged(order);
    this.release();
  }

  /** Keeps an order that the match was too late to take. */
  bounce(n: number): void {
    this.bounced.push(...this.inFlight.filter((given) => given.n === n));
    this.inFlight = this.inFlight.filter((given) => given.n !== n);
  }

  refuse(code: string, n: number | undefined): void {
    this.handlers.refused(code, this.sent.get(n ?? -1));
  }

  private release(): void {
    if (!this.flowing || (this.bounced.length > 0 && this.inFlight.length > 0)) return;
    this.kept.unshift(...this.bounced.splice(0));
    while (this.kept.length > 0 && this.allowance > 0) {
      const [given] = this.kept.splice(0, 1);
      this.allowance -= 1 + Math.floor(JSON.stringify(given.order).length / orderUnitBytes);
      this.transmit(given);
    }
    if (this.kept.length === 0) return;
    this.refill ??= setTimeout(() => {
      this.refill = undefined;
      this.allowance = Math.min(keptBurst, this.allowance + keptPerSecond);
      this.release();
    }, 1000);
  }

  private transmit(given: Given<Order>): void {
    given.n = this.nextOrder++;
    this.inFlight.push(given);
    this.sent.set(given.n, given.order);
    this.sent.delete(given.n - rememberedOrders);
    this.handlers.send(given);
  }
}
