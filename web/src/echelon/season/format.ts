import { formatClock, language, t } from "../../ui/i18n.ts";
import type { Race } from "./model.ts";

const days = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", timeZone: "UTC" });
const months = new Intl.DateTimeFormat(language, { month: "long", year: "numeric", timeZone: "UTC" });
const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero", minimumFractionDigits: 1 });
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });

const DAY_MS = 86_400_000;

export const month = (race: Race) => months.format(new Date(race.date));
export const dayAndMonth = (date: string) => days.format(new Date(date));
export const signedTenths = (tenths: number) => signed.format(tenths / 10);

export function dates(race: Race): string {
  const first = new Date(race.date).getTime();
  return days.formatRange(first, first + (race.stages.length - 1) * DAY_MS);
}

export function ordinal(place: number): string {
  return t(`season.ordinal.${ordinals.select(place)}Form`, { place });
}

export function gap(seconds: number, place: number): string {
  if (place === 0) return "";
  return seconds === 0 ? t("season.sameTime") : `+ ${formatClock(seconds)}`;
}
