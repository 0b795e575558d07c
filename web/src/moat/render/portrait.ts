import { h, type Markup } from "../../ui/dom.ts";
import { create } from "../../ui/render.ts";
import { isUnit, type PieceKind, type Race } from "../view.ts";
import { isFigure } from "./dimensions.ts";
import { SUN } from "./frame.ts";
import { type Colour, sideColour } from "./palette.ts";
import { buildPiece } from "./pieces/catalogue.ts";
import { Kit } from "./pieces/kit.ts";
import { type Face, GLOW, RESTING_GEAR, TEAM, type Vector } from "./pieces/mesh.ts";

/** How far a piece is turned from facing the eye. A machine is best known by its side. */
const TURN = 0.42;
const MACHINE_TURN = 0.65;
const SUPERSAMPLING = 2;
const FILL = 0.94;

interface Sheet {
  side: number;
  colours: Int32Array;
  depths: Float32Array;
}

const painted = new Map<string, HTMLCanvasElement>();

/** A square canvas that shows a piece on a clear background. It needs no WebGL, so any page may have one. */
export function portrait(kind: PieceKind, race: Race, side: number, pixels = 96): Markup {
  const key = [kind, race, side, pixels].join();
  const oncreate = (canvas: HTMLCanvasElement) => {
    const large = painted.get(key) ?? paint(kind, race, sideColour(side), pixels * SUPERSAMPLING);
    painted.set(key, large);
    contextOf(canvas)?.drawImage(large, 0, 0, pixels, pixels);
  };
  return h("canvas", { key, width: pixels, height: pixels, oncreate });
}

/** The hint keeps the canvas in main memory, where it outlives a reset of the graphics card. */
function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  return canvas.getContext("2d", { willReadFrequently: true });
}

function paint(kind: PieceKind, race: Race, tint: Colour, pixels: number): HTMLCanvasElement {
  const kit = new Kit(true);
  kit.with({ turn: isUnit(kind) && !isFigure(kind) ? MACHINE_TURN : 0 }, () => buildPiece(kit, kind, race));
  const pitch = isFigure(kind) ? 0.22 : 0.5;
  const faces = kit.faces.filter(
    (face) => (face.gear === 0 || face.gear & RESTING_GEAR) && viewed(face.normal, pitch)[2] > 0,
  );
  const outlines = faces.map((face) => face.points.map(([x, y, z]) => viewed([x, Math.max(0, y), z], pitch)));
  const xs = outlines.flat().map((point) => point[0]);
  const ys = outlines.flat().map((point) => point[1]);
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = (pixels * FILL) / Math.max(right - left, top - bottom);
  const onCanvas = ([x, y, z]: Vector): Vector => [
    pixels / 2 + (x - (left + right) / 2) * scale,
    pixels / 2 - (y - (top + bottom) / 2) * scale,
    z,
  ];

  const image = new ImageData(pixels, pixels);
  const sheet = {
    side: pixels,
    colours: new Int32Array(image.data.buffer),
    depths: new Float32Array(pixels * pixels).fill(Number.NEGATIVE_INFINITY),
  };
  for (const [at, face] of faces.entries()) fillPolygon(sheet, outlines[at].map(onCanvas), lit(face, tint));
  const canvas = create(h("canvas", { width: pixels, height: pixels }));
  contextOf(canvas)?.putImageData(image, 0, 0);
  return canvas;
}

/** To the right, up, and toward the eye. */
function viewed([x, y, z]: Vector, pitch: number): Vector {
  const toward = z * Math.cos(TURN) - x * Math.sin(TURN);
  return [
    x * Math.cos(TURN) + z * Math.sin(TURN),
    y * Math.cos(pitch) - toward * Math.sin(pitch),
    y * Math.sin(pitch) + toward * Math.cos(pitch),
  ];
}

/** A pixel of an ImageData, read as one little-endian word. */
function lit({ paint, normal }: Face, tint: Colour): number {
  const sunlight = Math.max(0, normal[0] * SUN[0] + normal[1] * SUN[1] + normal[2] * SUN[2]);
  const light = paint & GLOW ? 1 : 0.62 + 0.42 * sunlight + 0.2 * Math.max(0, normal[2]);
  const channel = (shift: number) =>
    Math.min(255, ((paint >> shift) & 255) * light * (paint & TEAM ? ((tint >> shift) & 255) / 255 : 1));
  return channel(16) | (channel(8) << 8) | (channel(0) << 16) | (255 << 24);
}

/** Fills a convex polygon row by row, wherever it is the nearest thing so far. */
function fillPolygon({ side, colours, depths }: Sheet, corners: Vector[], colour: number): void {
  const rows = corners.map((corner) => corner[1]);
  const bottom = Math.max(...rows);
  for (let y = Math.ceil(Math.min(...rows)); y < bottom; y++) {
    let [left, leftDepth, right, rightDepth] = [side, 0, 0, 0];
    let from = corners[corners.length - 1];
    for (const to of corners) {
      if (from[1] <= y !== to[1] <= y) {
        const share = (y - from[1]) / (to[1] - from[1]);
        const x = from[0] + (to[0] - from[0]) * share;
        const depth = from[2] + (to[2] - from[2]) * share;
        if (x < left) [left, leftDepth] = [x, depth];
        if (x > right) [right, rightDepth] = [x, depth];
      }
      from = to;
    }
    const slope = (rightDepth - leftDepth) / (right - left);
    for (let x = Math.ceil(left); x < right; x++) {
      const depth = leftDepth + (x - left) * slope;
      if (depth < depths[y * side + x]) continue;
      depths[y * side + x] = depth;
      colours[y * side + x] = colour;
    }
  }
}
