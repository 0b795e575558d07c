import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { EVERYONE, type Standing } from "../view.ts";
import type { Onlooker } from "../watch/onlooker.ts";
import { swatch } from "./parts.ts";
import { tooltipTitle, withTooltip } from "./tooltip.ts";

const NAMED_OBSERVERS = 8;

/** The sides, team by team. An onlooker also compares them, and picks whose fog to see. */
export function scoreboard(game: Game, onlooker: Onlooker | undefined): Markup {
  const { world, link } = game;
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
      h("span", { class: "figures" }, figures(game, standing, onlooker)),
    );
  });
  const seconds = link.role === "spectator" && !link.observes ? Math.round((link.table?.delayMs ?? 0) / 1000) : 0;
  const { names } = link.connection.observers;
  const observers = names.length > NAMED_OBSERVERS ? t("moat.observers", { count: names.length }) : names.join(", ");
  return h(
    "section",
    { class: `scoreboard panel${onlooker ? " onlooker" : ""}`, "aria-label": t("moat.sides") },
    onlooker?.comparison.tabs(),
    h("ul", null, rows),
    onlooker && h("div", { class: "viewing" }, watch(EVERYONE, [icon("eye"), t("moat.noFog")]), followButton(onlooker)),
    seconds > 0 && h("small", null, t("moat.delayed", { seconds })),
    !onlooker &&
      names.length > 0 &&
      h("small", { class: "observed" }, icon("eye"), " ", t("moat.observedBy", { names: observers })),
  );
}

function followButton({ follower }: Onlooker): Markup {
  const listeners = withTooltip(() => [
    tooltipTitle(t("moat.action.follow"), "follow"),
    h("p", null, t("moat.help.follow")),
  ]);
  return h(
    "button",
    { "aria-pressed": follower.isOn, onclick: () => follower.toggle(), ...listeners },
    icon("target"),
    t("moat.action.follow"),
  );
}

function figures({ link }: Game, { side, out }: Standing, onlooker: Onlooker | undefined): Child {
  if (out) return t("moat.out");
  if (onlooker) return onlooker.comparison.row(side);
  const seats = link.table?.seats.filter((seat) => seat.side === side) ?? [];
  return seats.length > 0 && seats.every((seat) => seat.presence !== "present") && t("moat.away");
}
