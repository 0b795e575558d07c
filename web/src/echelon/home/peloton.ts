import { type Markup, svg } from "../../ui/dom.ts";
import { kits } from "../shared/art.ts";
import { at } from "../shared/model.ts";

const riders = 6;

/** Draws riders in an echelon, each sheltered behind and beside the one ahead. */
export function peloton(): Markup {
  return svg(
    "svg",
    { class: "peloton", viewBox: "0 0 480 170", "aria-hidden": true },
    svg("path", { class: "far", d: "M0 120 70 62 110 86 190 14 250 70 300 40 370 92 420 66 480 120Z" }),
    svg("path", { class: "near", d: "M0 124Q90 78 180 108T340 100T480 124Z" }),
    svg("path", { class: "road", d: "M0 122H480V170H0Z" }),
    Array.from({ length: riders }, (_, place) => cyclist(place)),
  );
}

function cyclist(place: number): Markup {
  const [main, trim] = at(kits, riders - 1 - place);
  const line = (d: string, stroke: string, width: number) => svg("path", { d, stroke, "stroke-width": width });
  const leg = place % 2 === 0 ? "M-9-45 6-33-1-15" : "M-9-45 4-29-6-9";
  return svg(
    "g",
    { class: "cyclist", transform: `translate(${78 + place * 62} ${131 + place * 6.5})` },
    [-22, 24].map((cx) => svg("circle", { cx, cy: -14, r: 14, stroke: "#c9d6db", "stroke-width": 2 })),
    line("M-22-14H-3L-10-38ZM-3-14 18-37H-9M24-14 17-40H24q5 3 0 7", main, 2.2),
    line(leg, "#e3b590", 5),
    line("M-9-45 0-37", "#0d171d", 8),
    line("M14-54 16-43 25-40", "#e3b590", 3.6),
    line("M-8-47Q0-57 13-54", main, 10),
    line("M2-58.5V-50", trim, 3),
    svg("circle", { cx: 24, cy: -57, r: 4.6, fill: "#e3b590" }),
    line("M19-61Q24-64 29-60", main, 4.5),
  );
}
