import { type Cell, Cover } from "../../view.ts";
import { A_WORKER, afford, selectBuilding, send, WORKERS } from "../advice.ts";
import { gathered, harvests, middleOf, own, trained } from "../facts.ts";
import { type Situation, type Step, wait } from "../step.ts";
import { nearestCover } from "../terrain.ts";

const FIRST_WORKERS = 4;
const WOOD_GOAL = 40;
const TREES: Cell = [13, 18];
/** Away from the woodcutters, whom a tap would select. */
const RALLY_TREES: Cell = [11, 21];
const ROCKS: Cell = [27, 18];

const deposit = ({ world }: Situation, cover: number, near: Cell) => nearestCover(world, cover, middleOf(near));
const selectHall = (now: Situation) => selectBuilding(now, "town_hall", { text: "gather.hall", key: "townHall" });
const hasWood = (now: Situation) => gathered(now, "wood") >= WOOD_GOAL;

function ralliesToTrees(now: Situation): boolean {
  const { ground } = now.world;
  return own(now, "town_hall").some(
    ({ state }) => state.rally && ground.cover[ground.index(...state.rally)] === Cover.forest,
  );
}

export const gather: Step[] = [
  {
    done: (now) => harvests(now, Cover.forest) || hasWood(now),
    advise(now) {
      const crew = { ...WORKERS, ask: { text: "gather.workers" } };
      return send(now, crew, { text: "gather.wood", at: deposit(now, Cover.forest, TREES) });
    },
  },
  {
    done: (now) => harvests(now, Cover.quarry) || gathered(now, "stone") > 0,
    advise(now) {
      if (now.selected.length > 1) return { text: "gather.miner", at: own(now, "worker")[0] };
      const crew = { ...A_WORKER, ask: { text: "gather.miner" } };
      return send(now, crew, { text: "gather.stone", at: deposit(now, Cover.quarry, ROCKS) });
    },
  },
  {
    done: (now) => trained(now, "worker") > FIRST_WORKERS,
    advise: (now) => afford(now, "worker") ?? selectHall(now) ?? { text: "gather.train", command: "worker" },
  },
  {
    done: ralliesToTrees,
    advise: (now) => selectHall(now) ?? { text: "gather.rally", at: deposit(now, Cover.forest, RALLY_TREES) },
  },
  { done: hasWood, advise: () => wait("gather.stock") },
];
