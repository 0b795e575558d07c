// Turns a moment of the race into what the side view draws.

import { t } from "../../ui/i18n.ts";
import { kitOf } from "../shared/art.ts";
import type { Field, Group, Moment } from "./model.ts";
import { altitudeAt, featureAt, slopeAt, windAt } from "./route.ts";
import { scatter } from "./side/formation.ts";
import type { Banner, Bunch, Figure, Outfit, Scene } from "./side/scene.ts";

const JERSEYS: Record<string, Outfit> = {
  general: { main: "#ffe11a", trim: "#fff3a0", pattern: 1 },
  sprint: { main: "#1fbf5c", trim: "#8ff0b0", pattern: 1 },
  climb: { main: "#ffffff", trim: "#e5202a", pattern: 0, dotted: true },
  youth: { main: "#ffffff", trim: "#dfe6ea", pattern: 1 },
};
const SKIES = { sun: "clear", heat: "hot", cloud: "cloudy", rain: "rain" } as const;
/** In a group up to this size, everyone is named and all ride in one file. */
const SMALL_GROUP = 6;
const SPRINT_METRES = 750;
/** Riders who attacked this many ticks ago are still out of the saddle. */
const ATTACK_TICKS = 3;

export const surname = (name: string) => name.slice(name.indexOf(" ") + 1);

/** A time trial is shown as if all had started together. */
export function groupsOf({ groups, splits = [], metres, seconds }: Moment): Group[] {
  if (groups.length > 0) return groups;
  return splits.map(({ rider, gapSeconds }) => {
    const kmh = seconds > 0 ? Math.round((3.6 * metres) / (seconds + gapSeconds)) : 0;
    return { id: rider, kind: "chase", metres, gapSeconds, kmh, size: 1, riders: [rider] };
  });
}

/**
 * The race gives no places within a group until the finish. Teams are shown together, moving up and down as the day goes,
 * with the reader's where its orders put it.
 */
function byPlace(field: Field, { own, result, tick }: Moment, riders: number[]): number[] {
  const depth = (rider: number) => {
    if (result) return result.places.findIndex((place) => place.rider === rider);
    const { team, jersey } = field.riders[rider];
    const told = own.find((other) => other.rider === rider);
    if (told && (told.task === "save" || told.doing === "struggling")) return 2;
    if (told || jersey) return 0.1 + 0.25 * scatter(rider);
    return scatter(team + 0.01 * Math.floor((tick + 7 * team) / 120)) + 0.3 * scatter(rider);
  };
  const depths = new Map(riders.map((rider) => [rider, depth(rider)]));
  return riders.toSorted((a, b) => Number(depths.get(a)) - Number(depths.get(b)));
}

export function bunchesOf(field: Field, moment: Moment): Bunch[] {
  const attackers = moment.events
    .filter(({ kind, tick }) => kind === "attack" && moment.tick - tick < ATTACK_TICKS)
    .flatMap(({ riders = [] }) => riders)
    .concat(moment.own.filter(({ doing }) => doing === "attacking").map(({ rider }) => rider));
  const outfits = field.teams.map(kitOf);
  return groupsOf(moment).map((group, index, groups) => {
    const pulling = moment.result || group.echelon ? [] : (group.pulling ?? []);
    // Those who work take turns on the front.
    const turn = pulling.length > 0 ? Math.floor(moment.tick / 8) % pulling.length : 0;
    const order = new Set([...pulling.slice(turn), ...pulling.slice(0, turn), ...byPlace(field, moment, group.riders)]);
    const isTrial = field.route.terrain === "time_trial";
    const isSprint = index === 0 && field.route.metres - moment.metres <= SPRINT_METRES;
    const slope = slopeAt(field.route, group.metres);
    const figures = [...order].map((rider, place): Figure => {
      const { name, team, jersey } = field.riders[rider];
      const stands =
        attackers.includes(rider) ||
        (isSprint && place < 12) ||
        (slope > 0.07 && (rider + (moment.tick >> 2)) % 4 === 0);
      const isOwn = team === field.team;
      const isNamed =
        isOwn ||
        (isSprint && place < 3) ||
        jersey === "general" ||
        group.size <= SMALL_GROUP ||
        attackers.includes(rider);
      const hasWon = moment.result?.places[0].rider === rider;
      const pose = hasWon ? "winning" : isTrial || slope < -0.04 ? "tucked" : stands ? "standing" : "seated";
      return {
        rider,
        outfit: JERSEYS[jersey ?? ""] ?? outfits[team],
        pose,
        isOwn,
        label: isNamed ? surname(name) : "",
      };
    });
    return {
      figures,
      behind: group.gapSeconds - (groups[index - 1]?.gapSeconds ?? 0),
      file: group.size <= SMALL_GROUP ? group.size : isSprint ? 0 : Math.min(pulling.length, 4),
      isEchelon: group.echelon === true,
    };
  });
}

export function bannersOf({ route }: Field): Banner[] {
  return [
    ...route.climbs
      .filter(({ to }) => to < route.metres)
      .map(({ name, to }) => ({ metres: to, text: name, colour: "#c62f3a" })),
    ...route.sectors.map(({ name, from }) => ({ metres: from, text: name, colour: "#5d4ea8" })),
    ...(route.sprintMetres > 0 ? [{ metres: route.sprintMetres, text: t("race.sprint"), colour: "#17803f" }] : []),
    { metres: 0, text: t("race.start"), colour: "#15232b" },
    { metres: route.metres - 1000, text: t("race.km", { km: 1 }), colour: "#c62f3a" },
    { metres: route.metres, text: t("race.finish"), colour: "#15232b" },
  ];
}

/** The road and the weather at one point. */
export function surroundings({ route }: Field, metres: number) {
  const { kmh, degrees, exposed } = windAt(route, metres);
  const felt = exposed ? kmh : kmh / 2;
  const climb = featureAt(route.climbs, metres);
  const isCobbled = featureAt(route.sectors, metres) !== undefined;
  const isInTown = metres < 1500 || route.metres - metres < 3000;
  const base = { mountain: 0.6, medium_mountain: 0.4, hilly: 0.2 }[route.terrain as string] ?? 0;
  return {
    metres,
    slope: slopeAt(route, metres),
    relief: Math.min(1, base + Math.max(0, altitudeAt(route, metres)) / 3500),
    crowd: isInTown ? 0.95 : climb ? (0.9 * (metres - climb.from)) / (climb.to - climb.from) : isCobbled ? 0.5 : 0.02,
    isCobbled,
    sky: SKIES[route.weather],
    headwind: felt * Math.cos((degrees * Math.PI) / 180),
    crosswind: -felt * Math.sin((degrees * Math.PI) / 180),
  } satisfies Partial<Scene>;
}
