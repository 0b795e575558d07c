import { MAX_DISTANCE } from "../render/camera.ts";
import { isFigure, RACES } from "../render/dimensions.ts";
import { smoothNoise } from "../render/noise.ts";
import { BUILDING_KINDS, Cover, type Entity, Fluid, Marks, UNIT_KINDS } from "../view.ts";
import { type Exhibit, entity, opening, type Plot } from "./exhibit.ts";

const SIZE = 288;
const SIDES = 8;
const ARMY = 200;
const CATAPULT_EVERY = 20;
const FIGURES = UNIT_KINDS.filter(isFigure);
const CENTRE = SIZE / 2;

/** The most that a match can ask for: eight full armies and every building, all on screen, on the largest map. */
export function crowdExhibit(): Exhibit {
  const sides = Array.from({ length: SIDES }, (_, side) => side);
  return {
    opening: opening(SIZE, [...RACES, ...RACES], 0),
    distance: MAX_DISTANCE,
    living: false,
    plot,
    cast: (tick) => sides.flatMap((side) => [...army(side, tick), ...town(side)]),
    blows: (tick) =>
      sides.flatMap((side) =>
        [2 + (tick % 12) * 3, 38 + (tick % 12) * 3].flatMap((rank) => [
          1 + side * ARMY + rank,
          1 + side * ARMY + rank + 60,
        ]),
      ),
    captions: [],
    overlay: { selected: new Set(Array.from({ length: ARMY }, (_, rank) => 1 + rank)) },
  };
}

function army(side: number, tick: number): Entity[] {
  return Array.from({ length: ARMY }, (_, rank) => {
    const turn = tick / 10 + side;
    const x = CENTRE - 38 + (side % 4) * 20 + (rank % 15) + Math.cos(turn) * 2;
    const y = CENTRE - 14 + Math.floor(side / 4) * 18 + Math.floor(rank / 15) + Math.sin(turn) * 2;
    const more: Partial<Entity> = {
      doing: "walking",
      hp: rank % 5 ? 100 : 20 + (rank % 80),
      sight: 11,
    };
    return entity(
      1 + side * ARMY + rank,
      side,
      rank % CATAPULT_EVERY === 0 ? "catapult" : FIGURES[rank % FIGURES.length],
      x,
      y,
      more,
    );
  });
}

function town(side: number): Entity[] {
  return BUILDING_KINDS.map((kind, at) => {
    const x = CENTRE - 50 + (side % 4) * 26 + at * 3.7;
    return entity(SIDES * ARMY + 1 + side * 10 + at, side, kind, x, CENTRE - 21 - Math.floor(side / 4) * 7, {
      sight: 12,
    });
  });
}

function plot(x: number, y: number): Plot {
  const biome = Number(x > CENTRE) + 2 * Number(y > CENTRE - 25);
  const wild = Math.min(1, Math.max(0, Math.abs(x - CENTRE) - 42, Math.abs(y - CENTRE + 5) - 26) / 12);
  const altitude = 8 + Math.floor(smoothNoise(x / 18, y / 18) * 3 + smoothNoise(x / 7, y / 7) * wild * 9);
  if (Math.abs(x - CENTRE - Math.sin(y / 14) * 2) < 1.5)
    return { altitude: altitude - 1, biome, fluid: Fluid.water, marks: Marks.bed };
  const growth = smoothNoise(x / 8 + 40, y / 8);
  const cover =
    growth > 0.55 ? Cover.forest : growth < 0.12 ? Cover.obsidian : growth < 0.25 ? Cover.quarry : Cover.soil;
  return { altitude, biome, cover: wild > 0 ? cover : Cover.soil };
}
