import { type Markup, svg } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { terrainName } from "./art.ts";
import { points } from "./format.ts";
import { at, terrains } from "./model.ts";

export interface Shape {
  /** By terrain, in points. */
  values: number[];
  class: string;
}

const centreValue = 50;
const edgeValue = 86;
const radius = 62;

function corner(index: number, reach: number): [number, number] {
  const angle = (index / terrains.length) * 2 * Math.PI;
  return [Math.sin(angle) * reach, -Math.cos(angle) * reach];
}

function outline(values: number[]): string {
  const reach = (value: number) => Math.max(0, Math.min(1, (value - centreValue) / (edgeValue - centreValue)));
  return values.map((value, index) => corner(index, radius * reach(value)).join()).join(" ");
}

/** Draws strength on the six terrains. The figures, if any, are written at the corners. */
export function radar(title: string, shapes: Shape[], figures?: number[]): Markup {
  const spoken = figures?.map((value, index) => `${terrainName(at(terrains, index))} ${points(value)}`) ?? [];
  const scale = t("echelon.strength.scale", { low: centreValue, high: edgeValue });
  return svg(
    "svg",
    { class: "radar", viewBox: "-112 -92 224 200", role: "img", "aria-label": [title, scale, ...spoken].join(", ") },
    [86, 74, 62].map((ring) => svg("polygon", { class: "radar-ring", points: outline(terrains.map(() => ring)) })),
    shapes.map((shape) => svg("polygon", { class: `radar-shape ${shape.class}`, points: outline(shape.values) })),
    terrains.map((terrain, index) => {
      const [x, y] = corner(index, radius + (index % 3 === 0 ? 17 : 29));
      return svg(
        "text",
        { x, y: figures ? y - 2 : y + 4 },
        svg("tspan", { class: `on-${terrain}` }, t(`echelon.terrain.${terrain}.short`)),
        figures && svg("tspan", { x, dy: 11 }, points(at(figures, index))),
      );
    }),
    svg("text", { class: "radar-scale", x: 0, y: 104 }, scale),
  );
}
