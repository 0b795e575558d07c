import { ARMY, select, send, sendTo } from "../advice.ts";
import { apart, enemies, hasDestroyed, isFighting, middleOf, own, SOLDIERS } from "../facts.ts";
import { type Situation, type Step, wait } from "../step.ts";

const CAMP = middleOf([37, 11]);
/** In front of the camp, among its guards. */
const GATHERING = middleOf([34, 14]);
const ARRIVAL_CELLS = 8;

const army = (now: Situation) => own(now, ...SOLDIERS);
const camp = (now: Situation) => enemies(now).find(({ kind }) => kind === "town_hall");
const isRazed = (now: Situation) => !camp(now) && hasDestroyed(now, 1, "town_hall");
const hasArrived = (now: Situation) =>
  isRazed(now) || (camp(now) !== undefined && army(now).some((soldier) => apart(soldier, CAMP) <= ARRIVAL_CELLS));

export const fight: Step[] = [
  {
    // A group is a convenience, so a learner who marches without one goes on.
    done: (now) => now.byTouch || now.grouped || isFighting(army(now)) || camp(now) !== undefined || isRazed(now),
    advise: (now) => select(now, ARMY) ?? { text: "fight.group", key: "group1" },
  },
  {
    done: hasArrived,
    advise: (now) =>
      isFighting(army(now))
        ? wait("wait.marching", GATHERING)
        : send(now, ARMY, { text: "fight.march", command: "attack_move", at: GATHERING }),
  },
  {
    needs: SOLDIERS,
    done: isRazed,
    advise(now) {
      const hall = camp(now);
      return hall && !isFighting(army(now)) ? sendTo(now, ARMY, "fight.raze", hall) : wait("fight.fighting", CAMP);
    },
  },
];
