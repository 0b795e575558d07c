// Parts that the buildings of every race share. Each kind has a sign that is the same for all:
// rows of crops, a lightning bolt, crossed swords, a drawn bow under a sentry, a statue.

import type { Race } from "../../view.ts";
import { RECLINE } from "../dimensions.ts";
import { mix, shade } from "../palette.ts";
import type { Kit } from "./kit.ts";
import { FLOOR, Gear, GLOW, Motion, type Paint, SIDE, SIDE_DARK, TEAM, type Vector } from "./mesh.ts";
import { DARK, FIRE, GOLD, IVORY, PLANK, SOIL, SPARK, STEEL, STRAW, TIMBER } from "./paints.ts";
import { sword } from "./tools.ts";
import { buildUnit } from "./units.ts";

function weathered(paint: Paint, salt: number): Paint {
  return (paint & (TEAM | GLOW)) | shade(paint & 0xffffff, 0.9 + 0.025 * ((salt * 7) % 5));
}

/** The slab under a building. It goes deep enough to meet a cell that is a level lower. */
export function plinth(kit: Kit, paint: Paint, footprint: number): void {
  kit.box(paint, [0, -0.8, 0], [footprint - 0.06, 0.8 + FLOOR, footprint - 0.06]);
}

/** A box laid in courses of blocks, narrowing to a share of its base. */
export function walls(kit: Kit, paint: Paint, base: Vector, size: Vector, top = 1): void {
  const rows = Math.max(1, Math.round(size[1] / 0.42));
  const widthAt = (row: number) => 1 + ((top - 1) * row) / rows;
  for (let row = 0; row < rows; row++) {
    const columns = top === 1 && kit.detailed ? Math.max(1, Math.round(size[0] / 0.9) + (row % 2)) : 1;
    const width = (size[0] * widthAt(row)) / columns;
    for (let column = 0; column < columns; column++) {
      const at: Vector = [base[0] + (column + 0.5 - columns / 2) * width, base[1] + (row * size[1]) / rows, base[2]];
      kit.box(
        weathered(paint, row * 3 + column),
        at,
        [width, size[1] / rows, size[2] * widthAt(row)],
        widthAt(row + 1) / widthAt(row),
      );
    }
  }
}

/** A round tower laid in courses. */
export function turret(
  kit: Kit,
  paint: Paint,
  base: Vector,
  radius: number,
  height: number,
  topRadius = radius,
  sides = 8,
): void {
  const rows = Math.max(1, Math.round(height / 0.45));
  const girth = (row: number) => [radius + ((topRadius - radius) * row) / rows, (height * row) / rows] as const;
  for (let row = 0; row < rows; row++) kit.round(weathered(paint, row), base, sides, girth(row), girth(row + 1));
}

/** A roof in overlapping rows of tiles, with its ridge along x. */
export function roof(kit: Kit, paint: Paint, base: Vector, size: Vector): void {
  const rows = 3;
  for (let row = 0; row < rows; row++) {
    const depth = size[2] * (1 - row / rows) + 0.08;
    const next = size[2] * (1 - (row + 1) / rows);
    kit.box(
      weathered(paint, row * 2),
      [base[0], base[1] + (size[1] * row) / rows, base[2]],
      [size[0], size[1] / rows, depth],
      1,
      next / depth,
    );
  }
}

export function battlements(kit: Kit, paint: Paint, base: Vector, side: number, count: number): void {
  const step = side / (count * 2 - 1);
  kit.with({ at: base }, () => {
    kit.around(4, () => {
      for (let merlon = 0; merlon < count - 1; merlon++) {
        kit.box(paint, [(step - side) / 2 + merlon * 2 * step, 0, (side - step) / 2], [step, 0.26, step]);
      }
    });
  });
}

export function doorway(kit: Kit, frame: Paint, inside: Paint, base: Vector, width: number, height: number): void {
  const arch = (paint: Paint, half: number, top: number, z: number) =>
    kit.sheet(
      paint,
      [-half, 0, z],
      [half, 0, z],
      [half, top * 0.7, z],
      [half * 0.5, top, z],
      [-half * 0.5, top, z],
      [-half, top * 0.7, z],
    );
  kit.with({ at: base }, () => {
    arch(frame, width / 2 + 0.09, height + 0.09, 0.015);
    arch(inside, width / 2, height, 0.03);
  });
}

