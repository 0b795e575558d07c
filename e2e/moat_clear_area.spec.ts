import { type Box, isClear, shiftToClear } from "../web/src/moat/tutorial/clear_area.ts";
import { expect, test } from "./harness/index.ts";

test("a box is moved into the open by the shortest way, whenever there is one", () => {
  let seed = 1;
  const draw = (below: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
  const boxAt = (left: number, top: number, width: number, height: number): Box => ({
    left,
    top,
    right: left + width,
    bottom: top + height,
  });
  for (let round = 0; round < 300; round++) {
    const screen = boxAt(0, 0, 10 + draw(30), 10 + draw(30));
    const panels = Array.from({ length: draw(9) }, () => boxAt(draw(40), draw(40), 1 + draw(15), 1 + draw(15)));
    const [left, top, width, height] = [draw(80) - 20, draw(80) - 20, 1 + draw(14), 1 + draw(14)];
    let shortest: number | undefined;
    for (let x = 0; x < screen.right; x++) {
      for (let y = 0; y < screen.bottom; y++) {
        if (isClear(boxAt(x, y, width, height), screen, panels))
          shortest = Math.min(shortest ?? Infinity, Math.hypot(x - left, y - top));
      }
    }
    const shift = shiftToClear(boxAt(left, top, width, height), screen, panels);
    expect(shift && Math.hypot(shift.x, shift.y), `round ${round}`).toBe(shortest);
  }
});
