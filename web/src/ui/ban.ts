import { language, t } from "./i18n.ts";

/** Says until when a ban lasts and why, after a sentence that says there is one. */
export function withBanTerms(sentence: string, { until, reason }: { until?: unknown; reason?: unknown } = {}): string {
  const end = until && new Date(`${until}`).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
  const terms = [end && t("ban.until", { end: `${end}` }), reason && t("ban.reason", { reason: `${reason}` })];
  return [sentence, ...terms].filter(Boolean).join(" ");
}
