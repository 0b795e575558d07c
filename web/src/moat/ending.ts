import type { Outcome } from "../match/protocol.ts";
import { has, t } from "../ui/i18n.ts";
import { formatTicks } from "./hud/parts.ts";
import { type Player, playerName } from "./player.ts";

/** `left` is set for someone who resigned or was removed. Their team may still win, without them. */
export interface Finisher extends Player {
  team: number;
  left?: boolean | undefined;
}

const namesOf = (players: Finisher[]) => players.map(playerName).join(", ");

/** Says how a match ended. `sideName` is for a side that nobody is known to have played. */
export function describeEnding(outcome: Outcome, players: Finisher[], sideName: (side: number) => string): string {
  const sides = outcome.winners ?? [];
  const team = players.find(({ side }) => sides.includes(side))?.team;
  const winners = players.filter((player) => sides.includes(player.side) && !player.left);
  const losers = players.filter((player) => player.team !== team);
  const conceded = outcome.reason === "elimination" && losers.length > 0 && losers.every(({ left }) => left);
  const unmanned = sides.filter((side) => !players.some((player) => player.side === side));
  const names = [namesOf(winners), ...unmanned.map(sideName)].filter(Boolean).join(", ");
  const key = `moat.end.${names ? "won" : "drawn"}.${conceded ? "conceded" : outcome.reason}`;
  const time = formatTicks(outcome.tick);
  return has(key) ? t(key, { names, time, losers: namesOf(losers) }) : t("moat.end.stopped", { time });
}
