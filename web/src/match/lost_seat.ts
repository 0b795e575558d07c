import { type Child, h } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import type { ByeCode } from "./protocol.ts";

/** What to tell a player whose seat is not theirs to play, if that is what a farewell means. */
export function explainLostSeat(code: ByeCode, cause: string | undefined): { text: string; action: Child } | undefined {
  if (code === "seatLost") return { text: t("seat.lost"), action: null };
  if (code !== "signedOut") return undefined;
  if (cause === "banned" || cause === "accountDeleted") return { text: t(`seat.${cause}`), action: null };
  const href = `/signin?next=${encodeURIComponent(location.pathname)}`;
  return { text: t("seat.signedOut"), action: h("a", { class: "button primary", href }, t("seat.signIn")) };
}
