import type { Mark, SideNotes } from "../../match/protocol.ts";
import { h } from "../../ui/dom.ts";
import { create } from "../../ui/render.ts";
import type { Game } from "../game.ts";
import type { Camera, Point } from "../render/camera.ts";
import { sideColour } from "../render/palette.ts";

const RING_POINTS = 48;
const OUTLINE = "#0d171d";
const DOT_PIXELS = 5;
const HEAD_PIXELS = 14;

/** A sheet over the map, on which the bots' marks follow the camera. */
export function markLayer(game: Game, shown: () => readonly SideNotes[]): Element {
  const canvas = create(h("canvas", { class: "bot-marks", hidden: true }));
  game.on("painted", () => {
    const sides = shown().filter(({ marks }) => marks);
    canvas.hidden = sides.length === 0;
    const pen = canvas.hidden ? null : canvas.getContext("2d");
    if (!pen) return;
    const { camera } = game;
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    Object.assign(pen, { font: "600 14px system-ui", textAlign: "center", lineJoin: "round", lineCap: "round" });
    for (const { side, marks = [] } of sides) {
      const colour = `#${sideColour(side).toString(16).padStart(6, "0")}`;
      for (const mark of marks) draw(pen, camera, mark, colour);
    }
  });
  return canvas;
}

function draw(pen: CanvasRenderingContext2D, camera: Camera, { at, to, radius, text }: Mark, colour: string): void {
  const pixel = ([x, y]: readonly [number, number]) => camera.project(x + 0.5, y + 0.5);
  const centre = pixel(at);
  const path = new Path2D();
  path.arc(centre.x, centre.y, DOT_PIXELS, 0, 2 * Math.PI);
  if (radius) {
    const angles = Array.from({ length: RING_POINTS + 1 }, (_, step) => (2 * Math.PI * step) / RING_POINTS);
    trace(
      path,
      angles.map((angle) => pixel([at[0] + radius * Math.cos(angle), at[1] + radius * Math.sin(angle)])),
    );
  }
  if (to) {
    // In short steps, since a far end may be behind the camera.
    const steps = Math.max(1, Math.ceil(Math.hypot(to[0] - at[0], to[1] - at[1]) / 4));
    const shaft = Array.from({ length: steps + 1 }, (_, step) =>
      pixel([at[0] + ((to[0] - at[0]) * step) / steps, at[1] + ((to[1] - at[1]) * step) / steps]),
    );
    trace(path, shaft);
    trace(path, arrowHead(shaft[steps - 1], shaft[steps]));
  }
  Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: 5.5 }).stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 3 }).stroke(path);
  if (!text) return;
  const above = centre.y - 3 * DOT_PIXELS;
  Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: 4 }).strokeText(text, centre.x, above);
  Object.assign(pen, { fillStyle: "#fff" }).fillText(text, centre.x, above);
}

function trace(path: Path2D, [first, ...rest]: Point[]): void {
  path.moveTo(first.x, first.y);
  for (const { x, y } of rest) path.lineTo(x, y);
}

function arrowHead(from: Point, tip: Point): Point[] {
  const back = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barb = (turn: number) => ({
    x: tip.x + HEAD_PIXELS * Math.cos(back + turn),
    y: tip.y + HEAD_PIXELS * Math.sin(back + turn),
  });
  return [barb(-0.5), tip, barb(0.5)];
}
