import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { centreOf } from "../controls/aim.ts";
import { square } from "../controls/ground_checks.ts";
import type { Game } from "../game.ts";
import type { Panel } from "../hud/parts.ts";
import { changeSettings, settings } from "../settings.ts";
import { Cover } from "../view.ts";
import { Guide } from "./guide.ts";
import { harvests, own, type Step, select, trains, using, withSelected } from "./step.ts";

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
  const placed = (kind: "farm" | "barracks", count: number): Step => ({
    name: kind,
    ...using(kind),
    done: () => own(game, kind).length >= count,
  });
  const soldier = () => trains("melee", 0)(game) || trains("ranged", 0)(game);
  return [
    select("workers", "worker", 2),
    { name: "wood", at: () => trees, done: harvests(Cover.forest) },
    {
      name: "train",
      ...using("worker"),
      at: withSelected("town_hall"),
      done: trains("worker", game.world.value("start.workers")),
    },
    placed("farm", 2),
    placed("barracks", 1),
    { name: "soldier", ...using("melee"), at: withSelected("barracks"), done: soldier },
  ];
}

/** Walks a newcomer who skipped the tutorial through the opening of a first match. */
export function tips(game: Game): Panel {
  if (settings.tips === "off" || game.link.labels.mode !== "solo" || !game.playing) return () => null;
  const guide = new Guide(game, "tutorial.tips", openingSteps(game));
  let hidden = false;
  const hide = () => {
    guide.dismiss();
    hidden = true;
  };
  const onclick = () => {
    hide();
    changeSettings({ tips: "off" });
  };
  const close = h("button", { class: "quiet", onclick }, t("tutorial.tips.hide"));
  game.on("refresh", () => {
    if (hidden) return;
    if (!game.playing || (guide.step && settings.tips === "off")) hide();
    // Once followed to the end, tips are not given again; the last stays until it is closed.
    else if (!guide.step && settings.tips === "on") changeSettings({ tips: "off" });
  });
  const attributes = { class: "coach panel", "aria-label": t("moat.setting.tips") };
  return () =>
    !hidden && [h("section", attributes, guide.markup(), h("div", { class: "actions" }, close)), guide.arrow];
}
