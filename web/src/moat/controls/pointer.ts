import { h } from "../../ui/dom.ts";
import { create } from "../../ui/render.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import { piecesIn } from "../render/picking.ts";
import { type Aim, aimAtPixel } from "./aim.ts";
import { isRightClick, orderByRightClick } from "./right_click.ts";
import { applyTool, pingTool } from "./tool.ts";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MS = 400;
/** How often a still pointer looks again at what has walked under it. */
const STILL_AIM_MS = 100;

type Gesture =
  /** `anchor` is on the ground, so that the box holds while the map scrolls. */
  | { type: "select"; from: Point; anchor: Point; elevation: number; boxed: boolean }
  | { type: "stroke" }
  | { type: "pan" };

/** The mouse on the map: selecting, ordering, using tools and dragging the view. */
export class Pointer {
  /** In the canvas, while the pointer is over it. */
  pixel: Point | undefined;
  /** What was under the pointer at the last frame, unless it is busy with a box or the view. */
  aim: Aim | undefined;
  private aimed = { sightline: "", at: 0 };
  private gesture: Gesture | undefined;
  private lastClick: { piece: Piece | undefined; at: number } = { piece: undefined, at: 0 };
  private readonly box = create(h("div", { class: "selection-box", hidden: true }));

  constructor(
    private readonly game: Game,
    private readonly canvas: HTMLCanvasElement,
  ) {
    canvas.after(this.box);
    // Mouse events, unlike pointer events, report a second button pressed during a drag.
    canvas.addEventListener("mousedown", (event) => this.press(event));
    addEventListener("mousemove", (event) => this.move(event));
    addEventListener("mouseup", (event) => this.release(event));
    addEventListener("blur", () => {
      this.endGesture();
      game.tool?.abandon?.();
    });
    canvas.addEventListener("mouseleave", () => {
      if (!this.gesture) this.pixel = undefined;
    });
    game.on("frame", (now) => {
      this.follow();
      this.takeAim(now);
    });
  }

  private takeAim(now: number): void {
    const { pixel, game } = this;
    const busy = this.gesture?.type === "pan" || !this.box.hidden;
    const sightline = String([busy, pixel?.x, pixel?.y, game.camera.x, game.camera.y, game.camera.distance]);
    if (sightline === this.aimed.sightline && now - this.aimed.at < STILL_AIM_MS) return;
    this.aimed = { sightline, at: now };
    this.aim = pixel && !busy ? aimAtPixel(game, pixel) : undefined;
  }

  private pixelOf(event: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  private press(event: MouseEvent): void {
    const { game } = this;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const from = this.pixelOf(event);
    this.pixel = from;
    const aim = aimAtPixel(game, from);
    if (event.button === MIDDLE) this.gesture = { type: "pan" };
    else if (isRightClick(event)) this.pressRight(aim, event);
    else if (event.button !== LEFT) return;
    else if (event.altKey && game.playing) pingTool(game).apply(aim, false);
    else if (game.tool?.press) {
      game.tool.press(aim);
      this.gesture = { type: "stroke" };
    } else if (game.tool) applyTool(game, aim, event.shiftKey);
    else {
      const { elevation } = game.camera;
      const anchor = game.camera.planeAt(from.x, from.y, elevation);
      this.gesture = { type: "select", from, anchor, elevation, boxed: false };
    }
  }

  private pressRight(aim: Aim, event: MouseEvent): void {
    const { game } = this;
    this.endGesture();
    if (game.tool) game.use(undefined);
    else if (game.selection.commanded.length > 0) orderByRightClick(game, aim, event);
    else this.gesture = { type: "pan" };
  }

  private move(event: MouseEvent): void {
    const pixel = this.pixelOf(event);
    if (this.gesture?.type === "pan" && this.pixel)
      this.game.camera.drag(pixel.x - this.pixel.x, pixel.y - this.pixel.y);
    this.pixel = this.gesture || event.target === this.canvas ? pixel : undefined;
    this.follow();
  }

  private follow(): void {
    const { gesture, pixel, game } = this;
    if (!gesture || !pixel) return;
    if (gesture.type === "stroke") game.tool?.drag?.(aimAtPixel(game, pixel));
    if (gesture.type !== "select") return;
    const from = game.camera.project(gesture.anchor.x, gesture.anchor.y, gesture.elevation);
    gesture.from = from;
    gesture.boxed ||= Math.hypot(pixel.x - from.x, pixel.y - from.y) > DRAG_PIXELS;
    this.box.hidden = !gesture.boxed;
    Object.assign(this.box.style, {
      left: `${Math.min(from.x, pixel.x)}px`,
      top: `${Math.min(from.y, pixel.y)}px`,
      width: `${Math.abs(pixel.x - from.x)}px`,
      height: `${Math.abs(pixel.y - from.y)}px`,
    });
  }

  private release(event: MouseEvent): void {
    const { gesture, game } = this;
    // A thumb on the mouse's Back button must not leave the match.
    if (event.button > RIGHT) event.preventDefault();
    if (!gesture || (gesture.type !== "pan" && event.button !== LEFT)) return;
    const pixel = this.pixelOf(event);
    this.move(event);
    this.endGesture();
    if (gesture.type === "stroke" && game.tool?.press) applyTool(game, aimAtPixel(game, pixel), event.shiftKey);
    if (gesture.type !== "select") return;
    const boxed = gesture.boxed ? this.preferred(piecesIn(game.world, game.camera, gesture.from, pixel)) : [];
    // A hurried click slides a little, and still means what is under it.
    if (boxed.length === 0) this.click(aimAtPixel(game, pixel).piece, event);
    else if (event.shiftKey) game.selection.add(boxed);
    else game.selection.set(boxed);
  }

  private endGesture(): void {
    this.gesture = undefined;
    this.box.hidden = true;
  }

  /** Selects a piece as a click on it does. */
  click(piece: Piece | undefined, event: MouseEvent): void {
    const { selection } = this.game;
    const repeated = piece === this.lastClick.piece && event.timeStamp - this.lastClick.at < DOUBLE_CLICK_MS;
    this.lastClick = { piece, at: event.timeStamp };
    if (!piece) {
      if (!event.shiftKey) selection.set([]);
      return;
    }
    // Selecting something else between two clicks makes them two single ones.
    const doubled = repeated && (event.shiftKey || selection.handles.has(piece.id));
    const pieces = doubled || event.ctrlKey || event.metaKey ? this.alikeOnScreen(piece) : [piece];
    if (!event.shiftKey) selection.set(pieces);
    else if (!doubled && selection.handles.has(piece.id)) selection.remove(pieces);
    else selection.add(pieces);
  }

  private alikeOnScreen(piece: Piece): Piece[] {
    const { world, camera } = this.game;
    const onScreen = piecesIn(world, camera, { x: 0, y: 0 }, { x: camera.width, y: camera.height });
    return [piece, ...onScreen.filter(({ kind, side }) => kind === piece.kind && side === piece.side)];
  }

  /** A box means one's own units, failing that one's own buildings, failing that whatever it holds. */
  private preferred(pieces: Piece[]): Piece[] {
    const own = pieces.filter((piece) => this.game.link.commands(piece.side));
    const candidates = own.length > 0 ? own : pieces;
    const units = candidates.filter((piece) => piece.isUnit);
    return units.length > 0 ? units : candidates;
  }
}
