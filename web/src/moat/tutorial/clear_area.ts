// Finds room on the screen between the HUD's panels.

import type { Point } from "../render/camera.ts";

/** In pixels. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Edges that are this near count as touching, not as overlapping. */
const TOLERANCE = 0.01;

export function boxAround(points: readonly Point[], margin: number): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return grown(
    { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) },
    margin,
  );
}

export function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** Whether a box is wholly on the screen, and under no panel. */
export function isClear(box: Box, screen: Box, panels: readonly Box[]): boolean {
  const { left, top, right, bottom } = grown(box, -TOLERANCE);
  const onScreen = left >= screen.left && right <= screen.right && top >= screen.top && bottom <= screen.bottom;
  const covers = (panel: Box) => left < panel.right && right > panel.left && top < panel.bottom && bottom > panel.top;
  return onScreen && !panels.some(covers);
}

/** The shortest move that makes a box clear, if it fits anywhere. On each axis that is no move, or one up to an edge. */
export function shiftToClear(box: Box, screen: Box, panels: readonly Box[]): Point | undefined {
  const moves = (low: "left" | "top", high: "right" | "bottom") => [
    0,
    screen[low] - box[low],
    screen[high] - box[high],
    ...panels.flatMap((panel) => [panel[low] - box[high], panel[high] - box[low]]),
  ];
  if (isClear(box, screen, panels)) return { x: 0, y: 0 };
  return moves("left", "right")
    .flatMap((x) => moves("top", "bottom").map((y) => ({ x, y })))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))
    .find(({ x, y }) =>
      isClear({ left: box.left + x, top: box.top + y, right: box.right + x, bottom: box.bottom + y }, screen, panels),
    );
}
