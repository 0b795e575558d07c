import { t } from "../../ui/i18n.ts";
import { RACES } from "../render/dimensions.ts";
import { type Cell, type Entity, EVERYONE, Fluid, Marks, type Stone, SUBCELLS } from "../view.ts";
import { type Exhibit, entity, opening, type Plot, RAMPART_HP, RELOAD_TICKS } from "./exhibit.ts";

const SIZE = 64;
const LOOP = 4 * RELOAD_TICKS;
const FLIGHT_TICKS = 12;
const WALL_Y = 28;
const WEST = 18;
/** Each race has this much of the wall, with its gate in the middle. */
const STRETCH = 7;
const DAM: Cell = [42, 35];
const BURST_TICK = 100;
const FLOOD_TICKS = 60;
const FLOOD_REACH = 5;

const gateX = (side: number) => WEST + side * STRETCH + 3.5;
const target = (side: number): Cell => [WEST + side * STRETCH + 6, WALL_Y];
const catapultAt = (side: number): Cell => [20.5 + side * 4.5, 36.5];

/** Each race's rampart, gate and catapult, a flooded moat, and a dam that bursts. */
export function siegeExhibit(): Exhibit {
  const sides = RACES.map((_, side) => side);
  const caption = (name: string, x: number, y: number) => ({ text: t(`gallery.siege.${name}`), x, y });
  return {
    opening: opening(SIZE, RACES, EVERYONE),
    distance: 32,
    living: true,
    plot: (x, y, tick) => ({ altitude: 6, biome: 0, ...plot(x, y, tick % LOOP) }),
    cast: (tick) => [...sides.flatMap((side) => garrison(side, tick)), ...waders(tick)],
    blows: () => [],
    stones: (tick) => sides.flatMap((side) => stone(side, tick)),
    captions: [caption("rampart", 25, 29.4), caption("dam", DAM[0] + 0.5, DAM[1] - 2)],
    overlay: {},
  };
}

/** Ticks since a side's first stone. */
function sinceFirstThrow(side: number, tick: number): number {
  return tick - side * 9;
}

function stone(side: number, tick: number): Stone[] {
  const flown = (sinceFirstThrow(side, tick) + RELOAD_TICKS) % RELOAD_TICKS;
  const subcells = ([x, y]: Cell, within: number): Cell => [(x + within) * SUBCELLS, (y + within) * SUBCELLS];
  const flight = { thrown_at: tick - flown, lands_at: tick - flown + FLIGHT_TICKS };
  const way = { from: subcells(catapultAt(side), 0), to: subcells(target(side), 0.5) };
  return flown < FLIGHT_TICKS ? [{ by: 20 + side, ...way, ...flight }] : [];
}

function garrison(side: number, tick: number): Entity[] {
  const patrol = Math.abs(((tick + side * 17) % 80) - 40) / 5;
  return [
    entity(1 + side, side, "gate", gateX(side), WALL_Y + 0.5),
    entity(10 + side, side, "melee", gateX(side), WALL_Y - 3.5 + patrol, { doing: "walking" }),
    entity(20 + side, side, "catapult", ...catapultAt(side), { doing: "fighting" }),
  ];
}

function waders(tick: number): Entity[] {
  const along = Math.abs((tick % 100) - 50) / 16;
  return [entity(30, 1, "ranged", 38 + along, 36.5, { doing: "walking" }), entity(31, 2, "worker", 21.5, 40.5)];
}

function plot(x: number, y: number, phase: number): Partial<Plot> {
  const side = Math.floor((x - WEST) / STRETCH);
  if (y === WALL_Y && side >= 0 && side < RACES.length) {
    const hits = Math.floor((sinceFirstThrow(side, phase) - FLIGHT_TICKS) / RELOAD_TICKS) + 1;
    const damage = x === target(side)[0] ? Math.max(0, hits) * 0.5 : 0;
    return { raised: 2 - Math.floor(damage), builder: side, wear: (damage % 1) * RAMPART_HP };
  }
  if (y === WALL_Y + 1 && x >= WEST + 2 * STRETCH && x < WEST + 4 * STRETCH) return { dug: 2, fluid: Fluid.water };
  if (y >= 40 && y <= 41 && x >= 20 && x <= 24) return { dug: 1, fluid: Fluid.lava };
  const fromDam = Math.hypot(x - DAM[0], y - DAM[1]);
  if (x > DAM[0] && x < DAM[0] + 4 && Math.abs(y - DAM[1]) < 2) return { altitude: 8, dug: 1, fluid: Fluid.water };
  if (fromDam === 0 && phase < BURST_TICK) return { altitude: 8, raised: 1, builder: 0 };
  if (fromDam > 0 && x >= DAM[0] && Math.abs(y - DAM[1]) < 3) return { altitude: 8 };
  const flooded = phase - BURST_TICK - fromDam * 3;
  const wet = x <= DAM[0] && fromDam < FLOOD_REACH && flooded >= 0 && flooded < FLOOD_TICKS;
  return { altitude: fromDam === 0 ? 7 : 6, ...(wet && { fluid: Fluid.water, marks: Marks.spilt }) };
}
