import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create, render } from "../../ui/render.ts";
import type { Choice } from "../controls/tool.ts";
import type { Game } from "../game.ts";
import { glyph } from "./glyphs.ts";
import type { Panel } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

/** How to use the armed tool, what it will cost, and its settings. */
export function toolBar(game: Game): Panel {
  // The text follows the pointer, so it is rendered at each frame.
  const text = create(h("span", { class: "instruction" }));
  const putDown = h("button", { "aria-label": t("moat.putDown"), onclick: () => game.use(undefined) }, "×");
  const button = ({ label, glyph: picture, chosen, choose }: Choice) => {
    const onclick = () => {
      choose();
      game.emit("refresh");
    };
    const attributes = { key: label, "aria-pressed": chosen, onclick };
    return picture
      ? iconButton(label, glyph(picture), { ...attributes, action: "nextKind" })
      : h("button", attributes, label);
  };
  game.on("frame", () => game.tool && render(text, game.tool.hint()));
  return () => {
    const { tool } = game;
    const choices = (tool?.choices?.() ?? []).map((group) => h("span", { class: "choices" }, group.map(button)));
    return h("div", { class: "row tool-hint panel", hidden: !tool }, render(text, tool?.hint()), choices, putDown);
  };
}
