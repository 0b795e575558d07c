// What each lesson asks for. Its map is a scenario of the same name, in internal/moat/tutorial/lessons.

import { army } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { type Cell, Cover, Fluid } from "../view.ts";
import { byTouch } from "../wording.ts";
import { harvests, own, type Step, select, stands, trains, using, withSelected } from "./step.ts";

const place = (x: number, y: number) => () => ({ x: x + 0.5, y: y + 0.5 });
const row = (from: number, to: number, y: number) =>
  Array.from({ length: to - from + 1 }, (_, at): Cell => [from + at, y]);
const enemies = ({ world }: Game): Piece[] => [...world.pieces.values()].filter((piece) => !world.isFriend(piece.side));
const sees = ({ world }: Game, [x, y]: Cell) => world.inSight[world.ground.index(x, y)] === 1;

const TREES = place(14, 19);
const BATTERED_HALL_HP = 900;
const CAMP: Cell = [37, 11];
const PASS = { from: 18, to: 22, rows: [16, 17, 18, 19, 20] };
const ARCHERS_POST: Cell = [20, 21];
const MOAT_FAR_CORNER: Cell = [24, 14];
const LAVA_SHORE: Cell = [21, 27];

function isPassCut({ world: { ground } }: Game): boolean {
  const depth = (index: number) => ground.original[index] - ground.altitude[index];
  return PASS.rows.some((y) => row(PASS.from, PASS.to, y).every((cell) => depth(ground.index(...cell)) >= 2));
}

function obsidian({ world: { ground, size } }: Game): Point | undefined {
  const index = ground.cover.indexOf(Cover.obsidian);
  return index < 0 ? undefined : { x: (index % size) + 0.5, y: Math.floor(index / size) + 0.5 };
}

export const LESSONS: Record<string, Step[]> = {
  gather: [
    select("workers", "worker", 2),
    { name: "wood", at: withSelected("worker", TREES), done: harvests(Cover.forest) },
    { name: "stone", at: place(26, 18), done: harvests(Cover.quarry) },
    { ...select("hall", "town_hall", 1), key: "townHall" },
    { name: "train", ...using("worker"), done: trains("worker", 4) },
    {
      name: "rally",
      at: withSelected("town_hall", TREES),
      done: (game) => own(game, "town_hall").some(({ state }) => state.rally),
    },
    { name: "stock", done: ({ world }) => (world.standings[world.side]?.gathered?.wood ?? 0) >= 40 },
  ],
  build: [
    select("workers", "worker", 2),
    { name: "farm", ...using("farm"), at: withSelected("worker", place(15, 23)), done: stands("farm") },
    { name: "barracks", ...using("barracks"), at: withSelected("worker", place(25, 23)), done: stands("barracks") },
    select("select", "barracks", 1),
    { name: "train", ...using("melee"), done: trains("melee", 0) },
    {
      name: "repair",
      at: withSelected("worker", place(19, 17)),
      done: (game) => own(game, "town_hall").some(({ state }) => state.hp > BATTERED_HALL_HP),
    },
    { name: "wait", key: "faster", done: (game) => army(game).length > 0 },
  ],
  fight: [
    { ...select("army", "melee", 2), key: "army" },
    {
      name: "group",
      preparatory: true,
      key: "group1",
      done: (game) => byTouch() || game.selection.group(1).length > 0,
    },
    {
      name: "march",
      ...using("attack_move"),
      at: place(...CAMP),
      done: (game) => enemies(game).some(({ state }) => state.hp < state.max_hp),
    },
    {
      name: "raze",
      at: place(...CAMP),
      done: (game) => sees(game, CAMP) && !enemies(game).some(({ kind }) => kind === "town_hall"),
    },
  ],
  moat: [
    {
      name: "archers",
      preparatory: true,
      cells: [ARCHERS_POST],
      at: withSelected("ranged", place(...ARCHERS_POST)),
      done: (game) =>
        own(game, "ranged").some(({ x, y }) => Math.hypot(x - ARCHERS_POST[0], y - ARCHERS_POST[1]) < 2.5),
    },
    select("workers", "worker", 2),
    { name: "dig", ...using("dig"), cells: row(PASS.from, PASS.to, 18), at: place(PASS.from, 18), done: isPassCut },
    { name: "hold", done: (game) => sees(game, [20, 12]) && enemies(game).length === 0 },
  ],
  flood: [
    select("workers", "worker", 2),
    {
      name: "channel",
      ...using("dig"),
      cells: row(11, 14, 20),
      at: place(11, 20),
      done: ({ world: { ground } }) => ground.fluid[ground.index(...MOAT_FAR_CORNER)] === Fluid.water,
    },
    {
      name: "pour",
      ...using("pour_water"),
      cells: [LAVA_SHORE],
      at: place(...LAVA_SHORE),
      done: (game) => obsidian(game) !== undefined,
    },
    { name: "obsidian", at: obsidian, done: harvests(Cover.obsidian) },
  ],
};
