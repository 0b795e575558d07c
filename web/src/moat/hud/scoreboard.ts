import { h, icon } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { EVERYONE, RESOURCES, type Standing } from "../view.ts";
import { glyph } from "./glyphs.ts";
import { rebuild, setText, swatch } from "./parts.ts";

/** The sides, team by team. An onlooker also gets their stocks, and picks whose fog to see. */
export function scoreboard(game: Game): HTMLElement {
  const { world, link } = game;
  const onlooker = link.role !== "player";
  const sides = world.opening.sides.map((party, side) => ({ ...party, side })).sort((a, b) => a.team - b.team);
  const watch = (side: number, ...face: (Node | string)[]) =>
    h("button", { "data-side": side, onclick: () => link.request({ type: "side", side }) }, face);

  const rows = sides.map(({ side, race, team }, place) => {
    const label = h("bdi", null, game.sideName(side));
    const name = [swatch(side), label, icon(race)];
    const figures = h("span", { class: "figures" });
    const opensTeam =
      place > 0 && sides[place - 1]?.team !== team && new Set(sides.map((other) => other.team)).size < sides.length;
    const who = onlooker ? watch(side, ...name) : h("span", { class: "who" }, name);
    who.title = t(`race.${race}`);
    return { side, label, figures, element: h("li", { class: opensTeam && "next-team" }, who, figures) };
  });
  const note = h("small", { hidden: true });
  const board = h(
    "section",
    { class: "scoreboard panel", "aria-label": t("moat.sides") },
    h(
      "ul",
      null,
      rows.map(({ element }) => element),
      onlooker && h("li", null, watch(EVERYONE, icon("eye"), t("moat.noFog"))),
    ),
    note,
  );

  game.on("refresh", () => {
    const seconds = link.role === "spectator" ? Math.round((link.table?.delayMs ?? 0) / 1000) : 0;
    note.hidden = seconds === 0;
    setText(note, t("moat.delayed", { seconds }));
    for (const { side, label, element, figures } of rows) {
      setText(label, game.sideName(side));
      const standing = world.standings[side] ?? { side };
      const seats = link.table?.seats.filter((seat) => seat.side === side) ?? [];
      const away = seats.length > 0 && seats.every((seat) => seat.presence !== "present");
      element.classList.toggle("out", standing.out === true);
      if (onlooker && standing.stock && !standing.out) showStock(figures, standing);
      else rebuild(figures, [standing.out, away], () => (standing.out ? t("moat.out") : away && t("moat.away")));
    }
    for (const button of board.querySelectorAll("button"))
      button.ariaPressed = String(Number(button.dataset.side) === world.side);
  });
  return board;
}

function showStock(figures: HTMLElement, { stock, population = 0 }: Standing): void {
  const names = [...RESOURCES, "population"] as const;
  rebuild(figures, "stock", () =>
    names.map((name) => h("span", { title: t(`resource.${name}`) }, glyph(name), h("span"))),
  );
  figures.querySelectorAll(".glyph + span").forEach((figure, column) => {
    const name = names[column] ?? "population";
    setText(figure, formatNumber(name === "population" ? population : (stock?.[name] ?? 0)));
  });
}
