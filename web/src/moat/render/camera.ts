import type { World } from "../world.ts";
import { LEVEL } from "./dimensions.ts";
import { Relief } from "./relief.ts";

/** A place on the map in cells, or on the canvas in CSS pixels. */
export interface Point {
  x: number;
  y: number;
}

export const DEFAULT_DISTANCE = 44;
const MIN_DISTANCE = 22;
export const MAX_DISTANCE = 90;
/** Cells a second that keys and screen edges scroll at the default distance. */
const SCROLL_SPEED = 34;
const FIELD_OF_VIEW = (38 * Math.PI) / 180;
const PITCH = (46 * Math.PI) / 180;

export const SIN_PITCH = Math.sin(PITCH);
export const COS_PITCH = Math.cos(PITCH);
const LENS = 1 / Math.tan(FIELD_OF_VIEW / 2);
const NEAR = 2;
const FAR = 400;
const HIGHEST_GROUND = 61 * LEVEL;
const PICK_STEP = 0.1;

/** Whether a face with this normal is turned to the eye anywhere on a screen up to twice as wide as it is tall. */
export function faceCanShow(x: number, y: number, z: number): boolean {
  const toward = y * SIN_PITCH + z * COS_PITCH;
  const upward = y * COS_PITCH - z * SIN_PITCH;
  return toward * LENS + Math.abs(upward) + 2 * Math.abs(x) > 0;
}

/** Looks north at a point of the map, from a fixed angle. */
export class Camera {
  /** The point at the centre of the screen, and its height. */
  x = 0;
  y = 0;
  elevation = 0;
  distance = DEFAULT_DISTANCE;
  /** The canvas, in CSS pixels. */
  width = 1280;
  height = 720;
  readonly relief: Relief;

  constructor(world: World) {
    this.relief = new Relief(world);
    this.centreOn(world.opening.home[0] + 0.5, world.opening.home[1] + 0.5);
  }

  get eyeHeight(): number {
    return this.elevation + this.distance * SIN_PITCH;
  }

