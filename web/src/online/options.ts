/** A lobby's options: fields for its host, plain text for the others. */
import { mapField } from "../moat/maps/picker.ts";
import { type Child, h } from "../ui/dom.ts";
import { type Choice, dropdown } from "../ui/fields.ts";
import { t } from "../ui/i18n.ts";
import { act } from "./actions.ts";
import type { LobbyView } from "./lobby_view.ts";
import { sizeName, tickBox } from "./parts.ts";
import type { Options } from "./state.ts";

const MAX_SIDES = 8;
const MAX_TEAMS = 4;
const TILES = 25;
const NO_TILE = -1;

let latest: Options;

function range(first: number, last: number, text: (value: number) => string): Choice<number>[] {
  return Array.from({ length: last - first + 1 }, (_, index) => [first + index, text(first + index)]);
}

export function optionFields({ room: { id, options, takesObservers }, choices, hosting }: LobbyView): Child {
  latest = options;
  const change = (changed: Partial<Options>) => {
    const next = { ...latest, ...changed };
    const teams = Math.min(next.teams ?? 0, next.sides);
    const tile = teams > 0 || next.tile === NO_TILE ? undefined : next.tile;
    // A code holds its size, and the map of a match for a tile is secret.
    const keepsMap = tile === undefined && ("map" in changed || !("size" in changed));
    latest = { ...next, teams, tile, map: keepsMap ? next.map : undefined };
    return act("PUT /api/lobbies/{id}/options", { id, body: latest });
  };
  const field = (name: keyof Options, label: string, value: number, entries: Choice<number>[]) =>
    h(
      "div",
      { class: `field option-${name}` },
      h("span", null, label),
      hosting
        ? dropdown({ key: name, "aria-label": label }, entries, value, (chosen) => change({ [name]: chosen }))
        : h("b", null, entries.find(([entry]) => entry === value)?.[1] ?? value),
    );
  const { size = 0 } = options;
  const sizes = [...new Set([...choices.sizes, size])].sort((a, b) => a - b);
  return [
    field("teams", t("lobby.layout"), options.teams ?? 0, [
      [0, t("lobby.freeForAll")],
      ...range(2, Math.min(MAX_TEAMS, options.sides), (count) => t("lobby.teams", { count })),
    ]),
    field("sides", t("lobby.sides"), options.sides, range(2, MAX_SIDES, String)),
    field(
      "size",
      t("common.mapSize"),
      size,
      sizes.map((size) => [size, sizeName({ size })]),
    ),
    options.tile === undefined &&
      mapField({
        code: options.map,
        size,
        sides: options.sides,
        tuning: options.tuning,
        onChoose: hosting ? (map) => change({ map: map?.code, size: map?.size ?? latest.size }) : undefined,
      }),
    field("tuning", t("common.tuning"), options.tuning ?? 0, [
      [0, t("lobby.activeTuning")],
      ...choices.tunings.map(
        ({ number, name, shipped }): Choice<number> => [number, shipped ? t(`tuningName.${name}`) : name],
      ),
    ]),
    !options.teams &&
      field("tile", t("lobby.tile"), options.tile ?? NO_TILE, [
        [NO_TILE, t("lobby.noTile")],
        ...range(0, TILES - 1, (tile) => t(`tile.${tile}`)),
      ]),
    hosting
      ? tickBox("shared", t("lobby.shared"), options.shared === true, (shared) => change({ shared }))
      : options.shared && h("p", { class: "tick" }, t("lobby.shared")),
    hosting &&
      options.tile === undefined &&
      tickBox("observers", t("lobby.takesObservers"), takesObservers, (allowed) =>
        act("PUT /api/lobbies/{id}/observers", { id, body: { allowed } }),
      ),
  ];
}
