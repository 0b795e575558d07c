import { h, type Markup, svg } from "./dom.ts";
import { formatNumber } from "./i18n.ts";

export interface Chart {
  /** What it shows, for those who cannot see it. */
  title: string;
  /** What each axis counts. */
  units: { x: string; y: string };
  /** Each line takes the colour of its side. The x axis starts at 0. */
  lines: { side: number; points: [x: number, y: number][] }[];
  /** The y axis starts at the mark under this, or at 0. */
  floor?: number;
  formatX(x: number): string;
  /** Distances between two marks of the x axis, from which the first that fits is taken. */
  xSteps: readonly number[];
  /** An x to mark. */
  cursor?: number | undefined;
  onPick?: ((x: number) => void) | undefined;
}

/** Its text shrinks with it, so a phone gets a narrower drawing. */
const [WIDTH, HEIGHT] = [matchMedia("(width < 36rem)").matches ? 300 : 640, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, WIDTH - 20, 10, HEIGHT - 24];
const MOST_MARKS = 6;

function marks(start: number, end: number, step: number): number[] {
  return Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, count) => start + count * step);
}

export function lineChart({ title, units, lines, floor = 0, formatX, xSteps, cursor, onPick }: Chart): Markup {
  const points = lines.flatMap((line) => line.points);
  const [lastX, highest] = [0, 1].map((axis) => points.reduce((most, point) => Math.max(most, point[axis]), 1));
  const xStep = xSteps.find((step) => lastX / step <= MOST_MARKS) ?? lastX;
  const decade = 10 ** Math.max(0, Math.floor(Math.log10((highest - floor) / 4)));
  const yStep = decade * ([1, 2, 5].find((digit) => (highest - floor) / (digit * decade) <= 4) ?? 10);
  const bottomY = Math.floor(floor / yStep) * yStep;
  const topY = Math.max(Math.ceil(highest / yStep) * yStep, bottomY + yStep);
  const across = (x: number) => LEFT + ((RIGHT - LEFT) * x) / lastX;
  const down = (y: number) => BOTTOM - ((BOTTOM - TOP) * (y - bottomY)) / (topY - bottomY);

  const onclick = ({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) * WIDTH) / width - LEFT) / (RIGHT - LEFT);
    onPick?.(Math.max(0, Math.min(1, share)) * lastX);
  };
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const plot = svg(
    "svg",
    { class: onPick ? "chart pickable" : "chart", viewBox, role: "img", "aria-label": title, onclick },
    marks(bottomY, topY, yStep).map((y) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: down(y), y2: down(y) }),
      svg("text", { x: LEFT - 6, y: down(y) + 4, "text-anchor": "end" }, formatNumber(y)),
    ]),
    marks(0, lastX, xStep).map((x) =>
      svg("text", { x: across(x), y: HEIGHT - 6, "text-anchor": "middle" }, formatX(x)),
    ),
    lines.map(({ side, points }) =>
      svg("polyline", { class: `side-${side}`, points: points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ") }),
    ),
    cursor !== undefined &&
      svg("line", { class: "cursor", x1: across(cursor), x2: across(cursor), y1: TOP, y2: BOTTOM }),
  );
  return h(
    "div",
    null,
    h("p", { class: "chart-unit" }, units.y),
    plot,
    h("p", { class: "chart-unit across" }, units.x),
  );
}

/** The buttons that choose what a chart shows. */
export function chartTabs<T>(items: T[], shown: T, label: (item: T) => string, show: (item: T) => unknown): Markup {
  const tab = (item: T) =>
    h(
      "button",
      { type: "button", class: "small", "aria-pressed": item === shown, onclick: () => show(item) },
      label(item),
    );
  return h("div", { class: "graph-tabs" }, items.map(tab));
}
