import { type CommandId, SLOTS } from "../controls/commands.ts";
import type { Action } from "../controls/keymap.ts";
import { ownPieces } from "../controls/shortcuts.ts";
import type { Game } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import type { Cell, PieceKind } from "../view.ts";

/** One thing that a learner is asked to do. */
export interface Step {
  name: string;
  done(game: Game): boolean;
  /** It only prepares the next step, and is passed over if that one is done. */
  preparatory?: boolean;
  /** The key that its text names. */
  key?: Action;
  /** The button to use, and the place to use it on. */
  command?: CommandId;
  at?(game: Game): Point | undefined;
  cells?: readonly Cell[];
}

export function own(game: Game, kind: PieceKind): Piece[] {
  return ownPieces(game).filter((piece) => piece.kind === kind);
}

export function using(command: CommandId): Pick<Step, "command" | "key"> {
  return { command, key: `slot${SLOTS[command]}` };
}

export function select(name: string, kind: PieceKind, least: number): Step {
  return {
    name,
    preparatory: true,
    at: (game) => own(game, kind)[0],
    done: (game) => game.selection.ofKind(kind).length >= least,
  };
}

/** Points at a piece of a kind until one is selected, and then at the place to use it on. */
export function withSelected(kind: PieceKind, at?: Step["at"]): Step["at"] {
  return (game) => (game.selection.ofKind(kind).length > 0 ? at?.(game) : own(game, kind)[0]);
}

export function stands(kind: PieceKind): Step["done"] {
  return (game) => own(game, kind).some((piece) => !piece.state.site);
}

export function harvests(cover: number): Step["done"] {
  return (game) => {
    const { ground } = game.world;
    const tasks = own(game, "worker").flatMap((worker) => worker.state.tasks ?? []);
    return tasks.some((task) => task.do === "harvest" && ground.cover[ground.index(...task.to)] === cover);
  };
}

export function trains(kind: PieceKind, already: number): Step["done"] {
  return (game) => own(game, kind).length > already || ownPieces(game).some(({ state }) => state.queue?.includes(kind));
}
