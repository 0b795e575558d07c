import { type Face, Gear, Motion, type Paint, type Vector } from "./mesh.ts";

/** A radius and the height at which a round solid has it. */
type Girth = readonly [radius: number, y: number];

/** Applied in this order: scale, roll (about z), tilt (about x), turn (about y), then the move to `at`. */
interface Placing {
  at?: Vector;
  turn?: number;
  tilt?: number;
  roll?: number;
  scale?: Vector | number;
  /** The parts move around `pivot`, given before the placing. */
  motion?: number;
  pivot?: Vector;
  gear?: number;
  /** Replaces the paint of each part, and stills it: a figure becomes a statue. */
  carve?: (paint: Paint) => Paint;
}

interface Frame {
  place: (point: Vector) => Vector;
  mirrored: boolean;
  motion: number;
  pivot: Vector;
  gear: number;
  carve: ((paint: Paint) => Paint) | undefined;
}

const ORIGIN: Vector = [0, 0, 0];

/** Builds a flat-shaded model out of simple solids. The model stands on y = 0 and looks toward +z. */
export class Kit {
  readonly faces: Face[] = [];
  private blocks = 0;
  private frame: Frame = {
    place: (point) => point,
    mirrored: false,
    motion: Motion.none,
    pivot: ORIGIN,
    gear: Gear.none,
    carve: undefined,
  };

  /** A kit that is not detailed leaves out small parts. */
  constructor(readonly detailed: boolean) {}

  with(placing: Placing, build: () => void): void {
    const outer = this.frame;
    const { at = ORIGIN, turn = 0, tilt = 0, roll = 0, scale = 1 } = placing;
    const [wide, tall, deep] = typeof scale === "number" ? [scale, scale, scale] : scale;
    const [rollCos, rollSin] = [Math.cos(roll), Math.sin(roll)];
    const [tiltCos, tiltSin] = [Math.cos(tilt), Math.sin(tilt)];
    const [turnCos, turnSin] = [Math.cos(turn), Math.sin(turn)];
    const place = (point: Vector): Vector => {
      const x = point[0] * wide * rollCos - point[1] * tall * rollSin;
      const y = point[0] * wide * rollSin + point[1] * tall * rollCos;
      const z = y * tiltSin + point[2] * deep * tiltCos;
      return outer.place([
        at[0] + z * turnSin + x * turnCos,
        at[1] + y * tiltCos - point[2] * deep * tiltSin,
        at[2] + z * turnCos - x * turnSin,
      ]);
    };
    this.frame = {
      place,
      mirrored: outer.mirrored !== wide * tall * deep < 0,
      motion: placing.motion ?? outer.motion,
      pivot: placing.motion === undefined ? outer.pivot : place(placing.pivot ?? ORIGIN),
      gear: placing.gear ?? outer.gear,
      carve: placing.carve ?? outer.carve,
    };
    build();
    this.frame = outer;
  }

  /** Builds at +x, then its mirror image. */
  pair(build: (left: boolean) => void): void {
    build(true);
    this.with({ scale: [-1, 1, 1] }, () => build(false));
  }

  /** Builds `count` times, turned evenly about the vertical. */
  around(count: number, build: (index: number) => void, start = 0): void {
    for (let index = 0; index < count; index++)
      this.with({ turn: start + (index * 2 * Math.PI) / count }, () => build(index));
  }

  detail(build: () => void): void {
    if (this.detailed) build();
  }

  /** A box standing on `base`, whose top is narrowed by a share in x and in z. */
  box(paint: Paint, base: Vector, size: Vector, topX = 1, topZ = topX): void {
    const [x, y, z] = base;
    const ring = (halfX: number, level: number, halfZ: number): Vector[] => [
      [x - halfX, level, z + halfZ],
      [x + halfX, level, z + halfZ],
      [x + halfX, level, z - halfZ],
      [x - halfX, level, z - halfZ],
    ];
    this.loft(paint, [
      ring(size[0] / 2, y, size[2] / 2),
      ring((size[0] * topX) / 2, y + size[1], (size[2] * topZ) / 2),
    ]);
  }

  /** A solid of revolution above `base`, from its lowest girth up. */
  round(paint: Paint, base: Vector, sides: number, ...girths: Girth[]): void {
    const ring = ([radius, y]: Girth) =>
      Array.from({ length: sides }, (_, corner): Vector => {
        const angle = ((corner + 0.5) * 2 * Math.PI) / sides;
        return [base[0] + radius * Math.sin(angle), base[1] + y, base[2] + radius * Math.cos(angle)];
      });
    this.loft(paint, girths.map(ring));
  }

