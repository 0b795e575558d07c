import { ApiError, api } from "../../ui/api.ts";
import { boot, type Child, fill, find, h, icon } from "../../ui/dom.ts";
import { attempt, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { keepingFocus } from "../shared/focus.ts";
import { money } from "../shared/format.ts";
import { at, draftPath } from "../shared/model.ts";
import { people, projectPortrait, teamPortrait } from "./aside.ts";
import { field } from "./fields.ts";
import { ambitionStep, budgetStep, coloursStep, sponsorsStep } from "./founding.ts";
import { launchStep } from "./launch.ts";
import { type Lobby, LobbyState } from "./lobby.ts";
import { Project } from "./project.ts";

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
const state = new LobbyState(await api<Lobby>("GET", draftPath(id)));
const project = new Project(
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
  const scrolled = document.querySelector(".brands")?.scrollTop ?? 0;
  keepingFocus(() => {
    fill(find("#steps"), state.member && steps.map(stepButton));
    fill(
      stage,
      !state.member
        ? invitation()
        : step === "draft"
          ? launchStep(state)
          : [foundingForm(step), step === "ambition" && takingForm()],
    );
    drawAside();
  }, stage);
  document.querySelector(".brands")?.scrollTo(0, scrolled);
}

function drawAside(): void {
  const team = state.teamOf(state.member);
  const portrait = step === "draft" ? team && teamPortrait(team) : projectPortrait(state.lobby, project);
  fill(find("#aside"), state.member && portrait, state.lobby.live && people(state, link));
}

function stepButton(target: Step, index: number): HTMLElement {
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

function invitation(): HTMLElement {
  const onclick = () => attempt(() => state.change("POST", "/members"));
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("echelon.setup.invited", { name: at(state.lobby.members, 0).name })),
    h("p", null, t("echelon.intro")),
    h("button", { class: "primary large", onclick }, t("echelon.setup.join")),
  );
}

function foundingForm(current: keyof typeof foundingSteps): HTMLElement {
  const [previous, next] = [steps[steps.indexOf(current) - 1], at(steps, steps.indexOf(current) + 1)];
  const { lobby } = state;
  const poolIsFull = lobby.live && !lobby.founding && lobby.divisions.every((offer) => offer.room === 0);
  const disabled = poolIsFull || (current === "sponsors" && project.founding.titles.length === 0);
  const form = h(
    "form",
    { class: "card stack" },
    h("h2", null, t(`echelon.step.${current}.title`)),
    poolIsFull && h("p", { class: "notice" }, t("echelon.setup.full")),
    refusal && h("p", { class: "notice bad", role: "alert" }, refusal),
    foundingSteps[current]({ lobby, project, redraw: draw, preview: drawAside }),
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
  onSubmit(form, async () => (next === "draft" ? found() : go(next)));
  return form;
}

async function found(): Promise<void> {
  try {
    await state.change("PUT", "/founding", () => project.founding);
    if (!state.lobby.live) await state.configure(() => ({ level: project.level }));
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
    { id: "existing" },
    divisions.map(({ division }) =>
      h(
        "optgroup",
        { label: t(`echelon.division.${division}`) },
        free
          .filter((team) => team.division === division)
          .map((team) => h("option", { value: team.id }, `${team.name} · ${money(team.budget)}`)),
      ),
    ),
  );
  // What was chosen outlives a redraw caused by someone else.
  const before = document.querySelector<HTMLSelectElement>("#existing")?.value;
  if (before && free.some((team) => team.id === before)) list.value = before;
  const form = h(
    "form",
    { class: "card taking" },
    field(t("echelon.setup.existing"), list),
    h("button", { id: "take" }, t("echelon.setup.take")),
  );
  onSubmit(form, async () => {
    await state.change("PUT", "/team", () => ({ team: list.value }));
    go("draft");
  });
  return free.length > 0 && form;
}

state.onChange = () => {
  // Another person's change must not cut into a name being typed, or close a list being read.
  const busy = step !== "draft" && document.activeElement?.matches("#template, #code, #country, [type=color]");
  if (busy) keepingFocus(drawAside);
  else draw();
};
fill(find("#subtitle"), h("bdi", null, state.lobby.pack), ` · ${t("echelon.riders", { count: state.lobby.riders })}`);
draw();
if (state.lobby.live) state.follow();
