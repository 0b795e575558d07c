// The ticks that the server does not have, which this tab keeps through a reload.

import { recallJSON, remember } from "../../ui/storage.ts";
import type { Overview } from "./model.ts";
import { ownPace } from "./next.ts";

const keyOf = (id: string, { team, year }: Overview) => `echelon.lineup.${id}.${team}.${year}`;

export function keepLineup(id: string, season: Overview, riders: number[] | undefined): void {
  remember(keyOf(id, season), JSON.stringify({ race: season.next, riders }), "sessionStorage");
}

export function keptLineup(id: string, season: Overview): number[] | undefined {
  const kept = recallJSON<{ race: number; riders?: number[] }>(keyOf(id, season), "sessionStorage");
  return kept?.race === season.next && ownPace(season) === "hold" ? kept.riders : undefined;
}
