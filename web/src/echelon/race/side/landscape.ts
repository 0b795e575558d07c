// The sky, the hills and the weather.

import { scatter } from "./formation.ts";
import type { Scene } from "./scene.ts";

/** The picture, in its own units, and how far its road has scrolled. */
export interface Easel {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  scroll: number;
  /** Seconds of animation. */
  time: number;
}

export const PALETTES = {
  clear: { top: "#3f8fd4", horizon: "#cfe9f5", far: "#8fb0cf", near: "#6d9f83", grass: "#6fa653", tree: "#2f6b41" },
  hot: { top: "#4c9bd9", horizon: "#fbe9bf", far: "#b3b4c2", near: "#a7ad72", grass: "#b9ae58", tree: "#54733a" },
  cloudy: { top: "#7791a8", horizon: "#d5dee3", far: "#93a5b6", near: "#688f7b", grass: "#638f52", tree: "#305c3f" },
  rain: { top: "#414f5e", horizon: "#93a1ab", far: "#6f7f8d", near: "#4e6e61", grass: "#4a7246", tree: "#254834" },
};

/** Visits the things that stand every `spacing` along a layer that has scrolled by `offset`, with a seed for each. */
export function repeat(
  from: number,
  to: number,
  offset: number,
  spacing: number,
  visit: (x: number, seed: number) => void,
): void {
  for (let seed = Math.floor((from + offset) / spacing); seed * spacing - offset < to; seed++) {
    visit(seed * spacing - offset, seed);
  }
}

export function drawBackdrop(easel: Easel, sky: Scene["sky"], relief: number): void {
  const { pen, width, height, scroll } = easel;
  const palette = PALETTES[sky];
  const air = pen.createLinearGradient(0, 0, 0, height * 0.6);
  air.addColorStop(0, palette.top);
  air.addColorStop(1, palette.horizon);
  pen.fillStyle = air;
  pen.fillRect(0, 0, width, height);
  const isSunny = sky === "clear" || sky === "hot";
  if (isSunny) drawSun(easel);
  pen.fillStyle = `rgb(255 255 255 / ${sky === "rain" ? 14 : 55}%)`;
  repeat(-160, width + 80, scroll * 0.015, isSunny ? 330 : 130, (x, seed) => {
    const [y, size] = [18 + 45 * scatter(seed), 22 + 22 * scatter(seed + 0.5)];
    pen.beginPath();
    pen.ellipse(x, y, size * 1.7, size * 0.3, 0, 0, 2 * Math.PI);
    pen.ellipse(x - size * 0.2, y - size * 0.22, size * 0.8, size * 0.38, 0, 0, 2 * Math.PI);
    pen.fill();
  });
  drawPeaks(easel, palette.far, relief);
  pen.fillStyle = palette.near;
  pen.beginPath();
  for (let x = 0; x < width + 16; x += 16) {
    const along = x + scroll * 0.09;
    pen.lineTo(x, height * 0.54 - (5 + 20 * relief) * (1 + Math.sin(along / 130) * 0.6 + Math.sin(along / 53) * 0.25));
  }
  pen.lineTo(width + 16, height);
  pen.lineTo(0, height);
  pen.fill();
}

function drawSun({ pen, width }: Easel): void {
  for (const [radius, opacity] of [
    [34, 14],
    [24, 25],
    [15, 100],
  ]) {
    pen.fillStyle = `rgb(255 246 205 / ${opacity}%)`;
    pen.beginPath();
    pen.arc(width * 0.62, 38, radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

function drawPeaks({ pen, width, height, scroll }: Easel, colour: string, relief: number): void {
  const foot = height * 0.56;
  repeat(-260, width + 220, scroll * 0.035, 120, (x, seed) => {
    const rise = (14 + 110 * relief) * (0.55 + 0.45 * scatter(seed));
    const half = 130 + 60 * scatter(seed + 0.3);
    const peak = (fill: string, part: number, left: number) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.moveTo(x, foot - rise);
      pen.lineTo(x + half * part, foot - rise * (1 - part));
      pen.lineTo(x + half * part * 0.15, foot - rise * (1 - part * 1.25));
      pen.lineTo(x - half * part * left, foot - rise * (1 - part));
      pen.fill();
    };
    peak(colour, 1, 1);
    if (rise > 80) peak("#eef4f8", 0.22, 1);
    if (rise > 30) peak("rgb(20 40 70 / 10%)", 1, -0.15);
  });
}

/** Rain, and the streaks that show a strong wind. */
export function drawWeather({ pen, width, height, time }: Easel, { sky, headwind, crosswind }: Scene): void {
  const streaks = (count: number, colour: string, dx: number, dy: number, pace: number) => {
    pen.strokeStyle = colour;
    pen.lineWidth = 1;
    pen.beginPath();
    for (let seed = 0; seed < count; seed++) {
      const wrap = (start: number, step: number, size: number) =>
        (((start * size + step * pace * time) % size) + size) % size;
      const [x, y] = [wrap(scatter(seed), dx, width), wrap(scatter(seed + 0.7), dy, height)];
      pen.moveTo(x, y);
      pen.lineTo(x + dx, y + dy);
    }
    pen.stroke();
  };
  if (sky === "rain") streaks(110, "rgb(220 235 250 / 45%)", -5 - headwind / 8, 13, 34);
  const wind = Math.hypot(headwind, crosswind);
  if (wind > 20) streaks(wind / 2, "rgb(255 255 255 / 38%)", (-40 * headwind) / wind - 16, (16 * crosswind) / wind, 9);
}
