import { t } from "../ui/i18n.ts";
import type { Table } from "./protocol.ts";

/** A referee has no name if the server itself ruled, or once the account is deleted. */
export function pausedBy(referee: Table["referee"]): string {
  return referee?.name ? t("referee.pausedBy", referee) : t("referee.paused");
}

export function endedBy(referee: Table["referee"]): string {
  return referee?.name ? t("referee.endedBy", referee) : t("referee.ended");
}
