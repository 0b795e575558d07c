import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create } from "../../ui/render.ts";
import { SIDE_COLOURS } from "../../ui/sides.ts";
import { hasAbility } from "../catalogue.ts";
import { aimAtPoint } from "../controls/aim.ts";
import { isRightClick, orderByRightClick } from "../controls/right_click.ts";
import { applyTool, pingTool } from "../controls/tool.ts";
import type { Game } from "../game.ts";
import type { DirtyCells } from "../ground.ts";
import type { Point } from "../render/camera.ts";
import { PING_MILLISECONDS } from "../render/overlay.ts";
import { groundColour, shade } from "../render/palette.ts";
import { footprintOf } from "../render/placement.ts";
import { reducesMotion } from "../settings.ts";

const PIXELS = 320;
const REDRAW_MS = 60;
const FOG_ALPHA = 90;

/** A picture with one pixel for each cell. */
class Layer {
  readonly canvas: HTMLCanvasElement;
  readonly image: ImageData;

  constructor(size: number) {
    this.canvas = create(h("canvas", { width: size, height: size }));
    this.image = new ImageData(size, size);
  }

  commit(): void {
    contextOf(this.canvas).putImageData(this.image, 0, 0);
  }
}

/** The minimap is painted by the processor, so that it never queues behind the 3D view. */
function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** The whole map, to look around and to give orders from afar. */
export class Minimap {
  readonly element = create(
    h("canvas", {
      class: "minimap",
      width: PIXELS,
      height: PIXELS,
      role: "img",
      "aria-label": t("moat.minimap"),
    }),
  );
  private readonly context = contextOf(this.element);
  private readonly land: Layer;
  private readonly fog: Layer;
  private readonly changed: DirtyCells;
  private sightVersion = -1;
  private drawnAt = 0;
  private dragging = false;

  constructor(private readonly game: Game) {
    const { ground, size } = game.world;
    this.land = new Layer(size);
    this.fog = new Layer(size);
    this.changed = ground.track();
    for (let index = 0; index < size * size; index++) this.paintCell(index);
    this.land.commit();
    this.element.addEventListener("mousedown", (event) => this.press(event));
    addEventListener("mousemove", (event) => this.dragging && game.lookAt(this.pointOf(event)));
    addEventListener("mouseup", () => {
      this.dragging = false;
    });
    game.on("painted", (now) => now - this.drawnAt >= REDRAW_MS && this.draw(now));
  }

  private pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width } = this.element.getBoundingClientRect();
    const { size } = this.game.world;
    const cells = (pixels: number) => Math.min(size - 0.01, Math.max(0, (pixels * size) / width));
    return { x: cells(clientX - left), y: cells(clientY - top) };
  }

  private press(event: MouseEvent): void {
    const { game } = this;
    const aim = aimAtPoint(game, this.pointOf(event));
    event.preventDefault();
    if (isRightClick(event)) {
      if (game.tool) game.use(undefined);
      else orderByRightClick(game, aim, event);
    } else if (event.altKey && game.playing) pingTool(game).apply(aim, false);
    // Building and digging need a close look, so with those tools the minimap still moves the view.
    else if (game.tool && game.tool.cursor !== "work") applyTool(game, aim, event.shiftKey);
    else {
      this.dragging = true;
      game.lookAt(aim.point);
    }
  }

  private paintCell(index: number): void {
    const { ground, size } = this.game.world;
    const north = index - size;
    const rise = ground.explored[index] && ground.explored[north] ? ground.altitude[north] - ground.altitude[index] : 0;
    const colour = shade(groundColour(ground, index), Math.max(0.7, Math.min(1.25, 1 - rise * 0.1)));
    const { data } = this.land.image;
    data[index * 4] = colour >> 16;
    data[index * 4 + 1] = (colour >> 8) & 255;
    data[index * 4 + 2] = colour & 255;
    data[index * 4 + 3] = 255;
  }

  private refreshLayers(): void {
    const { inSight, sightVersion } = this.game.world;
    const changed = this.changed.take();
    for (const index of changed) this.paintCell(index);
    if (changed.length > 0) this.land.commit();
    if (sightVersion === this.sightVersion) return;
    this.sightVersion = sightVersion;
    const { data } = this.fog.image;
    for (let index = 0; index < inSight.length; index++) data[index * 4 + 3] = inSight[index] ? 0 : FOG_ALPHA;
    this.fog.commit();
  }

  private draw(now: number): void {
    const { context, game } = this;
    const scale = PIXELS / game.world.size;
    this.drawnAt = now;
    this.refreshLayers();
    context.imageSmoothingEnabled = false;
    context.drawImage(this.land.canvas, 0, 0, PIXELS, PIXELS);
    context.drawImage(this.fog.canvas, 0, 0, PIXELS, PIXELS);
    this.drawPieces(scale);
    for (const ping of game.marks.pings) this.drawRing(ping, SIDE_COLOURS[ping.side] ?? "#fff", now, scale);
    for (const alarm of game.marks.alarms) this.drawRing(alarm, "#ff4436", now, scale);
    context.beginPath();
    for (const { x, y } of game.camera.visibleQuad()) context.lineTo(x * scale, y * scale);
    context.closePath();
    context.lineWidth = 2;
    context.strokeStyle = "#fffd";
    context.stroke();
  }

  /** One path for each colour, and one dot for a knot of units. */
  private drawPieces(scale: number): void {
    const { world, selection } = this.game;
    const [outlines, selected] = [new Path2D(), new Path2D()];
    const sides = world.opening.sides.map(() => new Path2D());
    const covered = new Set<number>();
    for (const piece of world.pieces.values()) {
      const least = hasAbility(piece.kind, "winsByStanding") ? 12 : piece.isUnit ? 5 : 8;
      const width = Math.max(least, (piece.isUnit ? 0.9 : footprintOf(world, piece.kind)) * scale);
      const left = Math.round(piece.x * scale - width / 2);
      const top = Math.round(piece.y * scale - width / 2);
      const path = selection.handles.has(piece.id) ? selected : sides[piece.side];
      const spot = ((top >> 2) * PIXELS + (left >> 2)) * 16 + (path === selected ? 15 : piece.side);
      if (!piece.isUnit) outlines.rect(left - 1, top - 1, width + 2, width + 2);
      else if (covered.has(spot)) continue;
      else covered.add(spot);
      path.rect(left, top, width, width);
    }
    const colours = ["#000a", ...SIDE_COLOURS.slice(0, sides.length), "#fff"];
    for (const [layer, path] of [outlines, ...sides, selected].entries()) {
      this.context.fillStyle = colours[layer];
      this.context.fill(path);
    }
  }

  private drawRing(mark: Point & { at: number }, colour: string, now: number, scale: number): void {
    const { context } = this;
    if (now - mark.at > PING_MILLISECONDS) return;
    const phase = reducesMotion() ? 0.5 : (Math.max(0, now - mark.at) / 750) % 1;
    context.beginPath();
    context.arc(mark.x * scale, mark.y * scale, 6 + 30 * (1 - phase), 0, 2 * Math.PI);
    context.lineWidth = 4;
    context.strokeStyle = colour;
    context.stroke();
  }
}
