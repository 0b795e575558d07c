// What the gates of every race share: a deck over the whole plot, and two leaves across a passage that runs along z.

import { shade } from "../palette.ts";
import type { Kit } from "./kit.ts";
import { DECK, Motion, type Paint, SIDE } from "./mesh.ts";

/** Where the posts that hold the leaves stand, on either side of the passage. */
export const POST_X = 1.2;
const HINGE_X = 0.92;
const PLANKS = 9;

/** Boards on piers that reach the floor of the deepest moat. */
export function deck(kit: Kit, boards: Paint, piers: Paint): void {
  kit.pair(() => {
    for (const z of [-1.3, 0, 1.3]) kit.box(piers, [1.3, -1.6, z], [0.36, 1.55, 0.36]);
    kit.box(piers, [1.38, -0.12, 0], [0.22, 0.32, 2.98]);
  });
  for (let board = 0; board < PLANKS; board++) {
    const z = (board + 0.5 - PLANKS / 2) * (3 / PLANKS);
    kit.box(shade(boards, board % 2 ? 0.86 : 1), [0, DECK - 0.14, z], [2.6, 0.14, 3 / PLANKS]);
  }
}

/** Two leaves in the side's colour. `crest` is built on each, from its hinge at the origin toward -x. */
export function leaves(kit: Kit, bands: Paint, crest: () => void): void {
  kit.pair(() =>
    kit.with({ at: [HINGE_X, DECK, 0], motion: Motion.door }, () => {
      kit.box(SIDE, [-HINGE_X / 2, 0.04, 0], [HINGE_X - 0.02, 1.45, 0.2]);
      for (const y of [0.25, 1.05]) kit.box(bands, [-HINGE_X / 2, y, 0], [HINGE_X, 0.13, 0.26]);
      kit.with({ at: [0, 1.49, 0] }, crest);
    }),
  );
}
