// What can be made, and at what price, as this match's tuning has it.

import { has, t } from "../ui/i18n.ts";
import { KINDS } from "./kinds.ts";
import { ALL_KINDS, type Kind, type Race, RESOURCES, type Resource, TICKS_PER_SECOND } from "./view.ts";
import type { World } from "./world.ts";

type Ability = (typeof KINDS)[Kind]["abilities"][number];

export function hasAbility(kind: Kind, ability: Ability): boolean {
  return KINDS[kind].abilities.some((each) => each === ability);
}

export function isArmed(kind: Kind): boolean {
  return KINDS[kind].weapon !== "none";
}

export function shoots(kind: Kind): boolean {
  return KINDS[kind].weapon === "missile";
}

/** Whether it throws stones, which fly for a while and can be aimed at the ground. */
export function lobs(kind: Kind): boolean {
  return KINDS[kind].weapon === "stone";
}

export function works({ kind }: { kind: Kind }): boolean {
  return hasAbility(kind, "works");
}

export function productsOf(maker: Kind): Kind[] {
  return ALL_KINDS.filter((kind) => KINDS[kind].maker === maker);
}

/** Whether a kind, or a command such as "repair", is switched on. Most have no switch. */
export function isAvailable(world: World, thing: string): boolean {
  return world.opening.tuning[`${thing}.enabled`] !== 0;
}

export function costOf(world: World, kind: Kind): [Resource, number][] {
  const cost = RESOURCES.map((resource): [Resource, number] => [resource, world.value(`${kind}.cost.${resource}`)]);
  return cost.filter(([, amount]) => amount > 0);
}

/** What a side lacks to pay for a kind. */
export function shortfall(world: World, side: number, kind: Kind): [Resource, number][] {
  const stock = world.standings[side]?.stock;
  return costOf(world, kind)
    .map(([resource, amount]): [Resource, number] => [resource, amount - (stock?.[resource] ?? 0)])
    .filter(([, missing]) => missing > 0);
}

export function describeShortfall(world: World, side: number, kind: Kind): string | undefined {
  const missing = shortfall(world, side, kind).map(([resource, amount]) => t(`moat.amount.${resource}`, { amount }));
  return missing.length > 0 ? t("moat.lacking", { missing: missing.join(", ") }) : undefined;
}

/** The share of a building's current item that is done, from 0 to 1. */
export function productionShare(world: World, kind: Kind, readyAt: number): number {
  const ticks = world.value(`${kind}.time`) * TICKS_PER_SECOND;
  return Math.min(1, Math.max(0, 1 - (readyAt - world.tick) / ticks));
}

/** Some races have their own name for a kind. */
export function kindName(kind: Kind, race?: Race): string {
  return t(has(`kind.${kind}.${race}`) ? `kind.${kind}.${race}` : `kind.${kind}`);
}
