import type { Point } from "../../render/camera.ts";
import type { Cell } from "../../view.ts";
import { ARCHERS, send, WORKERS } from "../advice.ts";
import { apart, hasDestroyed, isFighting, middleOf, own, tasksOf } from "../facts.ts";
import {
  CLIFF_LEVELS,
  cellsToWork,
  groundOfCamp,
  isBegun,
  isCut,
  type Pass,
  RAID_TARGET,
  RAIDERS_CAMP,
} from "../pass.ts";
import { type Advice, lost, type Situation, type Step, wait } from "../step.ts";
import { byDistance, footingOf, walkable } from "../terrain.ts";

const RAIDERS = 5;
const PASS: Pass = { from: 18, to: 22, rows: [18, 19, 17, 20, 16] };
const POST: Cell = [20, 21];
const POST_CELLS = 3;

function dig(now: Situation): Advice {
  if (tasksOf(own(now, "worker"), "dig").length > 0) return wait("wait.digging", middleOf(POST));
  const cells = cellsToWork(now.world, PASS, "dig");
  if (!cells) return lost("means");
  const text = isBegun(now.world, PASS) ? "moat.gap" : "moat.dig";
  const at = middleOf(cells[cells.length >> 1]);
  return send(now, WORKERS, { text, command: "dig", levels: CLIFF_LEVELS, cells, at }, POST_CELLS);
}

/** Whether archers stand near a point, or are on their way there. */
function covers(now: Situation, point: Point, cells: number): boolean {
  return own(now, "ranged").some((archer) => {
    const goal = tasksOf([archer], "move", "attack_move").at(-1)?.to;
    return apart(goal ? middleOf(goal) : archer, point) <= cells;
  });
}

function hold(now: Situation): Advice {
  const { world } = now;
  const archers = own(now, "ranged");
  const brink = middleOf(byDistance(world, groundOfCamp(world), middleOf(RAID_TARGET))[0] ?? RAIDERS_CAMP);
  const range = world.value("ranged.range");
  if (isFighting(archers) || covers(now, brink, range + 1)) return wait("moat.hold", brink);
  const feet = archers.map((archer) => footingOf(world, archer));
  const [post] = byDistance(world, walkable(world, feet), { x: brink.x, y: brink.y + POST_CELLS });
  if (!post || apart(middleOf(post), brink) > range) return lost("cutOff");
  return send(now, ARCHERS, { text: "moat.closer", cells: [post], at: middleOf(post) });
}

const isBeaten = (now: Situation) => hasDestroyed(now, RAIDERS, "melee");

export const moat: Step[] = [
  {
    done: (now) => covers(now, middleOf(POST), POST_CELLS) || isCut(now.world) || isBeaten(now),
    advise: (now) => send(now, ARCHERS, { text: "moat.archers", cells: [POST], at: middleOf(POST) }),
  },
  { needs: ["worker"], done: ({ world }) => isCut(world), advise: dig },
  { needs: ["ranged"], done: isBeaten, advise: hold },
];