  /** The map y above which the eye hangs. */
  get eyeY(): number {
    return this.y + this.distance * COS_PITCH;
  }

  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
  }

  centreOn(x: number, y: number): void {
    this.moveTo(x, y);
    this.elevation = this.relief.meanHeight(this.x, this.y, this.elevation);
  }

  /** Moves by cells. The elevation follows by distance and not by time, so a still camera never drifts. */
  pan(dx: number, dy: number): void {
    this.moveTo(this.x + dx, this.y + dy);
    const goal = this.relief.meanHeight(this.x, this.y, this.elevation);
    this.elevation += (goal - this.elevation) * Math.min(1, Math.hypot(dx, dy) / 14);
  }

  /** Scrolls as a held key does: each direction is from -1 to 1. */
  scroll(right: number, down: number, seconds: number): void {
    const cells = (SCROLL_SPEED * seconds * this.distance) / DEFAULT_DISTANCE;
    this.pan(right * cells, down * cells);
  }

  /** Slides the map by pixels, as if it were held by the pointer. */
  drag(dx: number, dy: number): void {
    const cells = 1 / this.pixelsPerCell();
    this.pan(-dx * cells, (-dy * cells) / SIN_PITCH);
  }

  /** Multiplies the distance, keeping the ground under the anchor pixel where it is. */
  zoom(factor: number, anchor: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const held = this.groundAt(anchor.x, anchor.y);
    const height = this.relief.heightAt(held.x, held.y, this.elevation);
    const before = this.planeAt(anchor.x, anchor.y, height);
    this.distance = Math.min(MAX_DISTANCE, Math.max(MIN_DISTANCE, this.distance * factor));
    const after = this.planeAt(anchor.x, anchor.y, height);
    this.moveTo(this.x + before.x - after.x, this.y + before.y - after.y);
  }

  /** The width of a cell on screen, at the centre or at a given depth. */
  pixelsPerCell(depth = this.distance): number {
    return (LENS * this.height) / (2 * depth);
  }

  /** How far in front of the eye a point is. */
  depthOf(y: number, height: number): number {
    return (this.eyeHeight - height) * SIN_PITCH + (this.eyeY - y) * COS_PITCH;
  }

  /** The pixel that shows a point of the map: on the ground, unless a height is given. */
  project(x: number, y: number, height = this.relief.heightAt(x, y, this.elevation)): Point {
    const scale = this.pixelsPerCell(Math.max(NEAR, this.depthOf(y, height)));
    const up = this.above(y, height);
    return { x: this.width / 2 + (x - this.x) * scale, y: this.height / 2 - up * scale };
  }

  /** The point under a pixel, on a level plane. It may be off the map. */
  planeAt(pixelX: number, pixelY: number, height: number, into: Point = { x: 0, y: 0 }): Point {
    const right = (pixelX - this.width / 2) / this.pixelsPerCell(1);
    const up = (this.height / 2 - pixelY) / this.pixelsPerCell(1);
    // A captured pointer can be dragged above the horizon.
    const depth = (this.eyeHeight - height) / Math.max(0.05, SIN_PITCH - up * COS_PITCH);
    into.x = this.x + right * depth;
    into.y = this.eyeY - (COS_PITCH + up * SIN_PITCH) * depth;
    return into;
  }

  /** The point of the ground under a pixel, brought inside the map. */
  groundAt(pixelX: number, pixelY: number): Point {
    const point = { x: 0, y: 0 };
    let height = Math.min(HIGHEST_GROUND, this.eyeHeight - NEAR);
    for (; height > -PICK_STEP; height -= PICK_STEP) {
      this.planeAt(pixelX, pixelY, height, point);
      if (this.relief.heightAt(point.x, point.y, -1) >= height) break;
    }
    if (height <= -PICK_STEP) this.planeAt(pixelX, pixelY, this.elevation, point);
    const limit = this.relief.size - 0.001;
    return { x: Math.min(limit, Math.max(0, point.x)), y: Math.min(limit, Math.max(0, point.y)) };
  }

  /** The corners of what is on screen, clockwise from the top left. */
  visibleQuad(): [Point, Point, Point, Point] {
    return [
      this.planeAt(0, 0, this.elevation),
      this.planeAt(this.width, 0, this.elevation),
      this.planeAt(this.width, this.height, this.elevation),
      this.planeAt(0, this.height, this.elevation),
    ];
  }

  /** Whether any of a sphere may be on screen. */
  sees(x: number, y: number, height: number, radius: number): boolean {
    const depth = this.depthOf(y, height);
    const up = this.above(y, height);
    const tall = 1 / LENS;
    const wide = (tall * this.width) / this.height;
    return (
      Math.abs(up) <= depth * tall + radius * Math.sqrt(1 + tall * tall) &&
      Math.abs(x - this.x) <= depth * wide + radius * Math.sqrt(1 + wide * wide)
    );
  }

  /** Whether any of a box may be on screen. It stands on a square, `half` from its centre to a side. */
  seesBox(x: number, y: number, half: number, bottom: number, top: number): boolean {
    const tall = 1 / LENS;
    const wide = (tall * this.width) / this.height;
    const deepest = this.depthOf(y - half, bottom);
    return (
      Math.abs(x - this.x) - half <= deepest * wide &&
      this.above(y + half, bottom) <= this.depthOf(y + half, bottom) * tall &&
      this.above(y - half, top) >= -this.depthOf(y - half, top) * tall
    );
  }

  /** Writes the column-major matrix from world to clip space. */
  writeMatrix(into: Float32Array): void {
    const across = (LENS * this.height) / this.width;
    const depth = this.depthOf(0, 0);
    const up = this.eyeY * SIN_PITCH - this.eyeHeight * COS_PITCH;
    const slope = (FAR + NEAR) / (FAR - NEAR);
    into.set([across, 0, 0, 0], 0);
    into.set([0, LENS * COS_PITCH, -slope * SIN_PITCH, -SIN_PITCH], 4);
    into.set([0, -LENS * SIN_PITCH, -slope * COS_PITCH, -COS_PITCH], 8);
    into.set([-across * this.x, LENS * up, slope * depth - (2 * FAR * NEAR) / (FAR - NEAR), depth], 12);
  }

  /** How far above the line of sight a point is. */
  private above(y: number, height: number): number {
    return (height - this.eyeHeight) * COS_PITCH + (this.eyeY - y) * SIN_PITCH;
  }

  private moveTo(x: number, y: number): void {
    this.x = Math.min(this.relief.size, Math.max(0, x));
    this.y = Math.min(this.relief.size, Math.max(0, y));
  }
}
