// Which picks the rules allow, yet leave too little for the rest of the squad.

import { t } from "../../ui/i18n.ts";
import { money } from "../shared/format.ts";
import type { Rider } from "../shared/model.ts";
import type { Draft } from "./draft.ts";

/**
 * Says what signing a rider next would do to the budget, if it ruins it: the squad can no longer be filled within it,
 * or the money for each place falls under half of what it was at the start. Once it has, each further halving counts.
 */
export function ruinBy(draft: Draft, rider: Rider): string | undefined {
  const { own, team } = draft;
  const [count, left] = [own.places - 1, own.left - rider.salary];
  if (count <= 0 || draft.isOverCeiling(rider)) return undefined;
  const half = team.draftBudget / team.rounds / 2;
  const before = own.left / own.places;
  const isOver = left < own.reserve;
  const isHalved = left / count < (before >= half ? half : before / 2);
  const hasChoice = () => draft.riders.some((other) => other.salary < rider.salary && !draft.takerOf(other));
  if (!(isOver || isHalved) || !hasChoice()) return undefined;
  const costs = { name: rider.name, salary: money(rider.salary), left: money(own.left), count };
  return isOver
    ? t("echelon.ruin.over", { ...costs, amount: money(own.reserve - left) })
    : t("echelon.ruin.halved", { ...costs, amount: money(left / count), before: money(before) });
}

/** The same, for the rider whom the staff would take from the queue. */
export function ruinByQueue(draft: Draft): string | undefined {
  const first = draft.queue.find((rider) => !draft.isOverCeiling(rider));
  const ruin = first && ruinBy(draft, first);
  return ruin && `${t("echelon.ruin.queue")} ${ruin}`;
}
