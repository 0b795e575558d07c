// What a right click means for each selected piece.

import { hasAbility, isArmed, isAvailable, lobs, works } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Order } from "../view.ts";
import { type Aim, centreOf } from "./aim.ts";
import { isEnemyRampart } from "./worksite.ts";

export interface Intent {
  order: Order;
  pieces: Piece[];
}

export function trainsUnits({ kind }: Piece): boolean {
  return hasAbility(kind, "rallies");
}

/** The orders that a right click would give. The most specific comes first. */
export function intentsAt(game: Game, aim: Aim): Intent[] {
  const { subgroup } = game.selection;
  const intents =
    subgroup?.name === "units"
      ? unitIntents(game, subgroup.pieces, aim)
      : buildingIntents(game, game.selection.commanded, aim, subgroup?.name);
  return intents.filter((intent) => intent.pieces.length > 0);
}

export function followIntents(game: Game, aim: Aim, queue: boolean): void {
  for (const { order, pieces } of intentsAt(game, aim)) {
    const at = order.do === "harvest" && order.to ? centreOf(order.to) : aim.point;
    game.orders.give(queue && pieces[0]?.isUnit ? { ...order, queue } : order, pieces, at);
  }
}

function unitIntents(game: Game, units: Piece[], aim: Aim): Intent[] {
  const { piece, cell } = aim;
  if (piece && !game.world.isFriend(piece.side)) return [{ order: { do: "attack", target: piece.id }, pieces: units }];
  const move: Order = { do: "move", to: cell };
  /** Those who are able follow an order, and the others walk there. */
  const shared = (order: Order, isAble: (unit: Piece) => boolean): Intent[] => [
    { order, pieces: units.filter(isAble) },
    { order: move, pieces: units.filter((unit) => !isAble(unit)) },
  ];
  const work = workAt(game, aim);
  if (work) return shared(work, works);
  if (isEnemyRampart(game.world, game.world.ground.index(...cell)))
    return shared({ do: "bombard", to: cell }, ({ kind }) => lobs(kind));
  return [{ order: move, pieces: units }];
}

function workAt({ world }: Game, { piece, deposit }: Aim): Order | undefined {
  if (piece?.state.site) return { do: "resume", target: piece.id };
  const damaged = piece && !piece.isUnit && piece.state.hp < piece.state.max_hp;
  if (damaged && isAvailable(world, "repair")) return { do: "repair", target: piece.id };
  return deposit && { do: "harvest", to: deposit };
}

/** Only the kind whose card is shown rallies, so that workers are not sent to the front with the soldiers. */
function buildingIntents({ world }: Game, buildings: Piece[], { piece, deposit, cell }: Aim, shown?: string): Intent[] {
  const rallying = buildings.filter((building) => building.kind === shown && trainsUnits(building));
  const rally: Intent = { order: { do: "rally", to: deposit ?? cell }, pieces: rallying };
  if (!piece || world.isFriend(piece.side)) return [rally];
  const towers = buildings.filter((building) => isArmed(building.kind));
  return [{ order: { do: "attack", target: piece.id }, pieces: towers }, rally];
}
