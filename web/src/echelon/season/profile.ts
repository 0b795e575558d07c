import { h, type Markup, svg } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import type { Race } from "./model.ts";

/** Heights along a day's road, from 0 to 100. Races of one terrain vary around the same outline. */
const OUTLINES: Record<string, number[]> = {
  flat: [12, 15, 12, 17, 13, 15, 11, 13, 11],
  hilly: [14, 34, 18, 40, 20, 36, 19, 30, 44],
  medium_mountain: [16, 30, 58, 28, 40, 66, 36, 54, 30],
  mountain: [14, 30, 76, 36, 54, 86, 44, 62, 100],
  cobbles: [14, 20, 14, 24, 14, 22, 14, 25, 14],
  time_trial: [12, 14, 19, 24, 22, 17, 14, 13, 12],
};

function outline(terrain: string, seed: number, roughness: number): string {
  const heights = OUTLINES[terrain].flatMap((height, at, all) => {
    const next = all[at + 1];
    return next === undefined ? [height] : [0, 1, 2].map((part) => height + ((next - height) * part) / 3);
  });
  const points = heights.map((height, at) => {
    const jitter = (Math.sin(seed + at * at * 1.7) + 1) * roughness;
    return `${((100 * at) / (heights.length - 1)).toFixed(1)},${(102 - height * (1 - jitter)).toFixed(1)}`;
  });
  return `0,102 ${points.join(" ")} 100,102`;
}

export function stageProfile(terrain: string, seed = 0, roughness = 0, summit = 100, isDimmed = false): Markup {
  const points = outline(terrain, seed, roughness);
  return svg(
    "svg",
    {
      class: `stage-profile on-${terrain} ${isDimmed ? "dimmed" : ""}`,
      viewBox: `0 ${100 - summit} 100 ${summit + 2}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    svg("polygon", { points }),
  );
}

export function routeInWords(race: Race): string {
  const [only] = race.stages;
  if (race.stages.length === 1) return t(`echelon.terrain.${only}`);
  return [...new Set(race.stages)]
    .map((terrain) => `${t(`echelon.terrain.${terrain}`)} × ${race.stages.filter((stage) => stage === terrain).length}`)
    .join(" · ");
}

/** The whole race as one road, a colour for each day's terrain. */
export function raceProfile(race: Race, size: "large" | "small", shown?: number): Markup {
  const seed = new Date(race.date).getUTCDate() + race.name.length;
  const roughness = size === "large" && race.stages.length < 10 ? 0.1 : 0;
  // A large profile is cropped to its highest point, or a flat race would leave a hole in the page.
  const summit = size === "large" ? Math.max(...race.stages.flatMap((terrain) => OUTLINES[terrain])) : 100;
  const style = { "--summit": summit };
  return h(
    "div",
    { class: `race-profile ${size}-profile`, role: "img", "aria-label": routeInWords(race), style },
    race.stages.map((terrain, day) =>
      stageProfile(terrain, seed + day, roughness, summit, shown !== undefined && day !== shown),
    ),
  );
}
