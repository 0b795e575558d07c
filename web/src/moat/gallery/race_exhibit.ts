import { kindName } from "../catalogue.ts";
import { RACES } from "../render/dimensions.ts";
import { scatter, smoothNoise } from "../render/noise.ts";
import { type BuildingKind, Cover, type Entity, EVERYONE, type Race, UNIT_KINDS } from "../view.ts";
import { type Exhibit, entity, opening, type Plot } from "./exhibit.ts";

const SIZE = 64;
/** The scene starts again after this many ticks. */
const LOOP = 160;
const DEATH_TICK = 90;
const RAZING_TICK = 135;

const STREET: [kind: BuildingKind, x: number, y: number][] = [
  ["farm", 20.5, 27.5],
  ["energy", 25, 28],
  ["town_hall", 30, 27],
  ["barracks", 35.5, 27.5],
  ["tower", 40, 28],
  ["monument", 44.5, 27.5],
];

const GATE = { x: 42.5, y: 38.5 };

const BLOWS = [
  { from: 30, to: 32, beat: 0 },
  { from: 31, to: 32, beat: 7 },
  { from: 32, to: 30, beat: 4 },
];

/** All the pieces of a race in its own biome, and some of them at work and at war. */
export function raceExhibit(race: Race): Exhibit {
  const side = RACES.indexOf(race);
  const enemy = (side + 1) % RACES.length;
  return {
    opening: opening(SIZE, RACES, EVERYONE),
    distance: 30,
    living: false,
    plot: (x, y) => plot(x, y, side),
    cast: (tick) => [
      ...STREET.map(([kind, x, y], at) => entity(1 + at, side, kind, x, y)),
      ...UNIT_KINDS.map((kind, at) => entity(10 + at, side, kind, 27 + at * 3.2, 32.5, { facing: [26 + at * 5, 38] })),
      entity(9, side, "gate", GATE.x, GATE.y),
      ...workers(side, tick),
      ...skirmish(side, enemy, tick % LOOP),
    ],
    blows: (tick) =>
      BLOWS.filter(({ beat }) => tick % LOOP < DEATH_TICK && tick % 10 === beat).flatMap(({ from, to }) => [from, to]),
    captions: [
      ...STREET.map(([kind, x]) => ({ text: kindName(kind, race), x, y: 29.4 })),
      { text: kindName("gate", race), x: GATE.x, y: GATE.y + 1.6 },
      ...UNIT_KINDS.map((kind, at) => ({ text: kindName(kind, race), x: 27 + at * 3.2, y: 33 })),
    ],
    overlay: {},
  };
}

function plot(x: number, y: number, biome: number): Plot {
  const outside = Math.max(0, Math.abs(x - 32) - 14, 23 - y, y - 42);
  const altitude =
    6 + Math.floor(outside * smoothNoise(x / 6, y / 6) * 0.7) + (y < 20 + smoothNoise(x / 4, 0) * 3 ? 2 : 0);
  if (x >= 20 && x <= 21 && y >= 32 && y <= 34)
    return { altitude, biome, cover: Cover.forest, left: x === 21 ? 0.2 + (y - 32) * 0.3 : 1 };
  if (x >= 21 && x <= 22 && y >= 37 && y <= 38)
    return { altitude, biome, cover: Cover.quarry, left: x === 22 ? 0.5 : 1 };
  if (y === 39 && x >= 25 && x <= 29) return { altitude, biome, dug: x < 28 ? 2 : 1 };
  if (y === Math.floor(GATE.y) && x >= 40 && x <= 45) return { altitude, biome, raised: 2, builder: biome };
  const wooded = outside > 1 && smoothNoise(x / 5 + 9, y / 5) + scatter(x, y) * 0.2 > 0.62;
  return { altitude, biome, cover: wooded ? Cover.forest : Cover.soil };
}

function workers(side: number, tick: number): Entity[] {
  const phase = tick % LOOP;
  const outward = tick % 40 < 20;
  const along = (outward ? tick % 20 : 20 - (tick % 20)) / 4;
  const building = phase < 100 ? { site: true, progress: phase } : { hp: Math.min(100, (RAZING_TICK - phase) * 4) };
  return [
    entity(20, side, "worker", 22.5, 33.5, { doing: "harvesting", facing: [21, 33] }),
    entity(21, side, "worker", 23.5, 37.5, { doing: "harvesting", facing: [22, 37] }),
    entity(22, side, "worker", 30.5, 39.5, { doing: "digging", facing: [29, 39] }),
    entity(23, side, "worker", 24 + along, 35.5, { doing: "walking", load: outward ? Cover.forest : Cover.quarry }),
    entity(24, side, "worker", 30 - along, 37.5, { doing: "walking", bucket: outward ? "water" : "lava" }),
    entity(25, side, "worker", 39.5, 33.5, phase < 100 ? { doing: "building", facing: [41, 33] } : {}),
    ...(phase < RAZING_TICK ? [entity(26, side, "barracks", 41.5, 33.5, building)] : []),
  ];
}

function skirmish(side: number, enemy: number, phase: number): Entity[] {
  const alive = phase < DEATH_TICK;
  const doing = alive ? "fighting" : undefined;
  return [
    entity(30, side, "melee", 36.5, 38, { doing }),
    entity(31, side, "ranged", 33, 39, { doing }),
    ...(alive ? [entity(32, enemy, "melee", 37.7, 38.2, { doing, hp: 100 - phase })] : []),
  ];
}
