import { ApiError, api } from "../../api/client.ts";
import { boot, type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { submitting, textOf } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { money } from "../shared/format.ts";
import { at } from "../shared/model.ts";
import { newTeamPortrait, people, teamPortrait } from "./aside.ts";

import { ambitionStep, budgetStep, coloursStep, sponsorsStep } from "./founding.ts";
import { launchStep } from "./launch.ts";
import { type Founding, LobbyState } from "./lobby.ts";
import { NewTeam } from "./new_team.ts";

const foundingSteps = { ambition: ambitionStep, sponsors: sponsorsStep, colours: coloursStep, budget: budgetStep };
type Step = keyof typeof foundingSteps | "draft";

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

const { id, link } = boot<{ id: string; link: string }>();
const state = new LobbyState(await api("GET /api/echelon/drafts/{id}", { id }), draw);
const newTeam = new NewTeam(
  state.lobby,
  state.member ? state.lobby.members.indexOf(state.member) : state.lobby.members.length,
);
// With friends, the host sets one budget level for all.
const steps: Step[] = state.lobby.live
  ? ["ambition", "sponsors", "colours", "draft"]
  : ["ambition", "sponsors", "colours", "budget", "draft"];
const stage = find("#step");
let step: Step = state.member?.team ? "draft" : "ambition";
let refusal = "";

function go(to: Step, why = ""): void {
  step = to;
  refusal = why;
  draw();
  stage.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function draw(): void {
  const { lobby, member } = state;
  const team = state.teamOf(member);
  const content = step === "draft" ? launchStep(state) : [foundingForm(step), step === "ambition" && takingForm()];
  const portrait = step === "draft" ? team && teamPortrait(team) : newTeamPortrait(lobby, newTeam);
  const focused = document.activeElement;
  render(find("#steps"), member && steps.map(stepButton));
  render(stage, member ? content : invitation());
  render(find("#aside"), member && portrait, lobby.live && people(state, link));
  if (focused?.isConnected === false && document.activeElement === document.body) stage.focus({ preventScroll: true });
}

function set(change: Partial<Founding>): void {
  Object.assign(newTeam.founding, change);
  draw();
}

function stepButton(target: Step, index: number): Markup {
  const current = steps.indexOf(step);
  // Changes to a founding reach the server only through the last of its steps.
  const disabled = index > current && !(target === "draft" && state.member?.team);
  return h(
    "button",
    { id: `step-${target}`, "aria-current": target === step && "step", disabled, onclick: () => go(target) },
    h("span", null, index + 1),
    h("b", null, t(`echelon.step.${target}`)),
  );
}

function invitation(): Markup {
  const onclick = () => state.tryChange(() => api("POST /api/echelon/drafts/{id}/members", { id }));
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("echelon.setup.invited", { name: at(state.lobby.members, 0).name })),
    h("p", null, t("echelon.intro")),
    h("button", { class: "primary large", onclick }, t("echelon.setup.join")),
  );
}

function foundingForm(current: keyof typeof foundingSteps): Markup {
  const [previous, next] = [steps[steps.indexOf(current) - 1], at(steps, steps.indexOf(current) + 1)];
  const { lobby } = state;
  const poolIsFull = lobby.live && !lobby.founding && lobby.divisions.every((offer) => offer.room === 0);
  const disabled = poolIsFull || (current === "sponsors" && newTeam.founding.titles.length === 0);
  const onsubmit = submitting(async () => (next === "draft" ? found() : go(next)));
  return h(
    "form",
    { key: current, class: "card stack", onsubmit },
    h("h2", null, t(`echelon.step.${current}.title`)),
    poolIsFull && h("p", { class: "notice" }, t("echelon.setup.full")),
    refusal && h("p", { class: "notice bad", role: "alert" }, refusal),
    foundingSteps[current]({ lobby, newTeam, set }),
    h(
      "div",
      { class: "actions" },
      previous && h("button", { type: "button", id: "previous", onclick: () => go(previous) }, t("common.previous")),
      h(
        "button",
        { id: "next", class: "primary", disabled },
        t(next === "draft" ? "echelon.setup.found" : "common.next"),
        icon("arrow"),
      ),
    ),
  );
}

async function found(): Promise<void> {
  try {
    await state.change(() => api("PUT /api/echelon/drafts/{id}/founding", { id, body: newTeam.founding }));
    if (!state.lobby.live) await state.change(state.configure(() => ({ level: newTeam.level })));
    go("draft");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    go(stepOfRefusal[error.code] ?? step, error.message);
  }
}

function takingForm(): Child {
  const { teams, divisions } = state.lobby;
  const free = teams.filter((team) => !team.colours && (!team.person || team.id === state.member?.team));
  const list = h(
    "select",
    { id: "existing", name: "team" },
    divisions.map(({ division }) =>
      h(
        "optgroup",
        { label: t(`echelon.division.${division}`) },
        free
          .filter((team) => team.division === division)
          .map((team) => h("option", { key: team.id, value: team.id }, `${team.name} · ${money(team.budget)}`)),
      ),
    ),
  );
  const onsubmit = submitting(async (data) => {
    await state.change(() => api("PUT /api/echelon/drafts/{id}/team", { id, body: { team: textOf(data, "team") } }));
    go("draft");
  });
  const take = h("button", { id: "take" }, t("echelon.setup.take"));
  return (
    free.length > 0 && h("form", { class: "card taking", onsubmit }, field(t("echelon.setup.existing"), list), take)
  );
}

render(find("#subtitle"), h("bdi", null, state.lobby.pack), ` · ${t("echelon.riders", { count: state.lobby.riders })}`);
draw();
if (state.lobby.live) state.follow();
