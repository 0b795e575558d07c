// The HUD's pictures, as filled paths on a grid of 24.

import { type Markup, svg } from "../../ui/dom.ts";

const [WOOD, BARK, STEEL, SHADE, GOLD] = ["#dba868", "#96602f", "#dfe6ea", "#8d9ba6", "#f4bd4f"];
const [WATER, LAVA, EARTH, GRASS, RED] = ["#5fc4f0", "#ff8a3c", "#a06d41", "#8cc45a", "#ff7566"];

type Glyph = [colour: string, path: string][];

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const SPADE: Glyph = [
  [WOOD, "M19 1l4 4-1.6 1.6-1.2-1.2-8.2 8.2-1.6-1.6 8.2-8.2-1.2-1.2z"],
  [STEEL, "M8 9l7 7-4 4c-3 2.5-6 2.5-9 2-.5-3-.5-6 2-9z"],
];
const SHIELD = "M12 2l9 3v7c0 5-4 8.5-9 10.5C7 20.5 3 17 3 12V5z";
const SWORD: Glyph = [
  [STEEL, "M22 2v4L11 17l-4-4L18 2z"],
  [GOLD, "M5.5 11l7.5 7.5-2 2-2.5-2.5L4 22.5 1.5 20 6 15.5 3.5 13z"],
];
const banks = (floor: number): Glyph => [
  [EARTH, `M1 12h6v${floor}h10v-${floor}h6v11H1z`],
  [GRASS, "M1 11h6v3H1zM17 11h6v3h-6z"],
];
const bucket = (fluid: string): Glyph => [
  [BARK, "M2 8l8-7 7 9-5 4.5-2 .5z"],
  [WOOD, "M8.5 2.3L10 1l7 9-1.5 1.3z"],
  [fluid, "M13 13l3.5-3c4 2 5 6 4.5 9l2 1v3H10v-3l5-1c.5-2.5 0-4.5-2-6z"],
];

