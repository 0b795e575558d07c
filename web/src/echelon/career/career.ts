import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { boot } from "../../ui/dom.ts";

export type CareerTeam = Schemas["echelon.CareerTeam"];
export type CareerRider = Schemas["echelon.CareerRider"] & { index: number };
export type Career = Omit<Schemas["echelon.Report"], "riders"> & { riders: CareerRider[] };

export const { id } = boot<{ id: string }>();

export async function loadCareer(): Promise<Career> {
  const career = await api("GET /api/echelon/drafts/{id}/career", { id });
  return { ...career, riders: career.riders.map((rider, index) => ({ ...rider, index })) };
}
