export type Params = Record<string, string | number>;

// The page loads its language's texts before any other script.
const messages = (globalThis as { messages?: Record<string, string> }).messages ?? {};

export const language = globalThis.document?.documentElement.lang === "fr" ? "fr" : "en";

const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });

export function has(key: string): boolean {
  return key in messages || `${key}.other` in messages;
}

/** Gives a text with its {placeholders} filled. A `count` chooses between key.one and key.other. */
export function t(key: string, params: Params = {}): string {
  const form = typeof params.count === "number" && plurals.select(params.count) === "one" ? "one" : "other";
  const text = messages[key] ?? messages[`${key}.${form}`] ?? key;
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = params[name] ?? placeholder;
    // Other whole numbers may be years, ratings or line numbers, which are not grouped.
    const isAmount = typeof value === "number" && (name === "count" || !Number.isInteger(value));
    return isAmount ? formatNumber(value) : String(value);
  });
}

export function formatNumber(value: number): string {
  return numbers.format(value);
}

/** Writes a duration as 4:07 or 1:04:07. */
export function formatClock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const minutes = Math.floor(whole / 60);
  const pad = (part: number) => String(part).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`}:${pad(whole % 60)}`;
}

/** Writes a moment as "5 minutes ago", or as a date once it is a week away. */
export function formatWhen(moment: Date | string | number): string {
  const date = new Date(moment);
  const minutes = (date.getTime() - Date.now()) / 60_000;
  const distance = Math.abs(minutes);
  const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  // Cut short, two hours from now would at once read as "in 1 hour".
  const whole = minutes > 0 ? Math.round : Math.trunc;
  if (distance < 1) return relative.format(0, "second");
  if (distance < 60) return relative.format(whole(minutes), "minute");
  if (distance < 24 * 60) return relative.format(whole(minutes / 60), "hour");
  if (distance < 7 * 24 * 60) return relative.format(whole(minutes / 24 / 60), "day");
  return date.toLocaleDateString(language, { dateStyle: "medium" });
}
