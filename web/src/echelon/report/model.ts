import { api } from "../../api/client.ts";
import type { Schemas } from "../../api/routes.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot } from "../../ui/dom.ts";
import { openPage } from "../shared/load.ts";

export type CareerTeam = Schemas["echelon.CareerTeam"];
export type CareerRider = Schemas["echelon.CareerRider"] & { index: number };
export type Career = Omit<Schemas["echelon.Report"], "riders"> & { riders: CareerRider[] };

export const { id } = boot<{ id: string }>();

async function loadCareer(): Promise<Career> {
  const career = await api("GET /api/echelon/drafts/{id}/career", { id });
  return { ...career, riders: career.riders.map((rider, index) => ({ ...rider, index })) };
}

/** Draws the career, and again if it changed while the page was cut off: ranges narrow as the others race. */
export function showCareer(draw: (career: Career, isFirst: boolean) => void): Promise<void> {
  return openPage(loadCareer, (first) => {
    let shown = JSON.stringify(first);
    draw(first, true);
    onCatchUp(async () => {
      const latest = await loadCareer();
      if (JSON.stringify(latest) === shown) return;
      shown = JSON.stringify(latest);
      draw(latest, false);
    });
  });
}
