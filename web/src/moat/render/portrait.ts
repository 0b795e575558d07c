import { isUnit, type PieceKind, type Race } from "../view.ts";
import { SUN } from "./frame.ts";
import { type Colour, sideColour } from "./palette.ts";
import { buildPiece } from "./pieces/catalogue.ts";
import { Kit } from "./pieces/kit.ts";
import { type Face, GLOW, RESTING_GEAR, TEAM, type Vector } from "./pieces/mesh.ts";

const TURN = 0.42;
const SUPERSAMPLING = 2;
const FILL = 0.94;

const painted = new Map<string, HTMLCanvasElement>();

/** A new square canvas that shows a piece on a clear background. It needs no WebGL, so any page may have one. */
export function portrait(kind: PieceKind, race: Race, side: number, pixels = 96): HTMLCanvasElement {
  const key = [kind, race, side, pixels].join();
  const large = painted.get(key) ?? paint(kind, race, sideColour(side), pixels * SUPERSAMPLING);
  painted.set(key, large);
  const { canvas, context } = square(pixels);
  context?.drawImage(large, 0, 0, pixels, pixels);
  return canvas;
}

function square(pixels: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  // The hint keeps the canvas in main memory, where it outlives a reset of the graphics card.
  return { canvas, context: canvas.getContext("2d", { willReadFrequently: true }) };
}

function paint(kind: PieceKind, race: Race, tint: Colour, pixels: number): HTMLCanvasElement {
  const kit = new Kit(true);
  buildPiece(kit, kind, race);
  const pitch = isUnit(kind) ? 0.22 : 0.5;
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
  const depths = new Float32Array(pixels * pixels).fill(Number.NEGATIVE_INFINITY);
  faces.forEach((face, at) => {
    const [first, ...rest] = outlines[at].map(onCanvas);
    const colour = lit(face, tint);
    rest.slice(1).forEach((last, corner) => {
      fillTriangle(image, depths, first, rest[corner], last, colour);
    });
  });
  const { canvas, context } = square(pixels);
  context?.putImageData(image, 0, 0);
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

function lit({ paint, normal }: Face, tint: Colour): number[] {
  const sunlight = Math.max(0, normal[0] * SUN[0] + normal[1] * SUN[1] + normal[2] * SUN[2]);
  const light = paint & GLOW ? 1 : 0.66 + 0.42 * sunlight + 0.2 * Math.max(0, normal[2]);
  const channel = (shift: number) =>
    ((paint >> shift) & 255) * light * (paint & TEAM ? ((tint >> shift) & 255) / 255 : 1);
  return [channel(16), channel(8), channel(0), 255];
}

function fillTriangle(image: ImageData, depths: Float32Array, a: Vector, b: Vector, c: Vector, colour: number[]): void {
  const area = (from: Vector, to: Vector, x: number, y: number) =>
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const whole = area(a, b, c[0], c[1]);
  if (whole === 0) return;
  for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= Math.max(a[1], b[1], c[1]); y++) {
    for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
      const ofA = area(b, c, x, y) / whole;
      const ofB = area(c, a, x, y) / whole;
      const ofC = 1 - ofA - ofB;
      const depth = ofA * a[2] + ofB * b[2] + ofC * c[2];
      const at = y * image.width + x;
      if (Math.min(ofA, ofB, ofC) < -1e-6 || depth < depths[at]) continue;
      depths[at] = depth;
      image.data.set(colour, at * 4);
    }
  }
}
