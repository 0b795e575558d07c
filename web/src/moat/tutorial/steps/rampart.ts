import { type Cell, Marks } from "../../view.ts";
import { A_WORKER, ARMY, earn, send, WORKERS } from "../advice.ts";
import { enemies, isFighting, middleOf, own, SOLDIERS, stands, tasksOf } from "../facts.ts";
import { CLIFF_LEVELS, cellsToWork, isBegun, isCut, type Pass, RAIDERS_CAMP } from "../pass.ts";
import { type Advice, lost, type Situation, type Step, wait } from "../step.ts";
import { openGate } from "./rampart_gate.ts";

const PASS: Pass = { from: 17, to: 23, rows: [20, 19, 21, 18] };
const GATEWAY = middleOf([20, 20]);
const DAM = [9, 10, 11, 12, 13].map((y): Cell => [25, y]);

const isBurst = ({ world: { ground } }: Situation) =>
  DAM.some((cell) => ground.altitude[ground.index(...cell)] <= ground.original[ground.index(...cell)]);
const isShutIn = ({ world }: Situation) => isCut(world, { passesGates: true });
/** In this lesson the town hall sees the whole gorge. */
const isWon = (now: Situation) => stands(now, "town_hall") && enemies(now).length === 0;

function raise(now: Situation): Advice {
  const { world } = now;
  if (tasksOf(own(now, "worker"), "raise").length > 0) return wait("wait.raising", GATEWAY);
  if ((world.standings[world.side]?.stock?.stone ?? 0) < world.value("ground.raise_stone")) return earn(now, "stone");
  const cells = cellsToWork(world, PASS, "raise");
  if (!cells) return lost("means");
  const text = isBegun(world, PASS) ? "rampart.gap" : "rampart.raise";
  const crew = { ...WORKERS, ask: { text: "rampart.workers" } };
  return send(now, crew, { text, command: "raise", cells, at: middleOf(cells[cells.length >> 1]) }, CLIFF_LEVELS + 1);
}

function burst(now: Situation): Advice {
  const at = middleOf(DAM[DAM.length >> 1]);
  const around = [middleOf(RAIDERS_CAMP)];
  if (tasksOf(own(now, "worker"), "dig").length > 0) return wait("rampart.bursting", at, ...around);
  return send(now, A_WORKER, { text: "rampart.dam", command: "dig", cells: DAM, at, around });
}

function finish(now: Situation): Advice {
  const raiders = enemies(now).filter(({ isUnit }) => isUnit);
  const flooded = now.world.ground.marks.some((marks) => marks & Marks.spilt);
  if (raiders.length > 0 && (flooded || raiders.some(({ state }) => state.doing)))
    return wait("rampart.hold", GATEWAY, middleOf(RAIDERS_CAMP));
  const [target] = enemies(now);
  if (isFighting(own(now, ...SOLDIERS))) return wait("wait.fighting", target);
  return send(now, ARMY, { text: "rampart.sally", command: "attack_move", at: target }, 3);
}

export const rampart: Step[] = [
  // Once the water is out, it is too late for a rampart, and the fight decides.
  { needs: ["worker"], done: (now) => isCut(now.world) || isBurst(now) || isWon(now), advise: raise },
  {
    needs: ["worker"],
    done: (now) => !isShutIn(now) || isWon(now),
    advise: (now) => openGate(now, PASS),
  },
  { needs: ["worker"], done: (now) => isBurst(now) || isWon(now), advise: burst },
  { needs: SOLDIERS, done: isWon, advise: (now) => (stands(now, "town_hall") ? finish(now) : lost("hall")) },
];
