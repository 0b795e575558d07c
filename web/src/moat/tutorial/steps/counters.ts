import type { Cell, PieceKind } from "../../view.ts";
import { ARMY, type Crew, send } from "../advice.ts";
import { apart, enemies, isFighting, middleOf, own, SOLDIERS, stands, tasksOf } from "../facts.ts";
import { type Advice, lost, type Situation, type Step, wait } from "../step.ts";

const MUSTER: Cell = [24, 23];
const MUSTER_CELLS = 5;

const foes = (now: Situation, kind: PieceKind) => enemies(now).filter((piece) => piece.kind === kind);

/** A step that ends when no enemy of a kind is left. In this lesson the town hall sees all three posts. */
function defeat(kind: PieceKind, needs: readonly PieceKind[], advise: Step["advise"]): Step {
  return {
    needs,
    done: (now) => stands(now, "town_hall") && foes(now, kind).length === 0,
    advise: (now) => (stands(now, "town_hall") ? advise(now) : lost("hall")),
  };
}

/** The texts of a fight are its name for the order, and that name with "Crew" and "Watch" for before and after. */
function attack(now: Situation, crew: Crew, target: PieceKind, name: string): Advice {
  const around = foes(now, target);
  if (isFighting(own(now, ...crew.kinds))) return wait(`counters.${name}Watch`, ...around);
  return send(now, crew, { text: `counters.${name}`, command: "attack_move", at: around[0], around }, 3);
}

function counter(target: PieceKind, kind: PieceKind, name: string): Step {
  const crew = { kinds: [kind], least: Number.POSITIVE_INFINITY, ask: { text: `counters.${name}Crew` } };
  return defeat(target, [kind], (now) => attack(now, crew, target, name));
}

/** An army that sets out from several places arrives a few at a time, so it gathers first. */
function lastBattle(now: Situation): Advice {
  const army = own(now, ...SOLDIERS);
  const at = middleOf(MUSTER);
  const together = army.every((soldier) => apart(soldier, army[0]) <= 2 * MUSTER_CELLS);
  if (isFighting(army)) return attack(now, ARMY, "melee", "horde");
  if (tasksOf(army, "move").length > 0) return wait("wait.marching", at);
  return together
    ? attack(now, ARMY, "melee", "horde")
    : send(now, ARMY, { text: "counters.muster", cells: [MUSTER], at });
}

export const counters: Step[] = [
  counter("tower", "catapult", "towers"),
  counter("catapult", "melee", "catapults"),
  defeat("melee", SOLDIERS, lastBattle),
];
