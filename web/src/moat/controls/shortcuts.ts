// Ways to find one's pieces and steer the clock, shared by the keyboard and the HUD's buttons.

import { t } from "../../ui/i18n.ts";
import { hasAbility, works } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";

const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32];

export function ownPieces({ world, link }: Game): Piece[] {
  const owns = (side: number) => (link.role === "player" ? link.commands(side) : world.side < 0 || side === world.side);
  return [...world.pieces.values()].filter((piece) => owns(piece.side));
}

export function idleWorkers(game: Game): Piece[] {
  return ownPieces(game).filter((piece) => works(piece) && !piece.state.tasks?.length);
}

export function army(game: Game): Piece[] {
  return ownPieces(game).filter((piece) => piece.isUnit && !works(piece));
}

/** Looks at the piece nearest to the middle of some, so a scattered group never shows empty ground. */
export function lookAtPieces(game: Game, pieces: readonly Piece[]): void {
  const mean = (axis: keyof Point) => pieces.reduce((sum, piece) => sum + piece[axis], 0) / pieces.length;
  const [x, y] = [mean("x"), mean("y")];
  const [nearest] = [...pieces].sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  if (nearest) game.lookAt(nearest);
}

/** Selects some pieces, and looks at them if they were already the selection. */
export function recall(game: Game, pieces: readonly Piece[]): void {
  const { handles } = game.selection;
  const again = pieces.length === handles.size && pieces.every((piece) => handles.has(piece.id));
  game.selection.set(pieces);
  if (again) lookAtPieces(game, pieces);
}

function visitNext(game: Game, pieces: readonly Piece[]): void {
  const [current] = game.selection.pieces;
  const next = pieces.find((piece) => current?.kind === piece.kind && piece.id > current.id) ?? pieces[0];
  if (!next) return;
  game.selection.set([next]);
  game.lookAt(next);
}

export function selectIdleWorker(game: Game, all: boolean): void {
  const idle = idleWorkers(game);
  if (idle.length === 0) game.refuse(t("moat.noIdleWorker"));
  else if (all) recall(game, idle);
  else visitNext(game, idle);
}

export function selectArmy(game: Game): void {
  const soldiers = army(game);
  if (soldiers.length === 0) game.refuse(t("moat.noArmy"));
  else recall(game, soldiers);
}

export function selectTownHall(game: Game): void {
  const halls = ownPieces(game).filter((piece) => hasAbility(piece.kind, "keepsSideIn"));
  visitNext(game, halls);
}

export function togglePause({ link, world }: Game): void {
  if (link.paused && world.tick === link.playback?.length) link.request({ type: "seek", tick: 0 });
  link.request({ type: link.paused ? "resume" : "pause" });
}

export function changeSpeed({ link }: Game, direction: 1 | -1): void {
  const speed = direction > 0 ? SPEEDS.find((step) => step > link.speed) : SPEEDS.findLast((step) => step < link.speed);
  if (speed) link.request({ type: "speed", speed });
}
