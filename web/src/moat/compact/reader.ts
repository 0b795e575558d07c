// Views in their compact form, as rts/view_compact.go describes it.

import type { Assignment, Handle, View } from "../view.ts";
import { Bits } from "./bits.ts";
import { indexReader, readGround } from "./ground.ts";
import {
  handleReader,
  readEntities,
  readEvent,
  readOutcome,
  readStanding,
  readStone,
  readTasks,
  withSome,
} from "./items.ts";

const NEWLINE = 10;
/** The numbers of a row of funds, after its side. */
const FUNDS = 9;

/** How far a unit went between the last two views. It is expected to do the same again. */
interface Leg {
  id: Handle;
  dx: number;
  dy: number;
}

/** Reads one stream, from a full view on. */
export class CompactReader {
  private size = 0;
  private legs: Leg[] = [];
  private funds: number[][] = [];

  read(tick: number, full: boolean, body: Uint8Array): View {
    const view: View = { tick };
    const start = full ? body.indexOf(NEWLINE) + 1 : 0;
    if (full) view.opening = JSON.parse(new TextDecoder().decode(body.subarray(0, start)));
    this.size = view.opening?.size ?? this.size;
    const bits = new Bits(body.subarray(start));
    withSome(view, {
      ground: readGround(bits, this.size),
      earthworks: bits.list(indexReader(bits, this.size)),
      entities: readEntities(bits),
    });
    if (view.opening) this.readMemory(bits, view.opening.sides.length);
    else this.readChanges(bits, view);
    return withSome(view, {
      stones: bits.list(() => readStone(bits, tick)),
      sides: bits.list(() => readStanding(bits)),
      outcome: bits.flag() ? readOutcome(bits) : undefined,
    });
  }

  private readMemory(bits: Bits, sides: number): void {
    const readHandle = handleReader(bits, 2);
    this.legs = bits.list(() => ({ id: readHandle(), dx: bits.int(0), dy: bits.int(0) }));
    this.funds = Array.from({ length: sides }, () => Array.from({ length: FUNDS }, () => bits.uint(0)));
  }

  private readChanges(bits: Bits, view: View): void {
    const readHandles = () => bits.list(handleReader(bits, 3));
    withSome(view, {
      moves: this.readMoves(bits),
      health: readRows(bits, () => [bits.uint(6)]),
      acts: readRows(bits, () => readAct(bits)),
      assignments: bits.list(() => withSome<Assignment>({ units: readHandles() }, { tasks: readTasks(bits) })),
      blows: bits.list(() => bits.uint(8)),
      gone: readHandles(),
      funds: bits.list(() => this.readFunds(bits)).flat(),
      events: bits.list(() => readEvent(bits)),
    });
  }

  private readMoves(bits: Bits): number[] {
    this.legs = this.readWalkers(bits);
    const moves: number[] = [];
    for (const leg of this.legs) {
      leg.dx += bits.int(0);
      leg.dy += bits.int(0);
      moves.push(leg.id, leg.dx, leg.dy);
    }
    return moves;
  }

  /** The units that move come as edits to those of the last view. */
  private readWalkers(bits: Bits): Leg[] {
    const count = bits.uint(0);
    const legs: Leg[] = [];
    for (let next = 0; legs.length < count; ) {
      const kept = bits.uint(3);
      legs.push(...this.legs.slice(next, next + kept));
      if (legs.length >= count) break;
      const ended = bits.uint(0);
      next += kept + ended;
      if (ended === 0) legs.push({ id: (legs.at(-1)?.id ?? 0) + bits.int(2), dx: 0, dy: 0 });
    }
    return legs;
  }

  private readFunds(bits: Bits): number[] {
    const side = bits.uint(0);
    this.funds[side] = (this.funds[side] ?? []).map((last) => last + bits.int(0));
    return [side, ...this.funds[side]];
  }
}

/** Rows that each start with a handle. */
function readRows(bits: Bits, readRest: () => number[]): number[] {
  const readHandle = handleReader(bits, 4);
  return bits.list(() => [readHandle(), ...readRest()]).flat();
}

function readAct(bits: Bits): number[] {
  const doing = bits.uint(1);
  return bits.flag() ? [doing, bits.uint(0), bits.uint(0), bits.int(0), bits.int(0)] : [doing, 0, 0, 0, 0];
}
