// Where each rider belongs in the picture. Gaps are shortened, so that a group nearby is in sight.

import type { Bunch } from "./scene.ts";

export interface Spot {
  /** Along the road, from the head of the bunch in view. */
  x: number;
  /** From 0, the far edge of the road, to 1, the near one. */
  lane: number;
}

const WHEEL_TO_WHEEL = 56;
/** A group this far behind is out of sight. */
const FAR_SECONDS = 90;
const ECHELON_ROW = 8;

/** A number from 0 to 1 that is always the same for one seed. */
export function scatter(seed: number): number {
  const wave = Math.sin(seed * 127.1 + 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export function formation(bunches: Bunch[], focus: number, crosswind: number): Map<number, Spot> {
  const spots = new Map<number, Spot>();
  let tail = 0;
  let origin = 0;
  for (const [index, bunch] of bunches.entries()) {
    const head =
      index === 0
        ? 0
        : tail - WHEEL_TO_WHEEL - 38 * Math.log1p(bunch.behind / 2) - 4 * Math.min(bunch.behind, FAR_SECONDS);
    if (index === focus) origin = head;
    tail = head;
    for (const [place, { rider }] of bunch.figures.entries()) {
      const { x, lane } = bunch.isEchelon ? inEchelon(place, crosswind) : inBunch(place, rider, bunch);
      spots.set(rider, { x: head + x, lane });
      tail = Math.min(tail, head + x);
    }
  }
  for (const spot of spots.values()) spot.x -= origin;
  return spots;
}

/** The first rider is on the side of the wind, and each of the others shelters beside the one before. */
function inEchelon(place: number, crosswind: number): Spot {
  const across = (place % ECHELON_ROW) / (ECHELON_ROW - 1);
  return { x: -19 * place + 20 * Math.floor(place / ECHELON_ROW), lane: crosswind >= 0 ? across : 1 - across };
}

/** A file, then a wedge that widens to the whole road. */
function inBunch(place: number, rider: number, { file, figures }: Bunch): Spot {
  if (place < file) return { x: -WHEEL_TO_WHEEL * place, lane: 0.55 + 0.12 * (scatter(rider) - 0.5) };
  const widest = Math.min(5, 2 + Math.floor(figures.length / 14));
  let [row, width, rest] = [0, 2, place - file];
  while (rest >= width) {
    rest -= width;
    row++;
    width = Math.min(widest, width + 1);
  }
  const pitch = figures.length > 60 ? 46 : 54;
  const x = -WHEEL_TO_WHEEL * file - pitch * (row + 0.45 * (rest % 2) + 0.35 * scatter(rider));
  return { x, lane: 0.5 + (rest - (width - 1) / 2) / Math.max(width - 1, 4) };
}
