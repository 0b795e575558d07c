// Reading a route at a distance from its start, in metres.

import { formatNumber, t } from "../../ui/i18n.ts";
import type { Route, Wind } from "./model.ts";

export const PROFILE_METRES = 500;

function stepAt({ altitudes }: Route, metres: number): number {
  return Math.max(0, Math.min(altitudes.length - 2, Math.floor(metres / PROFILE_METRES)));
}

export function slopeAt(route: Route, metres: number): number {
  const step = stepAt(route, metres);
  return (route.altitudes[step + 1] - route.altitudes[step]) / PROFILE_METRES;
}

export function altitudeAt(route: Route, metres: number): number {
  const step = stepAt(route, metres);
  return route.altitudes[step] + slopeAt(route, metres) * (metres - step * PROFILE_METRES);
}

export function featureAt<T extends { from: number; to: number }>(features: T[], metres: number): T | undefined {
  return features.find(({ from, to }) => metres >= from && metres <= to);
}

export function windAt(route: Route, metres: number): Wind {
  return route.winds.find(({ to }) => metres < to) ?? route.winds[route.winds.length - 1];
}

export function ascent({ altitudes }: Route): number {
  return altitudes.reduce((sum, altitude, step) => sum + Math.max(0, altitude - (altitudes[step - 1] ?? altitude)), 0);
}

/** Tenths of a kilometre show only under ten. */
export function kilometres(metres: number): string {
  const km = metres < 10_000 ? Math.round(metres / 100) / 10 : Math.round(metres / 1000);
  return t("race.km", { km: formatNumber(km) });
}

export function gradient(tenths: number): string {
  return t("race.gradient", { percent: formatNumber(Math.round(tenths) / 10 || 0) });
}

export function categoryOf({ category }: Route["climbs"][number]): string {
  return category === 0 ? "HC" : `${category}`;
}

export function windInWords({ degrees, kmh }: Wind): string {
  const offAxis = Math.min(degrees, 360 - degrees);
  return t(`race.wind.${offAxis < 45 ? "head" : offAxis > 135 ? "tail" : "cross"}`, { kmh });
}
