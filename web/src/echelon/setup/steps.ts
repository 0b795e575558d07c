// Which step is shown, and when the team goes to the server. The step is in the address, for Back and a reload.

import { ApiError } from "../../api/client.ts";
import { isCurrent } from "../../api/status.ts";
import { pushStep, replaceStep } from "./history.ts";
import type { LobbyState } from "./lobby.ts";
import type { Edits, NewTeam } from "./new_team.ts";

export type Step = "ambition" | "sponsors" | "colours" | "budget" | "draft";

/** The pause in typing after which a founded team's changes are saved. */
const saveAfterMs = 600;

/** Where each refusal of a founding is mended. */
const stepOfRefusal: Record<string, Step> = {
  draftPoolTooSmall: "ambition",
  titlesInvalid: "sponsors",
  titleTaken: "sponsors",
  templateInvalid: "sponsors",
  teamCodeInvalid: "colours",
  teamCodeTaken: "colours",
  teamIdTaken: "colours",
};

export class Steps {
  readonly all: Step[];
  current: Step = "ambition";
  /** Why the server refused the team as it now is. */
  refusal = "";
  private saveTimer = 0;

  constructor(
    private readonly state: LobbyState,
    private readonly newTeam: NewTeam,
    private readonly redraw: (moved?: boolean) => void,
  ) {
    // With friends, the host sets one budget level for all.
    this.all = state.lobby.live
      ? ["ambition", "sponsors", "colours", "draft"]
      : ["ambition", "sponsors", "colours", "budget", "draft"];
  }

  /** The first step whose fields are not right yet. */
  get unfinished(): Step | undefined {
    const { typed, titlesProblem, nameProblem, codeProblem } = this.newTeam;
    if (typed.titles.length === 0 || titlesProblem || nameProblem) return "sponsors";
    return codeProblem ? "colours" : undefined;
  }

  /** Gives the step itself, or the earlier one that must be dealt with first. */
  nearest(step: Step): Step {
    const { unfinished, all } = this;
    const hasTeam = Boolean(this.state.member?.team);
    if (step === "draft" && hasTeam && !this.newTeam.isUnsaved) return step;
    if (unfinished && all.indexOf(unfinished) < all.indexOf(step)) return unfinished;
    return step === "draft" && !hasTeam ? all[all.length - 2] : step;
  }

  go(step: Step): void {
    const reached = this.nearest(step);
    if (reached !== this.current) pushStep(reached);
    this.show(reached);
  }

  followAddress(): void {
    const named = this.all.find((step) => `#${step}` === location.hash);
    const reached = this.nearest(named ?? (this.state.member?.team ? "draft" : "ambition"));
    replaceStep(reached);
    this.show(reached);
  }

  edit(change: Edits): void {
    this.newTeam.edit(change);
    this.refusal = "";
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.saveChanges(), saveAfterMs);
    this.redraw();
  }

  /** Sends the team, and says whether the server took it. A refusal opens the step where it is mended. */
  async found(): Promise<boolean> {
    const mendAt = this.unfinished ?? (await this.send());
    if (mendAt) this.go(mendAt);
    return !mendAt;
  }

  /** Once founded, a team is saved as it changes, since the host may start the draft at any moment. */
  async saveChanges(): Promise<void> {
    clearTimeout(this.saveTimer);
    if (!this.newTeam.isUnsaved || this.unfinished || this.refusal || !isCurrent()) return;
    const mendAt = await this.send();
    if (mendAt && this.current === "draft") this.go(mendAt);
  }

  /** For when the connection is back, since its loss may be why the team was not saved. */
  saveChangesAgain(): Promise<void> {
    this.refusal = "";
    this.redraw();
    return this.saveChanges();
  }

  /** Gives the step to go back to, if the team was not saved. */
  private async send(): Promise<Step | undefined> {
    try {
      await this.newTeam.save();
      this.refusal = "";
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.refusal = error.message;
      return stepOfRefusal[error.code] ?? this.current;
    } finally {
      this.redraw();
    }
  }

  private show(step: Step): void {
    this.current = step;
    this.redraw(true);
    void this.saveChanges();
  }
}
