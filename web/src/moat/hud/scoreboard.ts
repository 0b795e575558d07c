import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { EVERYONE, RESOURCES, type Standing } from "../view.ts";
import { glyph } from "./glyphs.ts";
import { swatch } from "./parts.ts";

/** The sides, team by team. An onlooker also gets their stocks, and picks whose fog to see. */
export function scoreboard(game: Game): Markup {
  const { world, link } = game;
  const onlooker = link.role !== "player";
  const sides = world.opening.sides.map((party, side) => ({ ...party, side })).sort((a, b) => a.team - b.team);
  const hasTeams = new Set(sides.map(({ team }) => team)).size < sides.length;
  const watch = (side: number, face: Child, title?: string) => {
    const onclick = () => link.request({ type: "side", side });
    return h("button", { "data-side": side, "aria-pressed": side === world.side, title, onclick }, face);
  };
  const rows = sides.map(({ side, race, team }, place) => {
    const standing = world.standings[side] ?? { side };
    const name = [swatch(side), h("bdi", { class: "clipped" }, game.sideName(side)), icon(race)];
    const title = t(`race.${race}`);
    const opensTeam = hasTeams && place > 0 && sides[place - 1].team !== team;
    return h(
      "li",
      { class: `${opensTeam ? "next-team" : ""} ${standing.out ? "out" : ""}` },
      onlooker ? watch(side, name, title) : h("span", { class: "who", title }, name),
      h("span", { class: "figures" }, figures(game, standing)),
    );
  });
  const seconds = link.role === "spectator" ? Math.round((link.table?.delayMs ?? 0) / 1000) : 0;
  return h(
    "section",
    { class: "scoreboard panel", "aria-label": t("moat.sides") },
    h("ul", null, rows, onlooker && h("li", null, watch(EVERYONE, [icon("eye"), t("moat.noFog")]))),
    seconds > 0 && h("small", null, t("moat.delayed", { seconds })),
  );
}

function figures({ link }: Game, { side, out, stock, population = 0 }: Standing): Child {
  if (out) return t("moat.out");
  if (link.role !== "player" && stock) {
    const amounts = { ...stock, population };
    return [...RESOURCES, "population" as const].map((name) =>
      h("span", { title: t(`resource.${name}`) }, glyph(name), h("span", null, formatNumber(amounts[name] ?? 0))),
    );
  }
  const seats = link.table?.seats.filter((seat) => seat.side === side) ?? [];
  return seats.length > 0 && seats.every((seat) => seat.presence !== "present") && t("moat.away");
}
