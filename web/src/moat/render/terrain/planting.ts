import { Cover, Fluid, Marks } from "../../view.ts";
import { LEVEL } from "../dimensions.ts";
import { Floats } from "../gl/batch.ts";
import { scatter } from "../noise.ts";
import { shade, soilColour } from "../palette.ts";
import { SCENERY, type SceneryName } from "../pieces/scenery.ts";
import type { Relief } from "../relief.ts";
import { PATCH } from "./patch_shape.ts";

export const SCENERY_FLOATS = 8;
export const SCENERY_NAMES = Object.keys(SCENERY) as SceneryName[];
const TREES: SceneryName[] = ["oak", "fir", "pine", "emberwood"];
/** By biome. */
const FLOWERS = [
  [0xffffff, 0xffe36b],
  [0xc9b6ff, 0xf3a6d0],
  [0xb58ad6, 0xffffff],
  [0xff8a3c, 0xffb347],
];

/** How large a deposit is drawn: whole when full, and still plain to see at its last load. */
function depositSize(amount: number, full: number): number {
  return 0.38 + 0.62 * Math.min(1.25, amount / full);
}

/** The instances of everything that stands on one patch. */
export class Planting {
  readonly lists = new Map(SCENERY_NAMES.map((name) => [name, new Floats()]));
  /** Where fluid spurts: x, height, y, and the Fluid, negated for a mere ember. */
  readonly vents = new Floats();

  constructor(
    private readonly relief: Relief,
    private readonly grassy: boolean,
  ) {}

  plant(left: number, top: number): void {
    for (const list of this.lists.values()) list.length = 0;
    this.vents.length = 0;
    for (let y = top; y < top + PATCH; y++) {
      for (let x = left; x < left + PATCH; x++) if (this.relief.level(x, y) >= 0) this.plantCell(x, y);
    }
  }

  private plantCell(x: number, y: number): void {
    const { world } = this.relief;
    const { ground } = world;
    const index = ground.index(x, y);
    const amount = ground.amount[index];
    const biome = ground.biome[index];
    const cover = ground.cover[index];
    const luck = scatter(x, y, 3);
    const tint = shade(0xffffff, 0.84 + 0.16 * scatter(x, y, 4));
    const variety = 0.88 + 0.24 * luck;
    if (cover === Cover.forest) {
      const size = depositSize(amount, world.value("map.wood") || amount) * variety;
      this.add(TREES[biome], x, y, 0.36, size, luck > 0.8 ? tint & 0xffffb0 : tint);
    } else if (cover === Cover.quarry) {
      this.add("rock", x, y, 0.2, depositSize(amount, world.value("map.stone") || amount) * variety * 0.95, tint);
    } else if (cover === Cover.obsidian) {
      this.add("obsidian", x, y, 0.15, depositSize(amount, world.value("fluid.obsidian") || amount), tint);
    } else if (ground.fluid[index] !== Fluid.dry) {
      this.vent(x, y, index, luck);
    } else if (
      this.grassy &&
      luck < 0.15 &&
      cover === Cover.soil &&
      ground.rise(index) === 0 &&
      !ground.decked[index]
    ) {
      const flower = luck < 0.025 ? FLOWERS[biome][Math.floor(luck * 1000) % 2] : undefined;
      this.add("tuft", x, y, 0.35, 0.8 + luck * 3, flower ?? shade(soilColour(ground, index), 1.08));
    }
  }

  private vent(x: number, y: number, index: number, luck: number): void {
    const { ground } = this.relief.world;
    const fluid = ground.fluid[index];
    const height = this.relief.surface(x, y) * LEVEL + 0.2;
    if (ground.marks[index] & Marks.source) this.vents.push(x + 0.5, height, y + 0.5, fluid);
    else if (fluid === Fluid.lava && luck < 0.2) this.vents.push(x + 0.5, height, y + 0.5, -fluid);
  }

  private add(name: SceneryName, x: number, y: number, stray: number, size: number, tint: number): void {
    const list = this.lists.get(name);
    const atX = x + 0.5 + (scatter(x, y, 5) - 0.5) * stray;
    const atY = y + 0.5 + (scatter(x, y, 6) - 0.5) * stray;
    list?.push(atX, this.relief.level(x, y) * LEVEL, atY, scatter(x, y, 7) * 2 * Math.PI);
    list?.pushColour(tint, size);
  }
}
