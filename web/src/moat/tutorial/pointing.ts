import { h } from "../../ui/dom.ts";
import { create } from "../../ui/render.ts";
import type { Game } from "../game.ts";
import { MAX_DISTANCE, type Point } from "../render/camera.ts";
import { reducesMotion } from "../settings.ts";
import { type Box, boxAround, grown, isClear, shiftToClear } from "./clear_area.ts";
import { middleOf } from "./facts.ts";
import type { Advice } from "./step.ts";

const PANELS = ".hud .corner > *, .banner > *";
/** In em: the arrow stays inside a disc, however it turns and bobs, whose centre is above its target. */
const ARROW = { radius: 2.2, height: 4 };
/** In cells: the room that a target needs, and what more the camera gives it when it has to move. */
const MARGIN = { least: 1.5, spare: 2 };
const GLIDE_MS = 140;
const ZOOM_STEP = 1.1;
/** A move by pixels is not exact in perspective, so a jump takes a few. */
const MOVES_IN_A_JUMP = 12;

/** Points at the place that some advice names, and keeps both the arrow and the place out from under the HUD. */
export class Pointing {
  readonly arrow = create(h("div", { class: "coach-arrow", hidden: true }, h("i")));
  /** Whether any of the place is off the screen or covered, with the camera not on its way there. */
  hidden = false;
  private advice: Advice | undefined;
  /** The camera follows the place until the player moves it. */
  private following = false;
  private gliding = false;
  private pressed = false;
  private last = { pose: "", size: "", at: 0 };
  private layout: { panels: Box[]; em: number } | undefined;

  /** Unless it `steers`, the camera moves only on request. */
  constructor(
    private readonly game: Game,
    private readonly steers: boolean,
  ) {
    game.on("refresh", () => {
      this.layout = undefined;
    });
    // The page draws one frame before it puts the camera in place.
    queueMicrotask(() => game.on("frame", (now) => this.frame(now)));
    for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        this.pressed = type === "pointerdown";
      });
    }
  }

  follow(advice: Advice | undefined): void {
    // A player who has looked away is called back for a new task, but not for a wait.
    if (advice?.text !== this.advice?.text) this.following = this.steers && (this.following || !advice?.waits);
    this.advice = advice;
  }

  show(): void {
    this.following = true;
  }

  private get pose(): string {
    const { x, y, distance } = this.game.camera;
    return String([x, y, distance]);
  }

  private get screen(): Box {
    return { left: 0, top: 0, right: this.game.camera.width, bottom: this.game.camera.height };
  }

  private frame(now: number): void {
    const size = String([this.screen.right, this.screen.bottom]);
    if (this.last.pose && this.pose !== this.last.pose) this.following = false;
    if (size !== this.last.size) [this.following, this.layout] = [this.following || this.steers, undefined];
    this.layout ??= this.measure();
    const { panels, em } = this.layout;
    // The map must not slide under a stroke.
    if (this.following && !this.pressed) {
      const share = reducesMotion() ? 1 : 1 - Math.exp((this.last.at - now) / GLIDE_MS);
      for (let move = 0; move < (share === 1 ? MOVES_IN_A_JUMP : 1); move++) this.steer(share, panels, em);
    }
    this.gliding &&= this.following;
    const place = this.place(em);
    this.hidden = !this.following && place !== undefined && !isClear(place, this.screen, panels);
    this.placeArrow(panels, em);
    this.last = { pose: this.pose, size, at: now };
  }

  private measure(): { panels: Box[]; em: number } {
    const boxes = [...document.querySelectorAll(PANELS)]
      .filter((element) => element !== this.arrow)
      .map((element) => element.getBoundingClientRect());
    const em = Number.parseFloat(getComputedStyle(this.arrow).fontSize) || 0;
    return { panels: boxes.filter(({ width, height }) => width > 0 && height > 0), em };
  }

  /** The part of the screen that the advice needs. */
  private place(em: number): Box | undefined {
    const { camera } = this.game;
    const { at, cells = [], around = [] } = this.advice ?? {};
    const pixels = [...(at ? [at] : []), ...cells.map(middleOf), ...around].map(({ x, y }) => camera.project(x, y));
    if (pixels.length === 0) return undefined;
    const box = boxAround(pixels, MARGIN.least * camera.pixelsPerCell());
    if (!at) return box;
    const arrow = boxAround([above(pixels[0], em)], ARROW.radius * em);
    return boxAround(
      [box, arrow].flatMap(({ left, top, right, bottom }) => [
        { x: left, y: top },
        { x: right, y: bottom },
      ]),
      0,
    );
  }

  private steer(share: number, panels: Box[], em: number): void {
    const { camera } = this.game;
    const place = this.place(em);
    if (!place || (!this.gliding && isClear(place, this.screen, panels))) return;
    const roomy = grown(place, MARGIN.spare * camera.pixelsPerCell());
    const shift = shiftToClear(roomy, this.screen, panels) ?? shiftToClear(grown(place, 2), this.screen, panels);
    this.gliding = !shift || Math.hypot(shift.x, shift.y) > 1;
    // A place far to the south is projected thousands of pixels away.
    const bounded = (pixels: number) => Math.max(-camera.height / 2, Math.min(camera.height / 2, pixels)) * share;
    if (shift) camera.drag(bounded(shift.x), bounded(shift.y));
    else if (!camera.sees(...this.middle(), camera.elevation, 0)) camera.centreOn(...this.middle());
    else if (camera.distance < MAX_DISTANCE) camera.zoom(ZOOM_STEP ** share);
  }

  private middle(): [number, number] {
    const { x, y } = this.advice?.at ?? this.advice?.around?.[0] ?? this.game.camera;
    return [x, y];
  }

  /** The arrow hovers over its target. Where it cannot, it takes the nearest clear spot and points the way. */
  private placeArrow(panels: Box[], em: number): void {
    const at = this.advice?.at;
    const target = at && this.game.camera.project(at.x, at.y);
    const shift = target && shiftToClear(boxAround([above(target, em)], ARROW.radius * em), this.screen, panels);
    this.arrow.hidden = !shift;
    if (!target || !shift) return;
    const { x, y } = above({ x: target.x + shift.x, y: target.y + shift.y }, em);
    this.arrow.style.translate = `${x}px ${y}px`;
    this.arrow.style.rotate = `${Math.atan2(x - target.x, target.y - y)}rad`;
  }
}

function above({ x, y }: Point, em: number): Point {
  return { x, y: y - ARROW.height * em };
}
