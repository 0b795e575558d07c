// The race seen from the roadside. Riders glide towards their places, so an attack leaves its group in plain sight.

import { CYCLIST_HEIGHT, CYCLIST_WIDTH, drawStrip, PEDAL_POSITIONS, SKINS } from "./cyclist.ts";
import { formation, type Spot, scatter } from "./formation.ts";
import { drawLabels, type Label } from "./labels.ts";
import { drawBackdrop, drawWeather, type Easel } from "./landscape.ts";
import { drawBanner, drawRoad, ROAD_WIDTH } from "./roadside.ts";
import type { Figure, Scene } from "./scene.ts";

/** The picture's height in its own units. */
const HEIGHT = 250;
/** True slopes look flat from the side. */
const SLOPE_SHOWN = 1.35;
const STEEPEST = 0.14;
const UNITS_PER_METRE = 0.5;

type Placed = Spot & { figure: Figure };

export class SideView {
  readonly #canvas: HTMLCanvasElement;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #strips = new Map<string, HTMLCanvasElement>();
  #spots = new Map<number, Spot>();
  #eased = { slope: 0, relief: 0, crowd: 0, head: 0 };
  #scale = 0;
  #scroll = 0;
  #time = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Forgets where riders were, for a jump in time. */
  cut(): void {
    this.#spots.clear();
  }

  /** Under reduced motion nothing scrolls, pedals or glides: the picture only changes with the race. */
  get isCalm(): boolean {
    return this.#calm.matches;
  }

  draw(scene: Scene, elapsed: number): void {
    const easel = this.#prepare();
    if (!easel) return;
    const { isCalm } = this;
    if (scene.isMoving && !isCalm) {
      this.#time += elapsed;
      this.#scroll += elapsed * scene.speed * 9;
    }
    // A crosswind lasts only seconds on screen, so its echelons must form at once.
    const haste = scene.bunches[scene.focus]?.isEchelon ? 9 : 2.4;
    const part = isCalm || this.#spots.size === 0 ? 1 : 1 - Math.exp(-elapsed * haste);
    const placed = this.#glide(scene, easel.width, part);
    const { pen, width } = easel;
    const { slope, relief, crowd, head } = this.#eased;
    drawBackdrop(easel, scene.sky, relief);
    pen.save();
    pen.translate(width / 2, HEIGHT * 0.64);
    pen.rotate(-slope);
    drawRoad(easel, scene, crowd);
    for (const banner of scene.banners) {
      const x = head + 30 + (banner.metres - scene.metres) * UNITS_PER_METRE;
      if (Math.abs(x) < width) drawBanner(easel, banner, x);
    }
    for (const rider of placed) this.#drawRider(pen, rider, scene.isCobbled);
    drawLabels(pen, labelsOf(placed));
    pen.restore();
    if (!isCalm) drawWeather(easel, scene);
  }

  #prepare(): Easel | undefined {
    const canvas = this.#canvas;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * density));
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen || height === 0) return undefined;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = height / HEIGHT;
    if (scale !== this.#scale) this.#strips.clear();
    this.#scale = scale;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    return { pen, width: width / scale, height: HEIGHT, scroll: this.#scroll, time: this.#time };
  }

  /** Moves everything `part` of the way to where it belongs, and gives the riders in sight, the farthest first. */
  #glide(scene: Scene, width: number, part: number): Placed[] {
    const goals = formation(scene.bunches, scene.focus, scene.crosswind);
    const xOf = (rider = -1) => goals.get(rider)?.x ?? 0;
    const length = -xOf(scene.bunches[scene.focus]?.figures.at(-1)?.rider);
    const head = Math.max(Math.min(length / 2, width * 0.33), -xOf(scene.followed) - width * 0.25);
    const slope = Math.max(-STEEPEST, Math.min(STEEPEST, scene.slope * SLOPE_SHOWN));
    const wanted = { slope, relief: scene.relief, crowd: scene.crowd, head };
    for (const key of ["slope", "relief", "crowd", "head"] as const) {
      this.#eased[key] += (wanted[key] - this.#eased[key]) * part;
    }
    const placed: Placed[] = [];
    for (const figure of scene.bunches.flatMap(({ figures }) => figures)) {
      const spot = goals.get(figure.rider) as Spot;
      const before = this.#spots.get(figure.rider) ?? spot;
      spot.x = before.x + (spot.x - before.x) * part;
      spot.lane = before.lane + (spot.lane - before.lane) * part;
      const x = this.#eased.head + spot.x + Math.sin(this.#time * 1.3 + figure.rider) * 2.5;
      if (Math.abs(x) < width / 2 + CYCLIST_WIDTH) placed.push({ x, lane: spot.lane, figure });
    }
    this.#spots = goals;
    return placed.sort((a, b) => a.lane - b.lane);
  }

  #drawRider(pen: CanvasRenderingContext2D, { x, lane, figure }: Placed, isCobbled: boolean): void {
    const { rider, outfit, pose } = figure;
    const skin = SKINS[scatter(rider) < 0.1 ? 3 : outfit.pattern % 3];
    const key = [outfit.main, outfit.trim, outfit.pattern, pose, skin].join();
    const strip = this.#strips.get(key) ?? drawStrip(outfit, pose, skin, this.#scale);
    this.#strips.set(key, strip);
    const turns = this.#time * (pose === "standing" ? 2.1 : 1.45 + 0.25 * scatter(rider)) + scatter(rider + 0.5);
    const position = Math.floor((turns % 1) * PEDAL_POSITIONS);
    const cell = strip.width / PEDAL_POSITIONS;
    const size = 0.86 + 0.14 * lane;
    const [width, height] = [CYCLIST_WIDTH * size, CYCLIST_HEIGHT * size];
    const y = groundOf(lane) - height + (isCobbled ? Math.sin(this.#time * 45 + rider) * 0.9 : 0);
    pen.drawImage(strip, position * cell, 0, cell, strip.height, x - width / 2, y, width, height);
  }
}

const groundOf = (lane: number) => 10 + lane * (ROAD_WIDTH - 14);

/** In an order that does not change as riders move, so that names keep their rows. */
function labelsOf(placed: Placed[]): Label[] {
  return placed
    .filter(({ figure }) => figure.label)
    .sort((a, b) => Number(b.figure.isOwn) - Number(a.figure.isOwn) || a.figure.rider - b.figure.rider)
    .map(({ x, lane, figure: { label = "", isOwn } }) => ({ text: label, isOwn, x: x + 9, y: groundOf(lane) - 56 }));
}
