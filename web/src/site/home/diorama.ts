import { type Colour, Isometric } from "./isometric.ts";

// Digits are levels. ~ is the river, and letters are the moat, in the order in which it fills.
const GROUND = [
  "8876544333~~2233",
  "8765543332~~2223",
  "7655433322~~2222",
  "65543332222~~222",
  "55433222222~~222",
  "443322222222~~22",
  "4332ihgfedcba~~2",
  "3322j33333d22~~2",
  "3222k33333e222~~",
  "2222l33333f222~~",
  "2222m33333g2222~",
  "2222n33333h22222",
  "3222onmlkji22221",
  "3322222222222211",
  "3332222222222111",
  "4333222222211111",
];

// t a tree, r a rock, T a tower, K the keep, w a worker, s a soldier, e an enemy.
const PIECES = [
  "    t tt     t t",
  " r   t  t     tt",
  "   r  t       t ",
  "r   t   t      t",
  " t              ",
  "t t      w      ",
  " t              ",
  "t    T   T      ",
  "  t         w   ",
  "t      K        ",
  "                ",
  " t   T s T      ",
  "t            e  ",
  "tt        e     ",
  "t tt  r e   e   ",
  "tt t t  r       ",
];

interface Land {
  soil: Colour;
  earth: Colour;
  leaves: Colour;
  fluid: Colour;
  walls: Colour;
  roofs: Colour;
}

// biome-ignore format: a table
const LANDS: Record<string, Land> = {
  humans: { soil: [139, 178, 88], earth: [150, 110, 76], leaves: [62, 134, 78], fluid: [70, 170, 222], walls: [240, 228, 204], roofs: [66, 140, 214] },
  elves: { soil: [84, 152, 96], earth: [112, 92, 70], leaves: [226, 178, 70], fluid: [72, 196, 204], walls: [232, 240, 222], roofs: [48, 150, 140] },
  dwarves: { soil: [156, 160, 140], earth: [124, 120, 122], leaves: [56, 108, 92], fluid: [84, 156, 214], walls: [184, 192, 206], roofs: [206, 130, 62] },
  demons: { soil: [112, 88, 88], earth: [88, 66, 70], leaves: [142, 58, 52], fluid: [255, 128, 40], walls: [104, 94, 122], roofs: [222, 62, 56] },
};

const ROCK: Colour = [190, 192, 196];
const SNOW: Colour = [240, 243, 246];
const SKIN: Colour = [244, 206, 168];
const ENEMY: Colour = [213, 94, 0];
const GOLD: Colour = [244, 189, 79];
const DARK: Colour = [44, 40, 52];

const LEVEL = 0.5;
const BASE = -0.9;
/** The width of the picture in half cells, and where the far corner of the ground lies in it. */
const WIDTH = 33.5;
const TOP = 4.7;

const STEP_MS = 130;
const MOAT_LENGTH = 15;
/** The moat is dug towards the river, then floods from it, and at last all is still. */
const LAST_STEP = 2 * MOAT_LENGTH + 2;

/** Shows a castle whose moat is dug and flooded. The result sets whose land it is. */
export function showDiorama(canvas: HTMLCanvasElement): (race: string) => void {
  // This keeps the drawing off the graphics card, whose slow start would delay the Play button.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let land = LANDS.humans;
  let step = isStill ? LAST_STEP : 0;

  const draw = () => {
    if (!context) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const scale = canvas.width / WIDTH;
    context.setTransform(scale, 0, 0, scale * 0.98, canvas.width / 2, TOP * scale);
    Object.assign(context, { lineWidth: 0.8 / scale, lineJoin: "round" });
    drawScene(new Isometric(context), land, step);
  };
  // A slow machine skips steps, and rests for longer than it draws.
  const began = performance.now();
  const advance = () => {
    const now = performance.now();
    step = Math.floor((now - began) / STEP_MS);
    draw();
    if (step < LAST_STEP) setTimeout(advance, Math.max(STEP_MS, 4 * (performance.now() - now)));
  };
  if (!isStill) setTimeout(advance, STEP_MS);
  new ResizeObserver(draw).observe(canvas);

  return (race) => {
    land = LANDS[race] ?? land;
    draw();
  };
}

function drawScene(view: Isometric, land: Land, step: number): void {
  const size = GROUND.length;
  for (let depth = 0; depth <= 2 * size; depth++) {
    for (let x = 0; x < size; x++) {
      if (GROUND[depth - x]) drawGround(view, land, x, depth - x, step);
    }
    for (let x = 0; x < size; x++) {
      // The keep spreads over the cells in front of it, so it waits for them.
      if (PIECES[depth - x - 2]?.[x] === "K") drawKeep(view, land, x, depth - x - 2);
      if (PIECES[depth - x]) drawPiece(view, land, x, depth - x);
    }
  }
}

