// What the overview leaves out. A part is fetched when a view first asks for it, and again once the season has changed.

import { ApiError, api } from "../../api/client.ts";
import { isCurrent } from "../../api/status.ts";
import { toast } from "../../ui/feedback.ts";
import type { Overview, Planning } from "./model.ts";

interface Part {
  revision: number;
  value?: unknown;
  hasFailed?: boolean;
  reading?: Promise<void>;
}

export class Details {
  readonly #parts = new Map<string, Part>();

  constructor(
    private readonly id: string,
    private readonly season: () => Overview,
    private readonly arrived: () => void,
  ) {}

  sheet(race: number, stage: number) {
    const isRidden = race < this.season().next || (race === this.season().next && stage < this.season().stage);
    return this.#get(`sheet ${race} ${stage} ${isRidden}`, isRidden, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}", { id: this.id, race, stage }),
    );
  }

  result(race: number) {
    const { next, stage } = this.season();
    return this.#get(`result ${race} ${race < next || stage}`, true, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}", { id: this.id, race }),
    );
  }

  story(race: number, stage: number) {
    const input = { id: this.id, race, stage, story: true };
    return this.#get(`story ${race} ${stage}`, true, () =>
      api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}/replay", input),
    )?.frames[0]?.result?.story;
  }

  planning() {
    return this.#get("planning", false, () => this.fetchPlanning());
  }

  fetchPlanning(): Promise<Planning> {
    return api("GET /api/echelon/drafts/{id}/season/planning", { id: this.id });
  }

  /** Takes the planning before its revision is shown, so that a change does not flicker back. */
  keepPlanning(value: Planning): void {
    this.#parts.set("planning", { revision: value.revision, value });
  }

  /** Waits for the parts that are on their way. */
  settled(): Promise<unknown> {
    return Promise.allSettled([...this.#parts.values()].map(({ reading }) => reading));
  }

  /** Lets the parts that did not come be asked for again. */
  retry(): void {
    for (const part of this.#parts.values()) if (part.hasFailed) part.revision = -1;
  }

  /** Gives the value at hand, which may be an earlier revision's while the next is on its way. */
  #get<T>(key: string, isFinal: boolean, read: () => Promise<T>): T | undefined {
    const revision = isFinal ? 0 : this.season().revision;
    const known = this.#parts.get(key);
    if (known && known.revision >= revision) return known.value as T;
    const part: Part = { revision, value: known?.value };
    this.#parts.set(key, part);
    part.reading = read().then(
      (value) => {
        part.value = value;
        this.arrived();
      },
      (error) => {
        part.hasFailed = true;
        if (!(error instanceof ApiError)) throw error;
        if (isCurrent()) toast(error.message, "bad");
      },
    );
    return part.value as T;
  }
}