export function flag(kit: Kit, base: Vector, height: number, size = 0.7): void {
  kit.box(TIMBER, base, [0.06, height, 0.06]);
  kit.with({ at: [base[0], base[1] + height, base[2]], scale: size, motion: Motion.flutter }, () => {
    kit.sheet(SIDE, [0, 0, 0], [0.5, -0.04, 0.06], [0.5, -0.56, 0.12], [0, -0.6, 0.04]);
    kit.sheet(SIDE_DARK, [0.5, -0.04, 0.06], [1.05, -0.3, 0], [0.5, -0.56, 0.12]);
  });
}

/** A banner that hangs from `top` on a wall that faces +z. */
export function banner(kit: Kit, top: Vector, width: number, length: number): void {
  const half = width / 2;
  kit.with({ at: top }, () => {
    kit.sheet(
      SIDE,
      [-half, 0, 0],
      [half, 0, 0],
      [half, -length * 0.75, 0.04],
      [0, -length, 0.05],
      [-half, -length * 0.75, 0.04],
    );
    kit.box(GOLD, [0, -0.02, 0], [width + 0.1, 0.06, 0.08]);
  });
}

export function flame(kit: Kit, base: Vector, size: number): void {
  kit.with({ at: base, scale: size, motion: Motion.flutter }, () => {
    kit.round(FIRE, [0, 0, 0], 5, [0.2, 0], [0.34, 0.25], [0, 1]);
    kit.round(SPARK, [0, 0, 0.16], 4, [0.14, 0.05], [0.22, 0.25], [0, 0.7]);
  });
}

/** The sign of energy. It leans back to face the camera, as the other signs do. */
export function bolt(kit: Kit, centre: Vector, size: number): void {
  kit.with({ at: centre, scale: size, tilt: -0.45 }, () => {
    kit.disc(DARK, [0, 0, -0.08], 0.56, 0.06);
    kit.sheet(SPARK, [0.2, 0.52, 0], [-0.3, -0.08, 0], [0.06, -0.08, 0]);
    kit.sheet(SPARK, [-0.2, -0.52, 0], [0.3, 0.1, 0], [-0.06, 0.1, 0]);
  });
}

export function crossedSwords(kit: Kit, centre: Vector, size: number): void {
  kit.with({ at: centre, scale: size, tilt: -0.55 }, () => {
    kit.disc(GOLD, [0, 0, -0.13], 0.46, 0.05);
    kit.disc(DARK, [0, 0, -0.1], 0.39, 0.05);
    kit.pair((left) =>
      kit.with({ at: [0.36, -0.36, left ? 0 : 0.03], roll: Math.PI / 4 }, () => sword(kit, GLOW | STEEL, 1.1, 0.14)),
    );
  });
}

/** An archery butt and a rack of spears, for a barracks' yard. */
export function drillYard(kit: Kit, z: number): void {
  kit.with({ at: [1.02, 0.55, z], tilt: -0.5 }, () => {
    kit.box(TIMBER, [0, -0.5, -0.04], [0.1, 0.5, 0.08]);
    [IVORY, 0xd23c32, IVORY, 0xd23c32].forEach((paint, ring) => {
      kit.disc(paint, [0, 0, ring * 0.012], 0.36 - ring * 0.09, 0.04);
    });
  });
  kit.box(TIMBER, [-1, 0.55, z - 0.06], [0.75, 0.07, 0.07]);
  for (const x of [-1.24, -1, -0.76]) {
    kit.beam(PLANK, [x, FLOOR, z + 0.08], [x, 0.9, z - 0.1], 0.05);
    kit.gem(STEEL, [x, 1.02, z - 0.12], 0.08, 0.34);
  }
}

