import { lineChart } from "../../ui/chart.ts";
import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { card } from "./parts.ts";

interface Line {
  name: string;
  points: [year: number, value: number][];
}

/** A card with figures by season, once there are two. Its axis starts at `floor`, or lower if a figure does. */
export function yearChart(title: string, unit: string, lines: Line[], floor = 0): Child {
  const all = lines.flatMap(({ points }) => points);
  if (lines[0].points.length < 2) return null;
  const first = Math.min(...all.map(([year]) => year));
  const chart = lineChart({
    title,
    units: { x: t("office.column.year"), y: unit },
    lines: lines.map(({ points }, side) => ({ side, points: points.map(([year, value]) => [year - first, value]) })),
    floor: Math.min(floor, ...all.map(([, value]) => value)),
    formatX: (x) => String(first + x),
    xSteps: [1, 2, 5, 10, 20],
  });
  const legend = lines.map(({ name }, side) => h("span", null, h("i", { class: `swatch side-${side}` }), name));
  return card(title, chart, lines.length > 1 && h("p", { class: "legend" }, legend));
}
