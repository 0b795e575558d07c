import { A_WORKER, afford, construct, earn, selectBuilding, sendTo, WORKERS } from "../advice.ts";
import { middleOf, own, SOLDIERS, stands, tasksOf, trained } from "../facts.ts";
import { type Advice, type Situation, type Step, wait } from "../step.ts";
import { freePlot } from "../terrain.ts";

const BATTERED_HALL_HP = 900;
const FARM_PLOT = middleOf([15, 23]);
const BARRACKS_PLOT = middleOf([25, 23]);

const FIRST_BUILDERS = { ...WORKERS, ask: { text: "build.workers" } };

function repair(now: Situation): Advice {
  const [hall] = own(now, "town_hall");
  const stock = now.world.standings[now.world.side]?.stock;
  const lacking = (["wood", "stone"] as const).find((resource) => !stock?.[resource]);
  if (tasksOf(own(now, "worker"), "repair").length > 0) return wait("wait.repair", hall);
  return lacking
    ? earn(now, lacking)
    : sendTo(now, { ...A_WORKER, ask: { text: "build.mender" } }, "build.repair", hall);
}

export const build: Step[] = [
  {
    done: (now) => stands(now, "farm"),
    advise: (now) => construct(now, "farm", "build.farm", freePlot(now.world, "farm", FARM_PLOT), FIRST_BUILDERS),
  },
  {
    done: (now) => stands(now, "barracks"),
    advise: (now) => construct(now, "barracks", "build.barracks", freePlot(now.world, "barracks", BARRACKS_PLOT)),
  },
  {
    done: (now) => trained(now, ...SOLDIERS) > 0,
    advise: (now) =>
      afford(now, "melee") ??
      selectBuilding(now, "barracks", { text: "build.select" }) ?? { text: "build.train", command: "melee" },
  },
  {
    needs: ["town_hall"],
    done: (now) => own(now, "town_hall").some(({ state }) => !state.site && state.hp > BATTERED_HALL_HP),
    advise: repair,
  },
  { done: (now) => own(now, ...SOLDIERS).length > 0, advise: () => wait("build.wait") },
];
