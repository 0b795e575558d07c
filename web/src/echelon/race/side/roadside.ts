// The road and what stands beside it. The origin is the middle of the road's far edge, and the easel is tilted to its slope.

import { SKINS } from "./cyclist.ts";
import { scatter } from "./formation.ts";
import { type Easel, PALETTES, repeat } from "./landscape.ts";
import type { Banner, Scene } from "./scene.ts";

export const ROAD_WIDTH = 72;
const TILE = 200;
const CLOTHES = ["#ffd23f", "#e63946", "#f1faee", "#4895ef", "#ff7b00", "#2a9d8f", "#f7a1c4"];

export function drawRoad(easel: Easel, scene: Scene, crowd: number): void {
  const { pen, height, scroll } = easel;
  const reach = easel.width / 2 + 90;
  const palette = PALETTES[scene.sky];
  pen.fillStyle = palette.grass;
  pen.fillRect(-reach, -20, 2 * reach, 2 * height);
  repeat(-reach, reach, scroll * 0.55, 64, (x, seed) => {
    if (scatter(seed) < 0.42) drawTree(pen, x, seed, palette.tree, scene.relief > 0.6);
  });
  repeat(-reach, reach, scroll * 0.85, 13, (x, seed) => {
    if (scatter(seed) < crowd) drawSpectator(easel, x, seed);
  });
  pen.fillStyle = scene.isCobbled ? "#6a5f51" : scene.sky === "rain" ? "#5f6872" : "#7d848e";
  pen.fillRect(-reach, 0, 2 * reach, ROAD_WIDTH);
  if (scene.isCobbled) drawCobbles(easel, reach);
  else {
    pen.fillStyle = "rgb(255 255 255 / 55%)";
    for (const y of [2, ROAD_WIDTH - 4]) pen.fillRect(-reach, y, 2 * reach, 1.5);
    repeat(-reach, reach, scroll, 130, (x) => pen.fillRect(x, ROAD_WIDTH / 2, 48, 2));
  }
  pen.fillStyle = palette.tree;
  repeat(-reach, reach, scroll * 1.25, 37, (x, seed) =>
    pen.fillRect(x, ROAD_WIDTH + 6 + 50 * scatter(seed), 5 + 14 * scatter(seed + 0.4), 1.5),
  );
}

let cobbles: HTMLCanvasElement | undefined;

function drawCobbles({ pen, scroll }: Easel, reach: number): void {
  cobbles ??= cobbledTile();
  const tile = cobbles;
  repeat(-reach, reach, scroll, TILE, (x) => pen.drawImage(tile, x, 0, TILE + 0.5, ROAD_WIDTH));
}

function cobbledTile(): HTMLCanvasElement {
  const tile = Object.assign(document.createElement("canvas"), { width: 2 * TILE, height: 2 * ROAD_WIDTH });
  const pen = tile.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(2, 2);
  for (let row = 0; row < ROAD_WIDTH / 4; row++) {
    repeat(0, TILE + 10, (row * 3.7) % 10, 10, (x, column) => {
      const chance = scatter((column % (TILE / 10)) + row * 0.137);
      pen.fillStyle = `hsl(35 7% ${48 + 16 * chance}%)`;
      pen.beginPath();
      pen.ellipse(x, 4 * row + 1.5 + chance, 4.5, 1.7, 0, 0, 2 * Math.PI);
      pen.fill();
    });
  }
  return tile;
}

function drawTree(pen: CanvasRenderingContext2D, x: number, seed: number, colour: string, isFir: boolean): void {
  const size = 13 + 12 * scatter(seed + 0.2);
  pen.fillStyle = "#54402e";
  pen.fillRect(x - 1.5, -14 - size, 3, size);
  pen.fillStyle = colour;
  pen.beginPath();
  if (isFir) {
    pen.moveTo(x, -20 - size * 2.3);
    pen.lineTo(x + size * 0.6, -20);
    pen.lineTo(x - size * 0.6, -20);
  } else {
    const slim = scatter(seed + 0.6) < 0.4 ? 0.35 : 0.85;
    pen.ellipse(x, -22 - size, size * slim, size * (1.4 - slim * 0.6), 0, 0, 2 * Math.PI);
  }
  pen.fill();
}

function drawSpectator({ pen, time }: Easel, x: number, seed: number): void {
  const y = -2 - 7 * scatter(seed + 0.1);
  const wave = Math.sin(time * 7 + seed) * 2;
  pen.fillStyle = "#263042";
  pen.fillRect(x - 2.5, y - 11, 5, 11);
  pen.fillStyle = CLOTHES[Math.floor(scatter(seed + 0.2) * CLOTHES.length)];
  pen.fillRect(x - 3.5, y - 22, 7, 12);
  pen.fillRect(x + 3, y - 29 + wave, 2, 10);
  if (scatter(seed + 0.3) < 0.15) pen.fillRect(x + 3, y - 38 + wave, 13, 9);
  pen.fillStyle = SKINS[Math.abs(seed) % SKINS.length];
  pen.beginPath();
  pen.arc(x, y - 25.5, 3.2, 0, 2 * Math.PI);
  pen.fill();
}

export function drawBanner({ pen }: Easel, { text, colour }: Banner, x: number): void {
  pen.font = "700 13px sans-serif";
  const width = pen.measureText(text).width + 22;
  pen.fillStyle = "#f4f6f8";
  pen.fillRect(x - 2, 0, 4, ROAD_WIDTH);
  pen.fillRect(x - 1.5, -80, 3, 80);
  pen.fillStyle = colour;
  pen.fillRect(x - width / 2, -96, width, 24);
  pen.fillStyle = "#fff";
  pen.fillText(text, x, -83);
}