/** A number from 0 to 1 that always is the same for a cell. */
function grain(x: number, y: number): number {
  return ((x * 73 + y * 151 + x * y * 37) % 17) / 16;
}

function drawGround(view: Isometric, land: Land, x: number, y: number, step: number): void {
  const sign = GROUND[y][x];
  const column = (from: number, to: number) => ({ x, y, radius: 0.5, from, to });
  const place = sign.charCodeAt(0) - "a".charCodeAt(0);
  const isDug = sign === "~" || (place >= 0 && step >= MOAT_LENGTH - place);
  const light = 0.95 + 0.08 * grain(x, y);
  if (!isDug) {
    const level = place >= 0 ? 2 : Number(sign);
    const [top, sides] = level > 6 ? [SNOW, ROCK] : level > 4 ? [ROCK, ROCK] : [land.soil, land.earth];
    view.box(column(BASE, level * LEVEL - 0.16), sides);
    view.box(column(level * LEVEL - 0.16, level * LEVEL), top, top, light * (0.9 + level * 0.025));
    return;
  }
  view.box(column(BASE, 0), land.earth, land.earth, 0.7);
  if (sign === "~" || step > MOAT_LENGTH + place) view.box(column(0, 1.35 * LEVEL), land.fluid, land.fluid, light);
}

function drawPiece(view: Isometric, land: Land, x: number, y: number): void {
  const floor = Number(GROUND[y][x]) * LEVEL;
  const at = (radius: number, from: number, to: number) => ({ x, y, radius, from: floor + from, to: floor + to });
  const sign = PIECES[y][x];
  const size = 0.85 + 0.4 * grain(x, y);
  if (sign === "t") {
    view.box(at(0.08, 0, 0.5), land.earth);
    view.spire(at(0.4 * size, 0.45, 1.8 * size), land.leaves);
    view.spire(at(0.28 * size, 1.15 * size, 2.3 * size), land.leaves);
  } else if (sign === "r") {
    view.box(at(0.28, 0, 0.4 * size), SNOW, ROCK);
  } else if (sign === "T") {
    view.box(at(0.36, 0, 1.7), land.walls);
    view.box(at(0.44, 1.7, 2), land.walls);
    view.spire(at(0.5, 2, 3.4), land.roofs);
  } else if ("wse".includes(sign)) {
    const colour = sign === "e" ? ENEMY : land.roofs;
    view.box(at(0.1, 0, 0.25), DARK);
    view.box(at(0.15, 0.25, 0.7), colour);
    view.box(at(0.11, 0.7, 0.95), SKIN);
    view.spire(at(sign === "w" ? 0.2 : 0.13, 0.95, 1.2), sign === "w" ? GOLD : ROCK);
    view.box({ ...at(0.015, 0.1, sign === "w" ? 0.9 : 1.5), x: x - 0.1, y: y + 0.25 }, SNOW);
  }
}

function drawKeep(view: Isometric, land: Land, x: number, y: number): void {
  const floor = Number(GROUND[y][x]) * LEVEL;
  const at = (radius: number, from: number, to: number) => ({ x, y, radius, from: floor + from, to: floor + to });
  const opening = (along: number, wall: number, width: number, from: number, to: number, colour: Colour) => {
    const [low, high, left, right] = [floor + from, floor + to, along - width, along + width];
    const south = (at: number, z: number) => [x + at, y + wall, z] as const;
    const east = (at: number, z: number) => [x + wall, y + at, z] as const;
    view.face(colour, 1, south(left, low), south(right, low), south(right, high), south(left, high));
    view.face(colour, 0.8, east(left, low), east(right, low), east(right, high), east(left, high));
  };
  const merlons = (places: number[][]) => {
    for (const [east, south] of places) view.box({ ...at(0.18, 2.3, 2.65), x: x + east, y: y + south }, land.walls);
  };
  view.box(at(1.2, 0, 2.3), land.walls);
  opening(0, 1.2, 0.3, 0, 1.1, DARK);
  for (const along of [-0.7, 0.7]) opening(along, 1.2, 0.1, 1.35, 1.85, GOLD);
  merlons([
    [-1.02, -1.02],
    [0, -1.02],
    [-1.02, 0],
    [1.02, -1.02],
    [-1.02, 1.02],
  ]);
  view.box(at(0.68, 2.3, 4.2), land.walls);
  opening(0, 0.68, 0.13, 3.1, 3.75, GOLD);
  merlons([
    [1.02, 0],
    [0, 1.02],
    [1.02, 1.02],
  ]);
  view.spire(at(0.85, 4.2, 6.4), land.roofs);
  view.box(at(0.02, 6.3, 7.4), SNOW);
  view.face(GOLD, 1, [x, y, floor + 7.4], [x + 0.55, y - 0.55, floor + 7.1], [x, y, floor + 6.8]);
}
