import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { kindName, productionShare } from "../catalogue.ts";
import { lookAtPieces } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import { raceOf } from "../render/placement.ts";
import type { Kind } from "../view.ts";
import { instruction } from "../wording.ts";
import { counters, pictureOf, statistics } from "./facts.ts";
import { formatTicks, meter, swatch } from "./parts.ts";
import { iconButton } from "./tooltip.ts";

/** A larger selection shows one tile for each kind. */
const MOST_TILES = 16;

/** What is selected: one piece in detail, with its queue, or a tile for each of several. */
export function selectionPanel(game: Game): Markup {
  const { pieces } = game.selection;
  const attributes = { class: "selection panel", "aria-label": t("moat.selection"), hidden: pieces.length === 0 };
  return h("section", attributes, pieces.length === 1 ? details(game, pieces[0]) : tiles(game, pieces));
}

function healthMeter(pieces: Piece[]): Markup {
  const total = (field: "hp" | "max_hp") => pieces.reduce((sum, { state }) => sum + state[field], 0);
  return meter("health", total("hp") / total("max_hp"));
}

function details(game: Game, piece: Piece) {
  const { world } = game;
  return [
    iconButton(
      t("moat.action.centre"),
      pictureOf(world, piece.kind, piece.side),
      {
        class: "tile portrait",
        help: kindName(piece.kind, raceOf(world, piece.side)),
        action: "centre",
        onclick: () => lookAtPieces(game, [piece]),
      },
      counters(world, piece.kind),
    ),
    h(
      "div",
      { class: "details" },
      h(
        "p",
        { class: "name" },
        h("b", null, kindName(piece.kind, raceOf(world, piece.side))),
        h("small", null, swatch(piece.side), game.sideName(piece.side)),
      ),
      h(
        "p",
        { class: "vitality" },
        healthMeter([piece]),
        h("small", null, `${piece.state.hp} / ${piece.state.max_hp}`),
      ),
      h("p", { class: "status" }, describe(game, piece)),
      piece.state.queue ? queue(game, piece) : statistics(world, piece.kind, ["damage", "range", "speed", "sight"]),
    ),
  ];
}

function queue(game: Game, building: Piece): Markup {
  const { world, orders, link } = game;
  const item = (kind: Kind, place: number) => {
    const progress = place === 0 && meter("progress", productionShare(world, kind, building.state.ready_at ?? 0));
    return iconButton(
      t("moat.cancelItem", { item: kindName(kind) }),
      [pictureOf(world, kind, building.side), progress],
      {
        disabled: !link.commands(building.side),
        onclick: () => orders.give({ do: "cancel", kind }, [building]),
      },
    );
  };
  return h("div", { class: "queue" }, building.state.queue?.map(item));
}

function tiles(game: Game, pieces: Piece[]): Markup {
  const { world, selection } = game;
  const stacks = new Map<string, [Piece, ...Piece[]]>();
  for (const piece of pieces) {
    const key = pieces.length > MOST_TILES ? `${piece.side} ${piece.kind}` : String(piece.id);
    const stack = stacks.get(key);
    if (stack) stack.push(piece);
    else stacks.set(key, [piece]);
  }
  const tile = (stack: [Piece, ...Piece[]]) => {
    const [{ id, kind, side }] = stack;
    const face = [
      pictureOf(world, kind, side),
      stack.length > 1 && h("b", { class: "count" }, stack.length),
      healthMeter(stack),
    ];
    return iconButton(
      kindName(kind, raceOf(world, side)),
      face,
      {
        key: pieces.length > MOST_TILES ? `${side} ${kind}` : id,
        help: instruction("moat.help.tile"),
        onclick(event) {
          const chosen = event.ctrlKey || event.metaKey ? pieces.filter((piece) => piece.kind === kind) : stack;
          if (event.shiftKey) selection.remove(chosen);
          else selection.set(chosen);
        },
      },
      counters(world, kind),
    );
  };
  const sorted = [...stacks.values()].sort(([a], [b]) => a.kind.localeCompare(b.kind));
  return h("div", { class: "tiles" }, sorted.slice(0, MOST_TILES).map(tile));
}

function describe({ world }: Game, { state, isUnit, kind }: Piece): string {
  const [making] = state.queue ?? [];
  if (state.remembered) return t("moat.status.remembered");
  if (state.planned) return t("moat.status.planned");
  if (state.site) return t("moat.status.site", { percent: state.progress ?? 0 });
  if (state.wins_at) return t("moat.status.winsIn", { time: formatTicks(state.wins_at - world.tick) });
  if (making) {
    const left = (state.ready_at ?? 0) - world.tick;
    return left < 0
      ? t("moat.status.noRoom")
      : t("moat.status.making", { item: kindName(making), time: formatTicks(left + 9) });
  }
  if (!isUnit) return t(`moat.status.${kind}`);
  const [task, ...later] = state.tasks ?? [];
  const verb = state.doing === "fighting" ? "attack" : (task?.do ?? (state.sight ? "idle" : undefined));
  return [
    verb && t(`moat.doing.${verb}`),
    state.bucket && t(`moat.status.bucket.${state.bucket}`),
    later.length > 0 && t("moat.status.queued", { count: later.length }),
  ]
    .filter(Boolean)
    .join(" · ");
}
