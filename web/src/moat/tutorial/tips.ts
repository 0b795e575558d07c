import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { centreOf } from "../controls/aim.ts";
import { square } from "../controls/ground_checks.ts";
import type { Game } from "../game.ts";
import type { Panel } from "../hud/parts.ts";
import { changeSettings, settings } from "../settings.ts";
import { type BuildingKind, Cover } from "../view.ts";
import { select, WORKERS } from "./advice.ts";
import { gathered, harvests, own, SOLDIERS, trained } from "./facts.ts";
import { Guide } from "./guide.ts";
import type { Situation, Step } from "./step.ts";

/** Every start has a grove this near. */
const GROVE_REACH = 12;

function nearestTrees({ world: { ground, opening } }: Game) {
  const [x, y] = opening.home;
  const [nearest] = square([x - GROVE_REACH, y - GROVE_REACH], 2 * GROVE_REACH + 1)
    .filter((cell) => ground.contains(...cell) && ground.cover[ground.index(...cell)] === Cover.forest)
    .sort((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
  return nearest && centreOf(nearest);
}

function openingSteps(game: Game): Step[] {
  const trees = nearestTrees(game);
  const unselected = (now: Situation, kind: BuildingKind) =>
    now.selected.some((piece) => piece.kind === kind) ? undefined : own(now, kind)[0];
  const placed = (kind: "farm" | "barracks", count: number): Step => ({
    done: (now) => own(now, kind).length >= count,
    advise: () => ({ text: `tips.${kind}`, command: kind }),
  });
  return [
    {
      done: (now) => harvests(now, Cover.forest) || gathered(now, "wood") > 0,
      advise: (now) => select(now, { ...WORKERS, ask: { text: "tips.workers" } }) ?? { text: "tips.wood", at: trees },
    },
    {
      done: (now) => trained(now, "worker") > now.world.value("start.workers"),
      advise: (now) => ({ text: "tips.train", command: "worker", at: unselected(now, "town_hall") }),
    },
    placed("farm", 2),
    placed("barracks", 1),
    {
      done: (now) => trained(now, ...SOLDIERS) > 0,
      advise: (now) => ({ text: "tips.soldier", command: "melee", at: unselected(now, "barracks") }),
    },
  ];
}

/** Walks a newcomer who skipped the tutorial through the opening of a first match. */
export function tips(game: Game): Panel {
  if (settings.tips === "off" || game.link.labels.mode !== "solo" || !game.playing) return () => null;
  const guide = new Guide(game, "tips", openingSteps(game), false);
  const hide = () => {
    guide.silent = true;
  };
  const onclick = () => {
    hide();
    changeSettings({ tips: "off" });
  };
  const close = h("button", { class: "quiet", onclick }, t("tutorial.tips.hide"));
  game.on("refresh", () => {
    if (guide.silent) return;
    if (!game.playing || guide.advice?.lost || (guide.advice && settings.tips === "off")) hide();
    // Once followed to the end, tips are not given again; the last stays until it is closed.
    else if (!guide.advice && settings.tips === "on") changeSettings({ tips: "off" });
  });
  const attributes = { class: "coach panel", "aria-label": t("moat.setting.tips") };
  return () =>
    !guide.silent && [
      h("section", attributes, guide.markup(), h("div", { class: "actions" }, guide.showButton(), close)),
      guide.arrow,
    ];
}
