import { language, t } from "../../ui/i18n.ts";
import type { Rating, Team } from "./model.ts";

const euro = { style: "currency", currency: "EUR" } as const;
const compact = new Intl.NumberFormat(language, { ...euro, notation: "compact", maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat(language, { ...euro, maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat(language, { style: "percent" });
const regions = new Intl.DisplayNames(language, { type: "region", fallback: "none" });

export const collator = new Intl.Collator(language);

export const money = (cents: number): string => compact.format(cents / 100);

/** Rounds down, so that a salary at a ceiling as shown is allowed. */
export const exactMoney = (cents: number): string => whole.format(Math.floor(cents / 100));

export const points = (value: number): string => tenths.format(value);

export const share = (ratio: number): string => percent.format(ratio);

export function rating([low, high]: Rating, exact: (value: number) => string = points): string {
  return low === high ? exact(low) : `${low}–${high}`;
}

/** Packs may also use three-letter codes, which stay as they are. */
export function countryName(code: string): string {
  return (code.length === 2 && regions.of(code)) || code;
}

const notCountries = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

/** Lists the codes of the countries that the browser can name, in the order of their names. */
export function allCountries(): string[] {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  return byCountryName(
    letters
      .flatMap((first) => letters.map((second) => first + second))
      .filter((code) => regions.of(code) && !notCountries.includes(code))
      .filter((code) => new Intl.Locale(`und-${code}`).region === code),
  );
}

export function byCountryName(codes: string[]): string[] {
  return codes.sort((a, b) => collator.compare(countryName(a), countryName(b)));
}

const lettersWithoutBase: Record<string, string> = { ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };

/** Drops case and accents, so that "muller" finds Müller. */
export function searchable(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[øłđßæœı]/g, (letter) => lettersWithoutBase[letter] ?? letter);
}

export function groupName(group: number[], teams: Team[]): string {
  const present = [...new Set(group.map((team) => teams[team]?.division))];
  return present
    .sort()
    .map((division) => t(`echelon.division.${division}`))
    .join(" + ");
}
