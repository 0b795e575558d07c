// The tools that show where a fluid will go from one cell.

import { t } from "../../ui/i18n.ts";
import { lobs, works } from "../catalogue.ts";
import { forecastBurst, forecastPour } from "../forecast/forecast.ts";
import type { Game } from "../game.ts";
import type { Wetting } from "../render/overlay.ts";
import type { FluidName } from "../view.ts";
import { type Aim, centreOf } from "./aim.ts";
import { Memo } from "./memo.ts";
import { orderTool, type Tool } from "./tool.ts";

const FLUIDS: FluidName[] = ["water", "lava"];

export function pourTool(game: Game, fluid: FluidName): Tool {
  const { world } = game;
  const forecasts = new Memo<Wetting[]>(world);
  const take = (other: FluidName) => game.use(pourTool(game, other));
  return {
    ...orderTool(game, `pour_${fluid}`, "work", works, ({ cell }) => ({ do: "pour", to: cell, fluid })),
    again: () => take(fluid === "water" ? "lava" : "water"),
    choices: () => [
      FLUIDS.map((each) => ({ label: t(`moat.fluid.${each}`), chosen: each === fluid, choose: () => take(each) })),
    ],
    preview({ cell }, overlay) {
      overlay.cells = [{ cell, tone: fluid }];
      overlay.wetted = forecasts.get(cell.slice(), () => forecastPour(world, world.ground.index(...cell), fluid));
    },
  };
}

export function bombardTool(game: Game): Tool {
  const { world } = game;
  const forecasts = new Memo<Wetting[]>(world);
  const flood = ({ cell }: Aim) =>
    forecasts.get(cell.slice(), () => forecastBurst(world, world.ground.index(...cell), false));
  return {
    ...orderTool(
      game,
      "bombard",
      "attack",
      ({ kind }) => lobs(kind),
      ({ cell }) => ({ do: "bombard", to: cell }),
    ),
    note: (aim) => (flood(aim).length > 0 ? t("moat.hint.breaksDam") : undefined),
    preview(aim, overlay) {
      const splash = { ...centreOf(aim.cell), radius: world.value("catapult.splash"), tone: "attack" } as const;
      overlay.ranges = [...(overlay.ranges ?? []), splash];
      overlay.cells = [{ cell: aim.cell, tone: "attack" }];
      overlay.wetted = flood(aim);
    },
  };
}
