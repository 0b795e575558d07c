/** A tournament's types, and the words that describe one. */
import type { Schemas } from "../../api/routes.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { language, t } from "../../ui/i18n.ts";

export type Act = Schemas["tournament.Act"];
export type Entrant = Schemas["tournament.Entrant"];
export type Pairing = Schemas["tournament.PairingView"];
export type Summary = Schemas["tournament.Summary"];
export type Summons = Schemas["tournament.Summons"];
export type Tournament = Schemas["tournament.View"];

export interface Tuning {
  number: number;
  name: string;
  shipped?: boolean;
}

export const NOBODY = -1;

const MINUTES_IN = { day: 1440, hour: 60, minute: 1 };

export function nameOf({ team, players }: Entrant): string {
  return team ?? players[0]?.name ?? t("tournament.deleted");
}

export function isReady({ players }: Entrant): boolean {
  return players.length > 0 && players.every(({ ready }) => ready);
}

export function liveGame({ games }: Pairing): Pairing["games"][number] | undefined {
  return games.find(({ result }) => !result);
}

export function roundName({ format, rounds }: Summary, round: number): string {
  const left = rounds - round;
  return format === "knockout" && left < 3 ? t(`tournament.lastRounds.${left}`) : t("tournament.round", { round });
}

export function tuningName({ name, shipped }: Tuning): string {
  return shipped ? t(`tuningName.${name}`) : name;
}

/** Lists the format, then whatever is not the usual. */
export function traits({ format, series = 1, teamSize = 1, rated, admits }: Summary): string[] {
  return [
    t(`tournament.format.${format}`),
    series > 1 && t("tournament.bestOf", { series }),
    teamSize > 1 && `${teamSize}v${teamSize}`,
    rated && t("tournament.rated"),
    admits === "bots" && t("tournament.admits.bots"),
  ].filter((trait) => typeof trait === "string");
}

export function statusBadge({ status, round, rounds }: Summary): Markup {
  const tint = { open: "accent", running: "good", finished: "" }[status];
  return h("span", { class: `badge ${tint}` }, t(`tournament.status.${status}`, { round, rounds }));
}

/** Writes a moment in the reader's time zone, and names the zone. */
export function formatStart(moment: string | number): string {
  const day = { weekday: "short", day: "numeric", month: "short" } as const;
  return new Date(moment).toLocaleString(language, {
    ...day,
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

export function formatMinutes(minutes: number): string {
  const [unit, size] = Object.entries(MINUTES_IN).find(([, size]) => minutes % size === 0) ?? ["minute", 1];
  return (minutes / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

export function trophyMark(place: number | undefined): Child {
  if (!place) return null;
  const label = t(`tournament.place.${place}`);
  return h("span", { class: `trophy trophy-${place}`, role: "img", "aria-label": label, title: label }, icon("trophy"));
}
