// The items of a compact view, as rts/view_compact_items.go describes them.

import type { Outcome } from "../../match/protocol.ts";
import {
  ACTIVITIES,
  ALL_KINDS,
  type Cell,
  type Entity,
  type Handle,
  type Kind,
  type MatchEvent,
  type PieceKind,
  type ResearchKind,
  type Standing,
  type Stock,
  type Stone,
  SUBCELLS,
  type Task,
  VERBS,
} from "../view.ts";
import type { Bits } from "./bits.ts";

const KINDS = [undefined, ...ALL_KINDS];
const DOINGS = [undefined, ...ACTIVITIES];
const FLUIDS = [undefined, "water", "lava"] as const;
const NUMBERED_VERBS = [undefined, ...VERBS];
const EVENTS = [undefined, "died", "made", "failed", "flood"] as const;

type Blank<Fields> = { [Field in keyof Fields]?: Fields[Field] | undefined };

/** Adds the fields that the JSON would have: those that are not zero, false or empty. */
export function withSome<Item extends object>(item: Item, fields: Blank<Item>): Item {
  for (const field in fields) {
    const value = fields[field];
    if (value && (value as { length?: number }).length !== 0) item[field] = value as Item[typeof field];
  }
  return item;
}

export function readEntities(bits: Bits): Entity[] {
  let last = { id: 0, x: 0, y: 0 };
  return bits.list(() => {
    const entity = readEntity(bits, last);
    last = entity;
    return entity;
  });
}

function readEntity(bits: Bits, last: Pick<Entity, "id" | "x" | "y">): Entity {
  const entity: Entity = {
    id: last.id + bits.int(2),
    side: bits.uint(0),
    kind: readKind(bits) as PieceKind,
    x: last.x + bits.int(9),
    y: last.y + bits.int(9),
    max_hp: bits.uint(7),
    hp: bits.int(0),
  };
  entity.hp += entity.max_hp;
  const cell: Cell = [Math.floor(entity.x / SUBCELLS), Math.floor(entity.y / SUBCELLS)];
  return withSome(entity, {
    doing: bits.choice(DOINGS, 1),
    facing: bits.flag() ? readCellFrom(bits, cell) : undefined,
    load: bits.uint(0),
    bucket: bits.choice(FLUIDS, 0),
    site: bits.flag(),
    planned: bits.flag(),
    remembered: bits.flag(),
    progress: bits.uint(0),
    wins_at: bits.uint(0),
    sight: bits.uint(3),
    tasks: readTasks(bits),
    queue: readKinds(bits),
    ready_at: bits.uint(0),
    rally: bits.flag() ? readCellFrom(bits, cell) : undefined,
  });
}

export function readTasks(bits: Bits): Task[] {
  return bits.list(() => {
    const task: Task = { do: bits.choice(NUMBERED_VERBS, 2) as Task["do"], to: readCell(bits) };
    let last = task.to;
    const readNext = () => {
      last = readCellFrom(bits, last);
      return last;
    };
    return withSome(task, { target: bits.uint(0), cells: bits.list(readNext) });
  });
}

const readCell = (bits: Bits): Cell => [bits.uint(8), bits.uint(8)];
const readCellFrom = (bits: Bits, [x, y]: Cell, order = 0): Cell => [x + bits.int(order), y + bits.int(order)];
const readKind = (bits: Bits) => bits.choice(KINDS, 2);
const readKinds = (bits: Bits) => bits.list(() => readKind(bits) as Kind);

/** Reads handles, each as its difference from the one before. */
export function handleReader(bits: Bits, order: number): () => Handle {
  let last = 0;
  return () => {
    last += bits.int(order);
    return last;
  };
}

export function readStone(bits: Bits, tick: number): Stone {
  const by = bits.uint(8);
  const to: Cell = [bits.uint(12), bits.uint(12)];
  const from = bits.flag() ? readCellFrom(bits, to, 9) : undefined;
  return withSome<Stone>({ to, thrown_at: tick + bits.int(4), lands_at: tick + bits.int(4) }, { by, from });
}

export function readStanding(bits: Bits): Standing {
  return withSome<Standing>(
    { side: bits.uint(0) },
    {
      out: bits.flag(),
      stock: readStock(bits),
      gathered: readStock(bits),
      population: bits.uint(8),
      population_cap: bits.uint(8),
      research: readKinds(bits) as ResearchKind[],
      score: bits.uint(8),
    },
  );
}

function readStock(bits: Bits): Stock | undefined {
  const stock = { wood: bits.uint(8), stone: bits.uint(8), energy: bits.uint(8), food: bits.uint(8) };
  return Object.values(stock).some(Boolean) ? stock : undefined;
}

export function readEvent(bits: Bits): MatchEvent {
  const type = bits.choice(EVENTS, 2) ?? (bits.text() as MatchEvent["type"]);
  const [side, id, kind] = [bits.uint(0), bits.uint(8), readKind(bits)];
  return withSome<MatchEvent>({ type, side, at: readCell(bits) }, { id, kind, code: bits.text(), queued: bits.flag() });
}

export function readOutcome(bits: Bits): Outcome {
  return { winners: bits.list(() => bits.uint(0)), reason: bits.text(), tick: bits.uint(8) };
}
