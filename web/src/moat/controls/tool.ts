import { works } from "../catalogue.ts";
import type { Game } from "../game.ts";
import type { GlyphName } from "../hud/glyphs.ts";
import type { Piece } from "../piece.ts";
import type { Overlay } from "../render/overlay.ts";
import type { Order } from "../view.ts";
import { instruction } from "../wording.ts";
import type { Aim } from "./aim.ts";

export type Cursor = "default" | "select" | "attack" | "work" | "target";

/** One value of a tool's setting. With a glyph, its label is its tooltip. */
export interface Choice {
  label: string;
  glyph?: GlyphName;
  chosen: boolean;
  choose(): void;
}

/** A command that waits for a place on the map. */
export interface Tool {
  /** The command that armed it. */
  readonly id: string;
  readonly cursor: Cursor;
  hint(): string;
  /** Why it would fail here, as far as the player can tell. */
  problem?(aim: Aim): string | undefined;
  /** What else is worth knowing about this place. */
  note?(aim: Aim): string | undefined;
  /** Its settings, each as its values. */
  choices?(): Choice[][];
  /** Called for its command's key or button while it is armed. */
  again?(): void;
  nextShape?(): void;
  /** Adds to the frame what does not depend on the pointer, and then what does. */
  guide?(overlay: Overlay): void;
  preview?(aim: Aim, overlay: Overlay): void;
  /** With `press` and `drag`, the tool acts when the button comes up, and otherwise when it goes down. */
  press?(aim: Aim): void;
  drag?(aim: Aim): void;
  /** Forgets a drag that was cut short. */
  abandon?(): void;
  /** The result is whether the tool has done its job. */
  apply(aim: Aim, queue: boolean): boolean;
  /** Called when the tool is disarmed. */
  putDown?(): void;
}

/** Applies the armed tool. With Shift it stays armed, until Shift comes up. */
export function applyTool(game: Game, aim: Aim, shift: boolean): void {
  if (game.tool?.apply(aim, shift) && !shift) game.use(undefined);
}

export function orderTool(
  game: Game,
  id: string,
  cursor: Cursor,
  obeys: (piece: Piece) => boolean,
  orderAt: (aim: Aim) => Order | undefined,
): Tool {
  return {
    id,
    cursor,
    hint: () => instruction(`moat.hint.${id}`),
    apply(aim, queue) {
      const order = orderAt(aim);
      if (!order) {
        game.refuse(instruction(`moat.hint.${id}`));
        return false;
      }
      const pieces = game.selection.commanded.filter(obeys);
      return game.orders.give(queue && pieces[0]?.isUnit ? { ...order, queue } : order, pieces, aim.point);
    },
  };
}

const isUnit = (piece: Piece) => piece.isUnit;

export function moveTool(game: Game): Tool {
  return orderTool(game, "move", "target", isUnit, ({ cell }) => ({ do: "move", to: cell }));
}

export function attackTool(game: Game): Tool {
  return orderTool(game, "attack_move", "attack", isUnit, ({ piece, cell }) =>
    piece && !game.world.isFriend(piece.side) ? { do: "attack", target: piece.id } : { do: "attack_move", to: cell },
  );
}

export function repairTool(game: Game): Tool {
  return orderTool(game, "repair", "work", works, ({ piece }) =>
    piece && !piece.isUnit ? { do: piece.state.site ? "resume" : "repair", target: piece.id } : undefined,
  );
}

export function rallyTool(game: Game, obeys: (piece: Piece) => boolean): Tool {
  return orderTool(game, "rally", "target", obeys, ({ deposit, cell }) => ({ do: "rally", to: deposit ?? cell }));
}

export function pingTool(game: Game): Tool {
  return {
    id: "ping",
    cursor: "target",
    hint: () => instruction("moat.hint.ping"),
    apply({ cell }) {
      game.link.request({ type: "signal", to: "allies", at: [...cell] });
      game.marks.mark({ x: cell[0] + 0.5, y: cell[1] + 0.5 }, "move");
      return true;
    },
  };
}
