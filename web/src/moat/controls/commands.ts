// The command card: what the selection can do, and in which slot.

import { t } from "../../ui/i18n.ts";
import { costOf, describeShortfall, hasAbility, isAvailable, kindName, lobs, productsOf, works } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import { raceOf } from "../render/placement.ts";
import { ALL_KINDS, BUILDING_KINDS, type BuildingKind, isUnit, type Kind, RESEARCH_KINDS } from "../view.ts";
import type { World } from "../world.ts";
import { BuildTool } from "./build_tool.ts";
import { EarthworkTool } from "./earthwork_tool.ts";
import { bombardTool, pourTool } from "./fluid_tools.ts";
import { GateTool } from "./gate_tool.ts";
import { trainsUnits } from "./intent.ts";
import { describeRefusal } from "./orders.ts";
import { attackTool, moveTool, rallyTool, repairTool, type Tool } from "./tool.ts";

/** A building's products fill its card from the first slot. */
const PRODUCT_SLOTS = Object.fromEntries(
  BUILDING_KINDS.flatMap((maker) => productsOf(maker).map((kind, slot) => [kind, slot])),
) as Record<Exclude<Kind, BuildingKind>, number>;

/** The card has three rows of five. A command keeps its slot whatever is selected, and shares it only with others that are
 * seldom wanted with it. */
export const SLOTS = {
  farm: 0,
  energy: 1,
  barracks: 2,
  tower: 3,
  town_hall: 4,
  ...PRODUCT_SLOTS,
  attack_move: 5,
  stop: 6,
  dig: 7,
  fill: 8,
  repair: 9,
  rally: 9,
  move: 10,
  hold: 11,
  gate: 11,
  cancel: 11,
  pour_water: 12,
  pour_lava: 12,
  raise: 13,
  bombard: 13,
  monument: 14,
} as const;

export type CommandId = keyof typeof SLOTS;

export interface Command {
  id: CommandId;
  /** What it makes, if anything. */
  kind?: Kind;
  /** Why it would be refused now. */
  obstacle?: string | undefined;
  run(shift: boolean): void;
}

/** Shift orders this many units at once. */
const BATCH = 5;

export function commandName(id: CommandId, game: Game): string {
  const kind = ALL_KINDS.find((candidate) => candidate === id);
  return kind ? kindName(kind, raceOf(game.world, game.focusSide)) : t(`moat.command.${id}`);
}

/** Whether the match's rules have a command at all. */
export function isInRules(world: World, id: CommandId): boolean {
  if (id === "raise") return world.value("ground.raise_height") > 0;
  return isAvailable(world, id === "bombard" ? "catapult" : id);
}

export function commandsOf(game: Game): Command[] {
  const { name, pieces = [] } = game.selection.subgroup ?? {};
  if (name !== "units") return buildingCommands(game, pieces);
  const [general, labour] = [unitCommands(game, pieces), pieces.some(works) ? workerCommands(game) : []];
  // A shared slot goes to the workers only if no soldier is selected.
  const ranked = pieces.every(works) ? [...labour, ...general] : [...general, ...labour];
  return ranked.filter((command) => command === ranked.find(({ id }) => SLOTS[id] === SLOTS[command.id]));
}

function arming(game: Game, id: CommandId, make: () => Tool): Command {
  return {
    id,
    run() {
      game.speaker.play("click");
      if (game.tool?.id === id && game.tool.again) game.tool.again();
      else game.use(make());
      game.emit("refresh");
    },
  };
}

function unitCommands(game: Game, units: Piece[]): Command[] {
  const atOnce = (id: "stop" | "hold"): Command => ({
    id,
    run(queue) {
      game.use(undefined);
      game.orders.give({ do: id, queue }, units);
    },
  });
  return [
    arming(game, "attack_move", () => attackTool(game)),
    arming(game, "move", () => moveTool(game)),
    atOnce("stop"),
    atOnce("hold"),
    ...(units.some(({ kind }) => lobs(kind)) ? [arming(game, "bombard", () => bombardTool(game))] : []),
  ];
}

function workerCommands(game: Game): Command[] {
  const { world, focusSide } = game;
  const build = (kind: BuildingKind): Command => ({
    ...arming(game, kind, () => new (hasAbility(kind, "spans") ? GateTool : BuildTool)(game, kind)),
    kind,
    obstacle: describeShortfall(world, focusSide, kind),
  });
  return [
    ...BUILDING_KINDS.filter((kind) => isAvailable(world, kind)).map(build),
    arming(game, "dig", () => new EarthworkTool(game, "dig")),
    arming(game, "fill", () => new EarthworkTool(game, "fill")),
    ...(isInRules(world, "raise") ? [arming(game, "raise", () => new EarthworkTool(game, "raise"))] : []),
    arming(game, game.tool?.id === "pour_lava" ? "pour_lava" : "pour_water", () => pourTool(game, "water")),
    ...(isAvailable(world, "repair") ? [arming(game, "repair", () => repairTool(game))] : []),
  ];
}

function buildingCommands(game: Game, selected: Piece[]): Command[] {
  const leader = selected.find((building) => !building.state.site) ?? selected[0];
  if (!leader) return [];
  const alike = selected.filter((building) => building.side === leader.side);
  const finished = alike.filter((building) => !building.state.site);
  const products = finished.length > 0 ? productsOf(leader.kind) : [];
  const commands = products.filter((kind) => isAvailable(game.world, kind)).map((kind) => making(game, kind, finished));
  if (trainsUnits(leader))
    commands.push(arming(game, "rally", () => rallyTool(game, ({ kind }) => kind === leader.kind)));
  const backlog = (building: Piece) => building.state.queue?.length ?? 0;
  const [busiest] = finished.filter(backlog).sort((a, b) => backlog(b) - backlog(a));
  const undone = busiest ?? (finished.length === 0 ? alike.at(-1) : undefined);
  if (undone) commands.push({ id: "cancel", run: () => game.orders.give({ do: "cancel" }, [undone]) });
  return commands;
}

function making(game: Game, kind: Kind, buildings: Piece[]): Command {
  const known = researchState(game, kind) !== undefined;
  return {
    id: kind,
    kind,
    obstacle: known ? describeRefusal("alreadyKnown") : describeShortfall(game.world, game.focusSide, kind),
    run(shift) {
      const order = { do: isUnit(kind) ? "train" : "research", kind } as const;
      const stock = game.world.standings[game.focusSide]?.stock;
      const affordable = costOf(game.world, kind).map(([resource, price]) => (stock?.[resource] ?? 0) / price);
      const count = shift && isUnit(kind) ? Math.max(1, Math.floor(Math.min(BATCH, ...affordable))) : 1;
      for (let given = 0; given < count; given++) {
        const sent = game.orders.give(order, buildings);
        if (!sent) break;
      }
    },
  };
}

export function researchState({ world, focusSide }: Game, kind: Kind): "done" | "underway" | undefined {
  const research = RESEARCH_KINDS.find((candidate) => candidate === kind);
  if (!research) return undefined;
  if (world.standings[focusSide]?.research?.includes(research)) return "done";
  const underway = [...world.pieces.values()].some(
    ({ side, state }) => side === focusSide && state.queue?.includes(kind),
  );
  return underway ? "underway" : undefined;
}
