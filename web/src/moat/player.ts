import { has, t } from "../ui/i18n.ts";

/** A seat of a live match, or a participant in a replay. */
export interface Player {
  name: string;
  bot?: string;
  side: number;
}

export function playerName({ name, bot }: Player): string {
  if (bot && has(`bot.${bot}`)) return t("moat.botName", { level: t(`bot.${bot}`) });
  return name || bot || t("common.deletedPlayer");
}