const GLYPHS = {
  wood: [
    [BARK, "M4 12L16 3c5-1 8 5 5 8l-11 10z"],
    [WOOD, disc(7.5, 16.5, 5.5)],
    [BARK, disc(7.5, 16.5, 1.8)],
  ],
  stone: [
    [SHADE, "M2 18l3-9 7-5 8 4 2 9-7 4z"],
    [STEEL, "M5 9l7-5 8 4-7 5z"],
  ],
  energy: [["#8fe3ff", "M15 1L4 14h6l-2 9L20 9h-7z"]],
  food: [
    ["#f0705a", "M12 8c6-4 11 1 9 8-2 6-6 7-9 5.5C9 23 5 22 3 16 1 9 6 4 12 8z"],
    [GRASS, "M11.5 7c0-4 2-6 6-6 0 4-2 6-6 6z"],
  ],
  population: [[STEEL, `${disc(12, 7, 4.5)}M3 22c0-12 18-12 18 0z`]],
  time: [[SHADE, "M5 2h14v4l-5 6 5 6v4H5v-4l5-6-5-6z"]],
  attack_move: SWORD,
  army: [[SHADE, SHIELD], ...SWORD],
  stop: [
    [RED, "M8 2h8l6 6v8l-6 6H8l-6-6V8z"],
    [STEEL, "M6 10h12v4H6z"],
  ],
  hold: [
    [SHADE, SHIELD],
    [STEEL, "M12 2v20.5C7 20.5 3 17 3 12V5z"],
  ],
  move: [[GRASS, "M2 9h11V3l10 9-10 9v-6H2z"]],
  dig: [...banks(8), [STEEL, "M10.5 1h3v8H17l-5 7-5-7h3.5z"]],
  fill: [...banks(8), [WOOD, "M7 15h10v5H7z"], [STEEL, "M10.5 13h3V7H17l-5-6.5L7 7h3.5z"]],
  raise: [
    [GRASS, "M1 20h22v3H1z"],
    [STEEL, "M2 3h4.5v3.5h3.2V3h4.6v3.5h3.2V3H22v17H2z"],
    [SHADE, "M2 10h20v1.2H2zM2 15h20v1.2H2zM8 11h1.2v4H8zM15 11h1.2v4H15zM11.4 16h1.2v4h-1.2z"],
  ],
  bombard: [
    [RED, "M5 18.5c0-5.5 18-5.5 18 0s-18 5.5-18 0zM8 18.5c0 2.8 12 2.8 12 0s-12-2.8-12 0z"],
    [GOLD, "M1 2c5-1 9 0 12 3l-3.5 3C7.5 4.5 5 3 1 2z"],
    [STEEL, disc(13.5, 10, 5)],
  ],
  freehand: [[STEEL, "M1 18C4 2 11 3 13 11c1.5 6 5 4 7-6l3 .6C20 21 12 22 10 12c-1-5-4-4-6 6.6z"]],
  line: [[STEEL, "M2 19.5L19.5 2 22 4.5 4.5 22z"]],
  ring: [[STEEL, "M2 3h20v18H2zM5.5 6.5v11h13v-11z"]],
  area: [[STEEL, "M2 3h20v18H2z"]],
  repair: [
    [WOOD, "M2 19.5L13 8.5l2.5 2.5-11 11z"],
    [STEEL, "M9 6l5-5 9 9-5 5z"],
  ],
  pour_water: bucket(WATER),
  pour_lava: bucket(LAVA),
  rally: [
    [WOOD, "M4 1h2.5v22H4z"],
    [GOLD, "M6.5 2H22l-4 5.5 4 5.5H6.5z"],
  ],
  cancel: [[RED, "M6 3l6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6-6-6z"]],
  spades: SPADE,
  carts: [
    [WOOD, "M1 6h17l5-3v2.5L19 8l-2 8H3z"],
    [SHADE, disc(10, 17, 5)],
    [STEEL, disc(10, 17, 1.8)],
  ],
  masonry: [
    [STEEL, "M2 4h9v5H2zM12.5 4H22v5h-9.5zM7 10.5h10v5H7zM2 17h9v5H2zM12.5 17H22v5h-9.5z"],
    [SHADE, "M2 10.5h3.5v5H2zM18.5 10.5H22v5h-3.5z"],
  ],
  boots: [
    [EARTH, "M5 4h9v9l8 4v4H5z"],
    [WOOD, "M4 2h11v4H4zM5 20h17v2H5z"],
  ],
  plating: [
    [SHADE, "M8 3c2 3 6 3 8 0l7 3-2 5-3-1v10l-6 3-6-3V10l-3 1-2-5z"],
    [STEEL, "M8 3c1 1.5 2.5 2.2 4 2.2V23l-6-3V10l-3 1-2-5z"],
  ],
  idle: [[GOLD, "M2 10h11v2.5L6 19.5h7V22H2v-2.5l7-7H2zM14 2h8v2l-4.5 4.5H22v2h-8v-2L18.5 4H14z"]],
  home: [
    [STEEL, "M5 11h14v11h-5v-6h-4v6H5z"],
    [GOLD, "M12 1l11 11H1z"],
  ],
  ping: [
    [WATER, "M12 23c-5-7-8-10-8-14a8 8 0 0 1 16 0c0 4-3 7-8 14z"],
    ["#0d171d", disc(12, 9, 3)],
  ],
  ladybird: [
    [SHADE, disc(12, 6, 4)],
    ["#f2584a", "M11.4 6.5v16a8 8 0 0 1 0-16zM12.6 6.5v16a8 8 0 0 0 0-16z"],
    ["#1a1214", [disc(8, 12, 1.6), disc(16, 12, 1.6), disc(8, 17.5, 1.6), disc(16, 17.5, 1.6)].join("")],
  ],
  menu: [[STEEL, "M3 5h18v2.5H3zM3 11h18v2.5H3zM3 17h18v2.5H3z"]],
  graphs: [[STEEL, "M3 13h4v8H3zM10 4h4v17h-4zM17 9h4v12h-4z"]],
} satisfies Record<string, Glyph>;

export type GlyphName = keyof typeof GLYPHS;

export function glyph(name: GlyphName): Markup {
  const paths = GLYPHS[name].map(([fill, d]) => svg("path", { fill, d }));
  return svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": true }, paths);
}
