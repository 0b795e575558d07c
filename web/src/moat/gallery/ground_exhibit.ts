import { t } from "../../ui/i18n.ts";
import { RACES } from "../render/dimensions.ts";
import { scatter, smoothNoise } from "../render/noise.ts";
import { type Cell, Cover, Fluid, Marks } from "../view.ts";
import { type Exhibit, entity, opening, type Plot } from "./exhibit.ts";

const SIZE = 64;
const LOOP = 200;
/** The scene opens on a full moat. */
const FLOODED = 110;

/** From the river, around the town hall. */
const MOAT: Cell[] = [
  ...line(4, (step) => [29 - step, 33]),
  ...line(7, (step) => [25 - step, 33]),
  ...line(7, (step) => [18, 33 + step]),
];

function line(length: number, cellAt: (step: number) => Cell): Cell[] {
  return Array.from({ length }, (_, step) => cellAt(step));
}

/** Four biomes, slopes and cliffs, both fluids, a moat that is dug and flooded, and the fog. */
export function groundExhibit(): Exhibit {
  const caption = (name: string, x: number, y: number) => ({ text: t(`gallery.ground.${name}`), x, y });
  return {
    opening: { ...opening(SIZE, RACES, 0), landmark: { builder: "", race: "dwarves" }, landmark_at: [38, 29] },
    distance: 44,
    living: true,
    plot,
    cast: () => [
      entity(1, 0, "town_hall", 23, 38, { sight: 13 }),
      entity(2, 0, "ranged", 33.5, 24.5, { sight: 14 }),
      entity(3, 0, "melee", 41.5, 36.5, { sight: 11 }),
      entity(4, 0, "worker", 21.5, 27.5, { sight: 9 }),
      entity(5, 0, "farm", 27.5, 41.5, { site: true, planned: true }),
      entity(6, 3, "barracks", 51.5, 30.5, { remembered: true }),
    ],
    blows: () => [],
    captions: [
      caption("slope", 24, 29.5),
      caption("cliff", 46, 24.5),
      caption("source", 31, 18.5),
      caption("moat", 22, 31.5),
      caption("obsidian", 34, 41.2),
      caption("landmark", 38.5, 31.2),
      caption("planned", 27.5, 43.2),
      caption("remembered", 51.5, 32.4),
      caption("unexplored", 54, 13),
    ],
    overlay: { earthworks: [{ do: "dig", cells: line(5, (step) => [34 + step, 34]) }] },
  };
}

function plot(x: number, y: number, tick: number): Plot | undefined {
  if (Math.hypot(x - 32, (y - 31) * 1.25) > 24 + smoothNoise(x / 6, y / 6) * 4) return undefined;
  const biome =
    (x + smoothNoise(y / 4, 3) * 3 > 33 ? 2 : 0) + Number(x > 31 ? y > 32 : y + smoothNoise(x / 4, 7) * 3 < 27);
  const altitude = altitudeAt(x, y);
  const bed = (isSource: boolean) => (isSource ? Marks.bed | Marks.source : Marks.bed);
  const river = Math.round(30 + (y > 24 && y < 31 ? 1 : 0));
  if (y >= 17 && (x === river || x === river + 1)) {
    return { altitude: altitudeAt(30, y) - 1, biome, fluid: Fluid.water, marks: bed(y === 17 && x === river) };
  }
  if ((y === 39 || y === 40) && x >= 32 && x <= 45) {
    if (x < 35) return { altitude: altitude - 1, biome, cover: Cover.obsidian, left: (x - 31) / 3 };
    return { altitude: altitude - 1, biome, fluid: Fluid.lava, marks: bed(x === 45 && y === 39) };
  }
  if (y === 34 && x >= 34 && x <= 38) return { altitude, biome, dug: 1 };
  const step = MOAT.findIndex((cell) => cell[0] === x && cell[1] === y);
  if (step >= 0) return { altitude, biome, ...moatCell(step, (tick + FLOODED) % LOOP) };
  const wild = Math.hypot(x - 30, (y - 35) * 1.3) > 14 && smoothNoise(x / 4, y / 4 + 20) + scatter(x, y) * 0.2 > 0.66;
  const deposit = biome === 2 && x > 40 ? Cover.quarry : Cover.forest;
  return { altitude, biome, cover: wild && Math.hypot(x - 51, y - 30) > 3 ? deposit : Cover.soil };
}

/** The ground climbs northward, by slopes in the west and by cliffs in the east. */
function altitudeAt(x: number, y: number): number {
  const north = 30 - y + smoothNoise(x / 5, y / 9) * 3;
  if (x < 30) return 6 + Math.max(0, Math.floor(north / 2.6));
  return 6 + (north > 8 ? 3 : 0) + (north > 16 ? 2 : 0);
}

/** The moat is dug from its far end, and fills once it meets the river. */
function moatCell(step: number, phase: number): Partial<Plot> {
  const begun = (MOAT.length - 1 - step) * 3 - 20;
  const dug = Number(phase >= begun) + Number(phase >= begun + 12);
  return { dug, fluid: phase >= MOAT.length * 3 - 8 + step * 2 ? Fluid.water : Fluid.dry };
}
