import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { reducesMotion, settings } from "../settings.ts";
import type { Keyboard } from "./keyboard.ts";

const EDGE_PIXELS = 12;
const LONGEST_STEP_SECONDS = 0.25;
const PIXELS_PER_LINE = 33;
const [WHEEL_RATE, PINCH_RATE] = [0.0014, 0.01];
const LARGEST_NOTCH = 0.25;
const ZOOM_EASE_MS = 60;
/** A trackpad's flick has large steps too, but they come amid small ones. */
const TRACKPAD_MEMORY_MS = 600;

/** Moves the camera by the keys, the window's edges, the wheel and the trackpad. */
export function enableScrolling(game: Game, keyboard: Keyboard, canvas: HTMLCanvasElement): void {
  let edge: Point = { x: 0, y: 0 };
  let scrolledAt = performance.now();

  addEventListener("mousemove", (event) => {
    const busy = event.target instanceof Element && event.target.closest("button, a, input, select, dialog, .minimap");
    edge = busy ? { x: 0, y: 0 } : { x: edgeOf(event.clientX, innerWidth), y: edgeOf(event.clientY, innerHeight) };
  });
  const leave = () => {
    edge = { x: 0, y: 0 };
  };
  document.documentElement.addEventListener("mouseleave", leave);
  addEventListener("blur", leave);

  game.on("frame", (now) => {
    const seconds = Math.min(LONGEST_STEP_SECONDS, (now - scrolledAt) / 1000);
    scrolledAt = now;
    const { held } = keyboard;
    const pushed = settings.edgeScroll === "on" ? edge : { x: 0, y: 0 };
    const right = Math.sign(Number(held.has("scrollRight")) - Number(held.has("scrollLeft")) + pushed.x);
    const down = Math.sign(Number(held.has("scrollDown")) - Number(held.has("scrollUp")) + pushed.y);
    if (right || down) game.camera.scroll(right, down, (seconds * settings.scrollSpeed) / 100);
  });
  enableWheel(game, canvas);
}

function edgeOf(position: number, length: number): number {
  return Number(position >= length - EDGE_PIXELS) - Number(position < EDGE_PIXELS);
}

/** Gives a way to zoom that spreads each notch of a wheel over a few frames. */
function easedZoom(game: Game): (exponent: number, anchor: Point) => void {
  let pending = { exponent: 0, anchor: { x: 0, y: 0 }, at: 0 };
  game.on("frame", (now) => {
    if (pending.exponent === 0) return;
    const last = reducesMotion() || Math.abs(pending.exponent) < 0.002;
    const step = pending.exponent * (last ? 1 : 1 - Math.exp((pending.at - now) / ZOOM_EASE_MS));
    game.camera.zoom(Math.exp(step), pending.anchor);
    pending = { ...pending, exponent: pending.exponent - step, at: now };
  });
  return (exponent, anchor) => {
    const notch = Math.max(-LARGEST_NOTCH, Math.min(LARGEST_NOTCH, exponent));
    pending = { exponent: pending.exponent + notch, anchor, at: pending.exponent ? pending.at : performance.now() };
  };
}

function enableWheel(game: Game, canvas: HTMLCanvasElement): void {
  const zoom = easedZoom(game);
  let trackpadAt = Number.NEGATIVE_INFINITY;
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (inPixels ? 1 : PIXELS_PER_LINE));
    if (inPixels && !event.ctrlKey && looksLikeTrackpad(dx, dy)) trackpadAt = event.timeStamp;
    const pans =
      settings.wheel === "auto" ? event.timeStamp - trackpadAt < TRACKPAD_MEMORY_MS : settings.wheel === "pan";
    // Browsers report a pinch as a wheel with Control.
    if (pans && !event.ctrlKey) game.camera.drag(-dx, -dy);
    else zoom(dy * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE), { x: event.offsetX, y: event.offsetY });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

/** A wheel turns on one axis, by notches: large ones, or on macOS multiples of a little over 4. */
function looksLikeTrackpad(dx: number, dy: number): boolean {
  return dx !== 0 || (Math.abs(dy) < 40 && dy % 4.000244140625 !== 0);
}