  cone(paint: Paint, base: Vector, radius: number, height: number, sides = 6): void {
    this.round(paint, base, sides, [radius, 0], [0, height]);
  }

  drum(paint: Paint, base: Vector, radius: number, height: number, sides = 8): void {
    this.round(paint, base, sides, [radius, 0], [radius, height]);
  }

  ball(paint: Paint, centre: Vector, radius: number, squash = 1): void {
    const half = radius * squash;
    this.round(
      paint,
      centre,
      7,
      [radius * 0.55, -half * 0.85],
      [radius, -half * 0.2],
      [radius * 0.85, half * 0.5],
      [radius * 0.35, half],
    );
  }

  /** A crystal, pointed at both ends. */
  gem(paint: Paint, centre: Vector, radius: number, height: number): void {
    this.round(paint, centre, 5, [0, -height / 2], [radius, -height * 0.1], [0, height / 2]);
  }

  /** A disc that faces +z. */
  disc(paint: Paint, centre: Vector, radius: number, thickness: number, sides = 8): void {
    this.with({ at: centre, tilt: Math.PI / 2 }, () => this.drum(paint, ORIGIN, radius, thickness, sides));
  }

  /** A square bar between two points. */
  beam(paint: Paint, from: Vector, to: Vector, width: number, endWidth = width): void {
    const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    const placing = { at: from, turn: Math.atan2(dx, dz), tilt: Math.atan2(Math.hypot(dx, dz), dy) };
    this.with(placing, () => this.box(paint, ORIGIN, [width, Math.hypot(dx, dy, dz), width], endWidth / width));
  }

  /** A bent bar that tapers to a point, such as a horn or a branch. */
  horn(paint: Paint, width: number, ...path: Vector[]): void {
    const widthAt = (joint: number) => width * (1 - (joint / (path.length - 1)) ** 1.5);
    path.slice(1).forEach((to, joint) => {
      this.beam(paint, path[joint], to, widthAt(joint), widthAt(joint + 1));
    });
  }

  /** A polygon seen from both sides. */
  sheet(paint: Paint, ...points: Vector[]): void {
    this.face(paint, points);
    this.face(paint, points.toReversed());
    this.blocks++;
  }

  /** A rectangle on a wall that faces +z. */
  panel(paint: Paint, base: Vector, width: number, height: number): void {
    const [x, y, z] = base;
    const [left, right] = [x - width / 2, x + width / 2];
    this.face(paint, [
      [left, y, z],
      [right, y, z],
      [right, y + height, z],
      [left, y + height, z],
    ]);
    this.blocks++;
  }

  private loft(paint: Paint, rings: Vector[][]): void {
    rings.slice(1).forEach((upper, level) => {
      const lower = rings[level];
      for (let corner = 0; corner < upper.length; corner++) {
        const next = (corner + 1) % upper.length;
        this.face(paint, [lower[corner], lower[next], upper[next], upper[corner]]);
      }
    });
    this.face(paint, rings[rings.length - 1]);
    this.face(paint, rings[0].toReversed());
    this.blocks++;
  }

  private face(paint: Paint, corners: Vector[]): void {
    const { place, mirrored, motion, pivot, gear, carve } = this.frame;
    const points = corners.filter((point, at) => !same(point, corners.at(at - 1) ?? point)).map(place);
    if (points.length < 3) return;
    if (mirrored) points.reverse();
    const normal = normalOf(points);
    // The camera is always above, so it sees an underside only once that has moved.
    if (normal[1] < -0.95 && motion === Motion.none) return;
    const block = this.blocks;
    if (!carve) this.faces.push({ points, normal, paint, motion, pivot, gear, block });
    else this.faces.push({ points, normal, paint: carve(paint), motion: Motion.none, pivot, gear: Gear.none, block });
  }
}

function same(a: Vector, b: Vector): boolean {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]) < 1e-6;
}

/** Newell's method, which does not depend on any one corner being sharp. */
function normalOf(points: Vector[]): Vector {
  let [x, y, z] = ORIGIN;
  points.forEach((b, at) => {
    const a = points.at(at - 1) ?? b;
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
}
