import { api } from "../../ui/api.ts";
import { boot } from "../../ui/dom.ts";
import { draftPath, type Focus, type Pick, type Rider, type Team } from "../shared/model.ts";

export interface CareerTeam extends Team {
  payroll: number;
  /** By terrain, in tenths. */
  strength: number[];
  titles?: { name: string; share: number }[];
}

export interface CareerRider extends Rider {
  /** -1 for a free agent. */
  team: number;
  until?: string;
}

export interface Career {
  pack: string;
  season: number;
  own: number;
  focus: Focus;
  teams: CareerTeam[];
  groups: number[][];
  riders: CareerRider[];
  picks: Pick[];
  bargains: { rider: number; worth: number }[];
}

export const { id } = boot<{ id: string }>();

export async function loadCareer(): Promise<Career> {
  const career = await api<Career>("GET", draftPath(id, "/career"));
  return { ...career, riders: career.riders.map((rider, index) => ({ ...rider, index })) };
}
