import { api } from "../../api/client.ts";
import { onCatchUp } from "../../api/status.ts";
import { type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { submitting } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { noticeWithExit } from "../shared/load.ts";
import { at } from "../shared/model.ts";
import { expiry, newTeamPortrait, people, teamPortrait } from "./aside.ts";
import { ambitionStep, budgetStep, coloursStep, sponsorsStep } from "./founding.ts";
import { leaveSteps } from "./history.ts";
import { launchStep } from "./launch.ts";
import { type Lobby, LobbyState } from "./lobby.ts";
import { NewTeam } from "./new_team.ts";
import { type Step, Steps } from "./steps.ts";
import { takingForm } from "./taking.ts";

const foundingSteps = { ambition: ambitionStep, sponsors: sponsorsStep, colours: coloursStep, budget: budgetStep };

/** The whole page, drawn from the lobby and the team being founded. */
export class Screen {
  private readonly state: LobbyState;
  private readonly newTeam: NewTeam;
  private readonly steps: Steps;

  constructor(
    lobby: Lobby,
    private readonly link: string,
  ) {
    this.state = new LobbyState(lobby, () => this.draw());
    this.newTeam = new NewTeam(this.state);
    this.steps = new Steps(this.state, this.newTeam, (moved) => this.draw(moved));
    this.steps.followAddress();
    addEventListener("popstate", () => this.steps.followAddress());
    onCatchUp(() => this.steps.saveChangesAgain());
    this.state.follow();
  }

  private draw(moved = false): void {
    const { state, newTeam, steps } = this;
    const { lobby, isGone } = state;
    if (lobby.stage !== "lobby") {
      leaveSteps(`/echelon/${lobby.id}`);
      return;
    }
    const inside = !isGone && state.member !== undefined;
    const team = steps.current === "draft" && !newTeam.isUnsaved && state.teamOf(state.member);
    const [stage, focused] = [find("#step"), document.activeElement];
    render(
      find("#subtitle"),
      h("bdi", null, lobby.pack),
      " ",
      h("span", { class: `badge ${lobby.origin === "uploaded" ? "accent" : ""}` }, t(`packs.origin.${lobby.origin}`)),
      ` · ${t("echelon.riders", { count: lobby.riders })}`,
    );
    render(find("#steps"), inside && steps.all.map((step, index) => this.stepButton(step, index)));
    render(stage, inside ? this.step() : this.outside());
    render(
      find("#aside"),
      inside && (team ? teamPortrait(team) : newTeamPortrait(lobby, newTeam)),
      !isGone && !lobby.removed && [lobby.live && people(state, this.link), expiry(lobby)],
    );
    const lostFocus = focused?.isConnected === false && document.activeElement === document.body;
    if (moved || lostFocus) stage.focus({ preventScroll: true });
    if (moved) scrollTo(0, 0);
  }

  private stepButton(step: Step, index: number): Markup {
    const { steps } = this;
    const state = { "aria-current": step === steps.current && "step", disabled: steps.nearest(step) !== step };
    return h(
      "button",
      { id: `step-${step}`, ...state, onclick: () => steps.go(step) },
      h("span", null, index + 1),
      h("b", null, t(`echelon.step.${step}`)),
    );
  }

  private outside(): Markup {
    const { state } = this;
    if (state.isGone) return noticeWithExit(t("echelon.setup.gone"));
    if (state.lobby.removed) return noticeWithExit(t("error.draftUnwelcome"));
    const onclick = () => state.tryChange((id) => api("POST /api/echelon/drafts/{id}/members", { id }));
    return h(
      "section",
      { class: "card stack" },
      h("h2", null, t("echelon.setup.invited", { name: at(state.lobby.members, 0).name })),
      h("p", null, t("echelon.intro")),
      h("button", { class: "primary large", onclick }, t("echelon.setup.join")),
    );
  }

  private step(): Child {
    const { state, newTeam, steps } = this;
    if (steps.current !== "draft") {
      const taking = steps.current === "ambition" && takingForm(state, newTeam, () => steps.go("draft"));
      return [this.foundingForm(steps.current), taking];
    }
    const launch = async () => {
      const saved = !newTeam.isUnsaved || (await steps.found());
      if (saved) await state.launch();
    };
    const begun = !state.lobby.founding && newTeam.name;
    return [
      this.refusal(),
      begun && h("p", { class: "notice" }, t("echelon.setup.notFounded", { name: begun })),
      launchStep(state, launch),
    ];
  }

  private refusal(): Child {
    return this.steps.refusal && h("p", { class: "notice bad", role: "alert" }, this.steps.refusal);
  }

  private foundingForm(current: keyof typeof foundingSteps): Markup {
    const { newTeam, steps } = this;
    const { lobby } = this.state;
    const [previous, next] = [steps.all[steps.all.indexOf(current) - 1], at(steps.all, steps.all.indexOf(current) + 1)];
    const poolIsFull = lobby.live && !lobby.founding && lobby.divisions.every((offer) => offer.room === 0);
    const disabled = poolIsFull || (current === "sponsors" && newTeam.typed.titles.length === 0);
    const founds = next === "draft" && !lobby.founding;
    const onsubmit = submitting(async (_, form) => {
      const mayGoOn = !founds || (await steps.found());
      if (mayGoOn) steps.go(next);
      form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    });
    const back = () => steps.go(previous);
    return h(
      "form",
      { key: current, class: "card stack", onsubmit },
      h("h2", null, t(`echelon.step.${current}.title`)),
      poolIsFull && h("p", { class: "notice" }, t("echelon.setup.full")),
      this.refusal(),
      foundingSteps[current]({ lobby, newTeam, set: (change) => steps.edit(change) }),
      h(
        "div",
        { class: "actions" },
        previous && h("button", { type: "button", id: "previous", onclick: back }, t("common.previous")),
        h(
          "button",
          { id: "next", class: "primary", disabled },
          t(founds ? "echelon.setup.found" : "common.next"),
          icon("arrow"),
        ),
      ),
    );
  }
}
