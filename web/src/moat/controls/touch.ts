import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { aimAtPixel } from "./aim.ts";
import { followIntents, intentsAt } from "./intent.ts";
import type { Pointer } from "./pointer.ts";
import { applyTool } from "./tool.ts";

const TAP_PIXELS = 12;

/** Fingers on the map: one drags it or draws an earthwork, two zoom, and a tap selects or orders. */
export function enableTouch(game: Game, pointer: Pointer, canvas: HTMLCanvasElement): void {
  const fingers = new Map<number, Point>();
  /** Where a touch that may still be a tap began. */
  let tap: Point | undefined;
  let drawing = false;
  const pixelOf = ({ offsetX, offsetY }: PointerEvent): Point => ({ x: offsetX, y: offsetY });
  const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

  const tapAt = (pixel: Point, event: PointerEvent) => {
    const aim = aimAtPixel(game, pixel);
    const verb = intentsAt(game, aim)[0]?.order.do;
    const own = aim.piece && game.link.commands(aim.piece.side) && verb !== "resume" && verb !== "repair";
    if (game.tool) applyTool(game, aim, false);
    else if (verb && !own) followIntents(game, aim, false);
    else pointer.click(aim.piece, event);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    // This keeps the browser from making up mouse events for the touch.
    event.preventDefault();
    const pixel = pixelOf(event);
    fingers.set(event.pointerId, pixel);
    // A second finger moves the view, and the tool stays in hand.
    if (drawing) game.tool?.abandon?.();
    tap = fingers.size === 1 ? pixel : undefined;
    drawing = fingers.size === 1 && game.tool?.press !== undefined;
    // While a finger rests on the map, an armed tool shows what it would do there.
    pointer.pixel = tap && game.tool ? pixel : undefined;
    if (drawing) game.tool?.press?.(aimAtPixel(game, pixel));
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!from || (tap && apart(tap, to) < TAP_PIXELS)) return;
    tap = undefined;
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(event.pointerId, to);
    if (drawing) game.tool?.drag?.(aimAtPixel(game, to));
    else game.camera.drag((to.x - from.x) / fingers.size, (to.y - from.y) / fingers.size);
    if (other) game.camera.zoom(Math.max(1, apart(other, from)) / Math.max(1, apart(other, to)));
  });

  const lift = (event: PointerEvent) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.delete(event.pointerId);
    if (event.type === "pointerup" && (tap || drawing)) tapAt(pixelOf(event), event);
    else game.tool?.abandon?.();
    [tap, drawing, pointer.pixel] = [undefined, false, undefined];
  };
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
}
