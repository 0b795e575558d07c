import type { SideNotes } from "../../match/protocol.ts";
import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { markLayer } from "./bot_marks.ts";
import { formatTicks, type Panel, swatch } from "./parts.ts";

/** The marks with a text that each bot gets a button for. */
const LISTED_MARKS = 6;

/** What the bots of a replay said, and their marks on the map. Without notes there is nothing. */
export function botNotes(game: Game): { panel: Panel; marks: Element } {
  let sides: readonly SideNotes[] = [];
  let showsMarks = true;
  game.link.on("notes", (notes) => {
    sides = notes;
    game.emit("refresh");
  });
  const onclick = () => {
    showsMarks = !showsMarks;
    game.emit("refresh");
  };
  const panel = () =>
    sides.length > 0 &&
    h(
      "section",
      { class: "bot-notes panel", "aria-label": t("botNotes.title"), tabindex: 0 },
      h(
        "header",
        null,
        h("b", null, t("botNotes.title")),
        h("button", { "aria-pressed": showsMarks, onclick }, t("botNotes.marks")),
      ),
      sides.map((notes) => sideNotes(game, notes)),
    );
  return { panel, marks: markLayer(game, () => (showsMarks ? sides : [])) };
}

function sideNotes(game: Game, { side, texts = [], marks = [], current }: SideNotes) {
  const lines = texts.map(({ tick, text }, index) =>
    h(
      "li",
      { class: current && index === texts.length - 1 ? "current" : "" },
      h("span", null, formatTicks(tick)),
      h("bdi", null, text),
    ),
  );
  const places = marks
    .filter(({ text }) => text)
    .slice(0, LISTED_MARKS)
    .map(({ at: [x, y], text }) =>
      h("button", { onclick: () => game.lookAt({ x: x + 0.5, y: y + 0.5 }) }, h("bdi", { class: "clipped" }, text)),
    );
  return h(
    "div",
    { key: side },
    h("p", { class: "who" }, swatch(side), h("bdi", { class: "clipped" }, game.sideName(side))),
    places.length > 0 && h("p", { class: "places" }, places),
    h("ol", null, lines.reverse()),
    texts.length + marks.length === 0 && h("small", null, t("botNotes.none")),
  );
}
