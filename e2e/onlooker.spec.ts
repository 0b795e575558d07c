import { expect, test } from "@playwright/test";
import { Income } from "../web/src/moat/income.ts";
import { SUBCELLS } from "../web/src/moat/view.ts";
import { Attention } from "../web/src/moat/watch/attention.ts";
import { figuresOf } from "../web/src/moat/watch/figures.ts";
import { World } from "../web/src/moat/world.ts";

const OPENING = { side: -1, size: 144, sides: [{ team: 0 }, { team: 1 }], home: [0, 0], tuning: {} };
const PLACES = { west: [20, 20], east: [120, 20], field: [70, 70], south: [20, 120], ford: [120, 120] };

function piece(id: number, kind: string, [x, y]: number[], doing?: string) {
  return { id, side: id % 2, kind, x: x * SUBCELLS, y: y * SUBCELLS, doing };
}

/** Two bases, and a pair of warriors at each other place. */
function watched() {
  const world = new World(OPENING);
  const attention = new Attention(world);
  const show = (view: object) => {
    const whole = { tick: world.tick + 1, ...view };
    world.update(whole, whole.tick * 100);
    attention.read(whole);
  };
  const pairs = [PLACES.field, PLACES.ford].flatMap((at, i) => [10, 11].map((id) => piece(id + 2 * i, "melee", at)));
  show({
    opening: OPENING,
    entities: [piece(1, "town_hall", PLACES.west), piece(2, "town_hall", PLACES.east), ...pairs],
  });
  /** Plays for some seconds, and names the shots in order. */
  return (seconds: number, viewAt: (tick: number) => object = () => ({})) => {
    const shots: string[] = [];
    for (let tick = 0; tick < seconds * 10; tick++) {
      show(viewAt(tick));
      const { x, y } = attention.target;
      const [name] = Object.entries(PLACES).find(([, at]) => Math.hypot(at[0] - x, at[1] - y) < 3) ?? ["nowhere"];
      if (name !== shots.at(-1)) shots.push(name);
    }
    return shots;
  };
}

const fight = (blows: number[]) => (tick: number) => (tick % 10 === 0 ? { blows } : {});

test("with nothing else to see, the bases are shown in turn and at leisure", () => {
  const shots = watched()(60);
  expect(shots.slice(0, 3)).toEqual(["west", "east", "west"]);
  expect(shots.length).toBeLessThanOrEqual(7);
});

test("a march outranks the bases and a fight the march, until it is over", () => {
  const play = watched();
  const army = Array.from({ length: 20 }, (_, id) => piece(100 + id, "melee", PLACES.south, "walking"));
  expect(play(30, (tick) => (tick === 0 ? { entities: army } : {}))).toEqual(["west", "south"]);
  expect(play(20, fight([10, 11, 11, 10]))).toEqual(["south", "field"]);
  expect(play(10)).toEqual(["field", "south"]);
});

test("two fights of one size do not throw the camera between them", () => {
  const alternating = (tick: number) => (tick % 5 === 0 ? { blows: tick % 10 ? [10, 11] : [12, 13] } : {});
  const play = watched();
  play(5, alternating);
  expect(play(60, alternating)).toHaveLength(1);
});

test("a flood is shown at once", () => {
  const flood = { events: [{ type: "flood", side: 0, at: PLACES.south }] };
  expect(watched()(1, (tick) => (tick === 0 ? flood : {}))).toEqual(["west", "south"]);
});

test("a side's figures count what it has and makes, and none are given from behind the fog", () => {
  const tuning = { "melee.cost.wood": 30, "melee.cost.food": 20, "farm.cost.wood": 70, "melee.time": 10 };
  const entities = [
    piece(2, "melee", PLACES.field),
    piece(4, "melee", PLACES.field),
    piece(5, "melee", PLACES.field),
    piece(6, "worker", PLACES.west),
    { ...piece(8, "barracks", PLACES.west), queue: ["melee", "melee", "melee"] },
    { ...piece(10, "farm", PLACES.west), site: true },
  ];
  const seenBy = (side: number) => {
    const opening = { ...OPENING, side, tuning };
    const world = new World(opening);
    world.update({ tick: 0, opening, entities }, 0);
    return figuresOf(world, new Income(), 0);
  };
  expect(seenBy(-1)).toMatchObject({ workers: 1, idleWorkers: 1, gathered: 0, armyWorth: 100, underwayWorth: 220 });
  expect(seenBy(1)).toBeUndefined();
});