/** The sign of a tower. */
export function drawnBow(kit: Kit, centre: Vector, size: number): void {
  kit.with({ at: centre, scale: size, tilt: -0.45 }, () => {
    kit.disc(IVORY, [0, 0, -0.13], 0.6, 0.05);
    kit.disc(DARK, [0, 0, -0.1], 0.54, 0.05);
    kit.with({ roll: -Math.PI / 4 }, () => {
      kit.pair(() => {
        kit.beam(GLOW | GOLD, [0, 0.15, 0], [0.25, 0.08, 0], 0.1);
        kit.beam(GLOW | GOLD, [0.23, 0.1, 0], [0.45, -0.14, 0], 0.1, 0.06);
        kit.beam(GLOW | IVORY, [0.44, -0.14, 0], [0, -0.32, 0], 0.035);
      });
      kit.panel(GLOW | IVORY, [0, -0.42, 0.06], 0.07, 0.72);
      kit.sheet(GLOW | IVORY, [-0.14, 0.27, 0.06], [0.14, 0.27, 0.06], [0, 0.55, 0.06]);
    });
  });
}

/** The race's archer, on watch on a tower. He leans back as units do. */
export function sentry(kit: Kit, race: Race, feet: Vector): void {
  kit.with({ at: feet, tilt: -RECLINE, carve: (paint) => paint }, () => buildUnit(kit, "ranged", race));
}

/** A ploughed field over the whole farm. `plant` is built at each place that the barn leaves free. */
export function field(kit: Kit, plant: (index: number) => void): void {
  plinth(kit, SOIL, 3);
  for (let row = 0; row < 5; row++) {
    const z = -1.12 + row * 0.57;
    const first = row < 2 ? 3 : 0;
    kit.box(shade(SOIL, 1.3), [first * 0.25, FLOOR, z], [2.75 - first * 0.5, 0.07, 0.38], 1, 0.6);
    for (let column = first; column < 5; column++) {
      kit.with({ at: [-1.1 + column * 0.55, FLOOR + 0.05, z] }, () => plant(row * 5 + column));
    }
  }
}

export function wheat(kit: Kit, index: number): void {
  kit.with({ motion: Motion.flutter }, () => {
    kit.box(weathered(STRAW, index), [0, 0, 0], [0.4, 0.3, 0.14], 1.25, 1.9);
    kit.detail(() => {
      for (const x of [-0.17, 0, 0.17]) kit.cone(0xffe489, [x, 0.3, 0], 0.1, 0.17, 4);
    });
  });
}

/** The race's warrior, cast in gold, on a stepped pedestal of the given height. */
export function statue(kit: Kit, race: Race, stone: Paint, height: number, breadth: number, stature: number): void {
  plinth(kit, shade(stone, 0.8), 3);
  walls(kit, stone, [0, FLOOR, 0], [2.7, 0.36, 2.7]);
  walls(kit, shade(stone, 1.08), [0, 0.48, 0], [2.25, 0.36, 2.25]);
  walls(kit, stone, [0, 0.84, 0], [1.6, height - 1.14, 1.6]);
  kit.box(GOLD, [0, height - 0.3, 0], [1.7, 0.12, 1.7], 1.12);
  kit.box(shade(stone, 1.08), [0, height - 0.18, 0], [1.95, 0.18, 1.95]);
  kit.around(4, () => banner(kit, [0, height - 0.36, 0.83], 0.8, height - 1.3));
  const cast = (paint: Paint) => {
    const lightness = (((paint >> 16) & 255) + ((paint >> 8) & 255) + (paint & 255)) / 765;
    return paint & TEAM ? 0xb9791f : mix(0x5c3812, 0xffdf70, Math.min(1, lightness * 1.25));
  };
  kit.with({ at: [0, height, 0], scale: [breadth, stature, breadth], tilt: -0.12, carve: cast }, () =>
    buildUnit(kit, "melee", race, true),
  );
}

export function scaffolding(kit: Kit, footprint: number, height: number): void {
  const reach = footprint / 2 - 0.08;
  kit.with({ gear: Gear.scaffold }, () => {
    kit.around(4, (side) => {
      kit.box(PLANK, [reach, 0, reach], [0.09, height, 0.09]);
      kit.box(SIDE, [reach, height, reach], [0.16, 0.18, 0.16]);
      kit.box(PLANK, [0, side === 0 ? 0.3 : height * 0.8, reach], [reach * 2, 0.07, 0.1]);
      if (side > 0) kit.beam(TIMBER, [-reach, 0.15, reach], [reach, height * 0.8, reach], 0.06);
    });
  });
}
