import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create, render } from "../../ui/render.ts";
import type { Aim } from "../controls/aim.ts";
import type { Pointer } from "../controls/pointer.ts";
import { heldFlood } from "../controls/scene.ts";
import type { Game } from "../game.ts";
import type { Point } from "../render/camera.ts";
import { isOnLandmark } from "../render/picking.ts";
import { Cover } from "../view.ts";

/** Beside the pointer: why the tool would fail here, or what lies under it. */
export function pointerLabel(game: Game, pointer: Pointer): Element {
  const label = create(h("p", { class: "pointer-label", hidden: true }));
  game.on("frame", () => {
    const { aim, pixel } = pointer;
    const { tool } = game;
    const problem = aim && tool?.problem?.(aim);
    const text = aim && pixel && (tool ? (problem ?? tool.note?.(aim)) : describeGround(game, aim, pixel));
    label.classList.toggle("lacking", Boolean(problem));
    label.hidden = !text;
    if (!text || !pixel) return;
    render(label, text);
    const room = game.camera.width - label.offsetWidth - 2 * label.offsetLeft;
    label.style.translate = `${Math.min(pixel.x, room)}px ${pixel.y}px`;
  });
  return label;
}

function describeGround(game: Game, aim: Aim, pixel: Point): string | undefined {
  const { world, camera } = game;
  const { ground } = world;
  if (aim.piece) return undefined;
  if (isOnLandmark(world, camera, pixel.x, pixel.y))
    return t("moat.landmark", { name: world.opening.landmark?.builder || t("common.deletedPlayer") });
  const index = ground.index(...(aim.deposit ?? aim.cell));
  const resource = ground.cover[index] === Cover.forest ? "wood" : "stone";
  if (aim.deposit) return t(`moat.amount.${resource}`, { amount: ground.amount[index] });
  if (ground.rise(index) <= 0) return undefined;
  if (heldFlood(world, aim).length > 0) return t("moat.dam");
  const health = ground.rise(index) * world.value("ground.rampart_hp") - ground.wear(index);
  return t("moat.rampart", { name: game.sideName(ground.builder(index)), health });
}
