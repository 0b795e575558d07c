// A rider on a bicycle, drawn once for each outfit, pose and position of the pedals.

import type { Outfit, Pose } from "./scene.ts";

type Point = readonly [x: number, y: number];

export const CYCLIST_WIDTH = 66;
export const CYCLIST_HEIGHT = 66;
export const PEDAL_POSITIONS = 10;
export const SKINS = ["#f0c3a0", "#e0a87e", "#f3cfb3", "#8d5a3b"];

const REAR_HUB: Point = [14, 53];
const FRONT_HUB: Point = [52, 53];
const BRACKET: Point = [29, 55];
const SEAT: Point = [24, 35];
const STEM: Point = [46, 35];
const WHEEL = 11.5;
const CRANK = 5.5;
const THIGH = 16;
const SHORTS = "#171c26";

const BODIES: Record<Pose, Record<"hip" | "shoulder" | "head" | "elbow" | "hand", Point>> = {
  seated: { hip: [23, 29], shoulder: [39, 19], head: [45, 14], elbow: [43, 28], hand: [51, 33] },
  standing: { hip: [29, 26], shoulder: [45, 17], head: [51, 13], elbow: [46, 27], hand: [51, 35] },
  tucked: { hip: [24, 29], shoulder: [42, 24], head: [49, 21], elbow: [44, 33], hand: [54, 32] },
  winning: { hip: [23, 29], shoulder: [26, 14], head: [28, 7], elbow: [35, 11], hand: [40, 2] },
};

/** Gives a strip of pictures, one for each position of the pedals. */
export function drawStrip(outfit: Outfit, pose: Pose, skin: string, scale: number): HTMLCanvasElement {
  const strip = document.createElement("canvas");
  const width = Math.ceil(CYCLIST_WIDTH * scale);
  strip.width = width * PEDAL_POSITIONS;
  strip.height = Math.ceil(CYCLIST_HEIGHT * scale);
  const pen = strip.getContext("2d") as CanvasRenderingContext2D;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (let position = 0; position < PEDAL_POSITIONS; position++) {
    pen.setTransform(scale, 0, 0, scale, position * width, 0);
    const turn = (2 * Math.PI * position) / PEDAL_POSITIONS;
    const sway = pose === "standing" ? Math.sin(2 * turn) * 1.1 : 0;
    const hip: Point = [BODIES[pose].hip[0], BODIES[pose].hip[1] + sway];
    pen.fillStyle = "rgb(0 0 0 / 22%)";
    pen.beginPath();
    pen.ellipse(33, 64, 29, 2, 0, 0, 2 * Math.PI);
    pen.fill();
    drawLeg(pen, hip, turn + Math.PI, "#9c6f50", SHORTS);
    drawBicycle(pen, outfit, turn);
    drawLeg(pen, hip, turn, skin, outfit.trim);
    drawBody(pen, outfit, { ...BODIES[pose], hip }, skin);
  }
  return strip;
}

function line(pen: CanvasRenderingContext2D, colour: string, width: number, ...points: Point[]): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

function arc(pen: CanvasRenderingContext2D, [x, y]: Point, radius: number, from = 0, to = 2 * Math.PI): void {
  pen.beginPath();
  pen.arc(x, y, radius, from, to);
}

function between([ax, ay]: Point, [bx, by]: Point, part: number): Point {
  return [ax + (bx - ax) * part, ay + (by - ay) * part];
}

function drawBicycle(pen: CanvasRenderingContext2D, { main }: Outfit, turn: number): void {
  for (const hub of [REAR_HUB, FRONT_HUB]) {
    pen.strokeStyle = "#11151b";
    pen.lineWidth = 2.6;
    arc(pen, hub, WHEEL - 1);
    pen.stroke();
    pen.strokeStyle = "rgb(255 255 255 / 60%)";
    pen.lineWidth = 0.9;
    arc(pen, hub, WHEEL - 1.6, 2 * turn, 2 * turn + 0.9);
    pen.stroke();
  }
  line(pen, "#232a33", 1.3, SEAT, REAR_HUB, BRACKET);
  line(pen, main, 1.9, BRACKET, [25, 39], [46.5, 38], BRACKET);
  line(pen, "#232a33", 1.7, FRONT_HUB, STEM, [51, 34], [53, 37], [50, 39.5]);
  line(pen, "#11151b", 1.8, [20, 33], [27, 33.5]);
}

function drawLeg(pen: CanvasRenderingContext2D, hip: Point, turn: number, skin: string, band: string): void {
  const foot: Point = [BRACKET[0] + CRANK * Math.cos(turn), BRACKET[1] - 1.5 + CRANK * Math.sin(turn)];
  const [dx, dy] = [foot[0] - hip[0], foot[1] - hip[1]];
  const reach = Math.hypot(dx, dy);
  const bend = Math.sqrt(Math.max(0, THIGH ** 2 - (reach / 2) ** 2)) / reach;
  const knee: Point = [hip[0] + dx / 2 + dy * bend, hip[1] + dy / 2 - dx * bend];
  line(pen, skin, 4.6, hip, knee);
  line(pen, skin, 3.4, knee, foot);
  line(pen, band, 5.8, hip, between(hip, knee, 0.62));
  line(pen, SHORTS, 6.2, hip, between(hip, knee, 0.48));
  line(pen, "#f4f6f8", 2.8, between(knee, foot, 0.78), foot, [foot[0] + 3.5, foot[1] + 1]);
}

function drawBody(pen: CanvasRenderingContext2D, outfit: Outfit, body: (typeof BODIES)[Pose], skin: string): void {
  const { hip, shoulder, head, elbow, hand } = body;
  const [x, y] = between(hip, shoulder, 0.5);
  const back: Point = [x - 0.8, y - 1.8];
  const waist = between(hip, back, 0.3);
  line(pen, "rgb(0 0 0 / 40%)", 10.2, waist, back, shoulder);
  line(pen, outfit.main, 9, waist, back, shoulder);
  pen.lineCap = "butt";
  if (outfit.dotted) {
    pen.fillStyle = outfit.trim;
    for (const part of [0.1, 0.3, 0.5, 0.7, 0.9]) {
      const [dotX, dotY] = between(waist, shoulder, part);
      arc(pen, [dotX, dotY + (Math.round(part * 10) % 4 === 1 ? 1.2 : -2.8)], 1.4);
      pen.fill();
    }
  } else if (outfit.pattern % 2 === 0) {
    line(pen, outfit.trim, 9, back, between(back, shoulder, 0.45));
  } else {
    line(pen, outfit.trim, 2.4, waist, back, shoulder);
  }
  pen.lineCap = "round";
  line(pen, skin, 2.8, shoulder, elbow, hand);
  line(pen, outfit.main, 4.2, shoulder, between(shoulder, elbow, 0.45));
  pen.fillStyle = skin;
  arc(pen, head, 3.9);
  pen.fill();
  line(pen, "#11151b", 1.5, [head[0] + 1, head[1] + 0.6], [head[0] + 4, head[1] + 0.8]);
  pen.fillStyle = outfit.pattern % 3 === 0 ? outfit.trim : outfit.main;
  pen.beginPath();
  pen.ellipse(head[0] - 0.6, head[1] - 0.6, 5.8, 4.6, 0.15, Math.PI, 2 * Math.PI);
  pen.fill();
}
