export const NOISE_SIDE = 128;

/** A number from 0 to 1 that is always the same for the same three whole numbers. */
export function scatter(x: number, y: number, salt = 0): number {
  let mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x2c1b3c6d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 8) / 0x1000000;
}

/** Smooth noise from 0 to 1, which repeats after `period`, a power of two. */
export function smoothNoise(x: number, y: number, period = 1024): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = ease(x - left);
  const down = ease(y - top);
  const wrap = period - 1;
  const upper = scatter(left & wrap, top & wrap) * (1 - across) + scatter((left + 1) & wrap, top & wrap) * across;
  const lower =
    scatter(left & wrap, (top + 1) & wrap) * (1 - across) + scatter((left + 1) & wrap, (top + 1) & wrap) * across;
  return upper * (1 - down) + lower * down;
}

export function ease(share: number): number {
  const held = Math.min(1, Math.max(0, share));
  return held * held * (3 - 2 * held);
}

/** Ripples in red; clouds in blue, and in alpha the same clouds a step toward the sun, to shade them by. */
export function noiseTexels(): Uint8Array {
  const octave = (x: number, y: number, period: number) =>
    smoothNoise((x * period) / NOISE_SIDE, (y * period) / NOISE_SIDE, period);
  const clouds = (x: number, y: number) =>
    0.55 * octave(x, y, 8) + 0.3 * octave(x + 5, y + 3, 16) + 0.15 * octave(x, y + 1, 32);
  const texels = new Uint8Array(NOISE_SIDE * NOISE_SIDE * 4);
  for (let y = 0; y < NOISE_SIDE; y++) {
    for (let x = 0; x < NOISE_SIDE; x++) {
      const ripples = 0.6 * octave(x, y, 16) + 0.4 * octave(x + 2, y + 2, 32);
      const at = (y * NOISE_SIDE + x) * 4;
      const sunward = (((y + 2) % NOISE_SIDE) * NOISE_SIDE + ((x + 2) % NOISE_SIDE)) * 4;
      texels[at] = ripples * 255;
      texels[at + 2] = texels[sunward + 3] = clouds(x, y) * 255;
    }
  }
  return texels;
}
