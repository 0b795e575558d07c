import { nextSession, sessionEnd } from "../api/status.ts";
import { type Child, h } from "../ui/dom.ts";
import { t } from "../ui/i18n.ts";
import { openSignIn } from "../ui/status_banner.ts";
import type { ByeCode } from "./protocol.ts";

const CLOSED_ACCOUNTS: Record<string, string | undefined> = { banned: "banned", deleted: "accountDeleted" };

/** If the page knows that its player's account is banned or deleted, the cause that a farewell would give. */
export function closedAccount(): string | undefined {
  return CLOSED_ACCOUNTS[sessionEnd() ?? ""];
}

/**
 * What to tell a player whose seat is not theirs to play, if that is what a farewell means.
 * Once one who was signed out has signed in, here or in another tab, `comeBack` is called.
 */
export function explainLostSeat(
  code: ByeCode,
  cause: string | undefined,
  comeBack = () => location.reload(),
): { text: string; action: Child } | undefined {
  if (code === "seatLost") return { text: t("seat.lost"), action: null };
  if (code !== "signedOut") return undefined;
  void nextSession().then(comeBack);
  if (cause === "banned" || cause === "accountDeleted") return { text: t(`seat.${cause}`), action: null };
  return {
    text: t("seat.signedOut"),
    action: h("button", { class: "primary", onclick: openSignIn }, t("seat.signIn")),
  };
}
