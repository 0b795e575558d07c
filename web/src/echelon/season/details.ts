// What the overview leaves out.

import { api } from "../../api/client.ts";
import { Fetched } from "../shared/fetched.ts";
import type { Overview, Planning } from "./model.ts";

export class Details extends Fetched {
  constructor(
    private readonly id: string,
    private readonly season: () => Overview,
    arrived: () => void,
  ) {
    super(() => season().revision, arrived);
  }

  sheet(race: number, stage: number) {
    const isRidden = race < this.season().next || (race === this.season().next && stage < this.season().stage);
    return this.get(`sheet ${race} ${stage} ${isRidden}`, isRidden, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}", { id: this.id, race, stage }),
    );
  }

  result(race: number) {
    const { next, stage } = this.season();
    return this.get(`result ${race} ${race < next || stage}`, true, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}", { id: this.id, race }),
    );
  }

  story(race: number, stage: number) {
    const input = { id: this.id, race, stage, story: true };
    return this.get(`story ${race} ${stage}`, true, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}/replay", input),
    )?.frames[0]?.result?.story;
  }

  planning() {
    return this.get("planning", false, () => this.fetchPlanning());
  }

  fetchPlanning(): Promise<Planning> {
    return api("GET /api/echelon/drafts/{id}/season/planning", { id: this.id });
  }

  /** Takes the planning before its revision is shown, so that a change does not flicker back. */
  keepPlanning(value: Planning): void {
    this.keep("planning", value.revision, value);
  }
}
