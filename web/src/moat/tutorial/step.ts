// A lesson is a list of goals. Which one is current, and what to do about it, are functions of the match alone, so a
// resumed lesson is right, and what is undone is asked for again.

import type { CommandId } from "../controls/commands.ts";
import type { Action } from "../controls/keymap.ts";
import type { Piece } from "../piece.ts";
import type { Point } from "../render/camera.ts";
import type { Cell, PieceKind } from "../view.ts";
import type { World } from "../world.ts";
import { own } from "./facts.ts";

/** All that a step may look at. */
export interface Situation {
  world: World;
  /** The learner's own pieces that are selected. */
  selected: readonly Piece[];
  /** Whether control group 1 has members. */
  grouped: boolean;
  byTouch: boolean;
}

/** What to tell the learner now. */
export interface Advice {
  /** The key of its text, after "tutorial.". The first line is the task, and the rest is why. */
  text: string;
  /** The key that the text names, if not that of the command. */
  key?: Action;
  /** The button to use, and for an earthwork, the levels to choose. */
  command?: CommandId;
  levels?: number;
  /** Where the arrow points, the cells to mark, and what else must be in sight. */
  at?: Point | undefined;
  cells?: readonly Cell[];
  around?: readonly Point[];
  /** There is nothing to do but watch. */
  waits?: boolean;
  /** The lesson cannot be finished as things stand. */
  lost?: boolean;
}

/** One goal of a lesson. */
export interface Step {
  done(now: Situation): boolean;
  advise(now: Situation): Advice;
  /** The lesson is lost if the last piece of these kinds goes before the step is done. */
  needs?: readonly PieceKind[];
}

export interface Progress {
  /** The place of the first step that is not done. */
  reached: number;
  /** Missing once all are done. */
  advice?: Advice;
}

export function lost(cause: string): Advice {
  return { text: `lost.${cause}`, lost: true };
}

export function wait(text: string, ...around: Point[]): Advice {
  return { text, key: "faster", waits: true, around };
}

export function progressOf(steps: readonly Step[], now: Situation): Progress {
  const left = steps.filter((step) => !step.done(now));
  const [current] = left;
  if (!current) return { reached: steps.length };
  const hopeless = left.some(({ needs }) => needs && own(now, ...needs).length === 0);
  return { reached: steps.indexOf(current), advice: hopeless ? lost("units") : current.advise(now) };
}
