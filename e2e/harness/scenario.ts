import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeGround, opening, type Plot } from "../../web/src/moat/gallery/exhibit.ts";
import { Cover, type Entity, Fluid, Marks } from "../../web/src/moat/view.ts";
import { World } from "../../web/src/moat/world.ts";

export const SIZE = 32;

/** A map that both the engine and the client can be given. */
export type Land = (x: number, y: number) => Partial<Plot> & { altitude: number };

export interface Result {
  altitude: number[][];
  fluid: string[];
  sides: { stone: number }[];
  entities: Record<string, { x: number; y: number }>;
  refused: unknown[];
}

function rejeu(...words: string[]): string {
  return execFileSync(process.env.REJEU_BINARY as string, words, { encoding: "utf8" });
}

/** The values of a shipped tuning, by the keys that a view has. */
export function tuningOf(name: string): Record<string, number> {
  const values: Record<string, number> = {};
  let group = "";
  for (const line of rejeu("tuning", "export", name).split("\n")) {
    group = /^\[(.*)\]/.exec(line)?.[1] ?? group;
    const [, key, value] = /^([\w.]+) *= *([\d.]+)/.exec(line) ?? [];
    if (key) values[`${group}.${key}`] = Number(value);
  }
  return values;
}

/** What a player who sees all of a land knows. */
export function worldOf(land: Land, tuning: Record<string, number>, entities: Entity[] = []): World {
  const start = { ...opening(SIZE, ["humans", "elves"], 0), tuning };
  const world = new World(start);
  const ground = encodeGround(SIZE, (x, y) => ({ biome: 0, ...land(x, y) }));
  world.update({ tick: 0, opening: start, ground, entities }, 0);
  return world;
}

/** A land as a scenario's terrain: a patch for each run of like cells in a row, since an upload takes few. */
function terrainOf(land: Land): object[] {
  const patches: { rect: number[]; like: string; keys: object }[] = [];
  for (let index = 0; index < SIZE * SIZE; index++) {
    const [x, y] = [index % SIZE, Math.floor(index / SIZE)];
    const { altitude, dug, raised, builder = 0, cover, fluid, marks = 0 } = land(x, y);
    const keys = {
      altitude,
      ...(dug && { dug }),
      ...(raised && { raised, builder }),
      ...(cover === Cover.forest && { deposit: "wood", amount: 100 }),
      ...(fluid && { fluid: fluid === Fluid.water ? "water" : "lava" }),
      ...(marks & Marks.bed && { bed: true }),
      ...(marks & Marks.source && { source: true }),
    };
    const [like, last] = [toml(keys), patches.at(-1)];
    if (x > 0 && last.like === like) last.rect[2] = x;
    else patches.push({ rect: [x, y, x, y], like, keys });
  }
  return patches.map(({ rect, keys }) => ({ rect, ...keys }));
}

/** Runs the real engine on a land. The script has the other keys of a scenario. */
export function play(land: Land, script: Record<string, unknown>, ...flags: string[]): Result {
  const terrain = terrainOf(land);
  const sides = [{ race: "humans", stock: { stone: 2000 } }, { race: "elves" }];
  const keys = Object.entries({ size: SIZE, sides, terrain, ...script });
  const folder = mkdtempSync(join(tmpdir(), "rejeu-e2e-"));
  try {
    const file = join(folder, "scenario.toml");
    writeFileSync(file, keys.map(([key, value]) => `${key} = ${toml(value)}`).join("\n"));
    return JSON.parse(rejeu("scenario", file, "--json", ...flags));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, each]) => `${key} = ${toml(each)}`)
    .join(", ")} }`;
}
