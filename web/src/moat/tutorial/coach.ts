import { api } from "../../ui/api.ts";
import { fill, h, icon } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { legendOf } from "../controls/keymap.ts";
import type { Game } from "../game.ts";
import { rebuild } from "../hud/parts.ts";
import { LESSONS, type Step } from "./lessons.ts";
import { noteFinished, startLesson } from "./progress.ts";

/** The arrow keeps this share of the screen clear on each side, where the HUD is. */
const ARROW_MARGIN = { x: 0.05, y: 0.18 };

/** Leads through a lesson: says what to do, points at where, and notices when it is done. */
export function coach(game: Game, lesson: string): HTMLElement {
  const steps = LESSONS[lesson] ?? [];
  const names = Object.keys(LESSONS);
  const next = names[names.indexOf(lesson) + 1];
  const speech = h("div", { class: "speech", role: "status" });
  const dots = h("div", { class: "dots" });
  const leave = (action: () => Promise<unknown>) => () => {
    game.link.leaving = true;
    return attempt(action);
  };
  const finish = async () => {
    await api("DELETE", `/api/matches/${game.link.target.id}`);
    location.assign("/");
  };
  const onward = h("button", { onclick: leave(() => (next ? startLesson(next) : finish())) });
  const panel = h(
    "section",
    { class: "coach panel", "aria-label": t("nav.tutorial") },
    h("small", null, t("tutorial.lesson", { number: names.indexOf(lesson) + 1, total: names.length })),
    h("h2", null, t(`tutorial.${lesson}`)),
    dots,
    speech,
    h(
      "div",
      { class: "actions" },
      h("button", { class: "quiet", onclick: leave(() => startLesson(lesson)) }, t("tutorial.restart")),
      onward,
    ),
  );

  let reached = Math.min(steps.length, Number(history.state?.step) || 0);
  game.on("refresh", () => {
    const before = reached;
    while (isPassed(game, steps, reached)) reached++;
    const step = steps[reached];
    if (reached > before) {
      history.replaceState({ step: reached }, "");
      game.speaker.play(step ? "trained" : "victory");
      if (!step) noteFinished(lesson);
    }
    game.marks.guide = step?.cells ?? [];
    panel.dataset.step = step?.name ?? "done";
    onward.className = step ? "quiet" : "primary";
    rebuild(onward, !step, () =>
      step ? t("tutorial.skip") : [t(next ? "tutorial.next" : "tutorial.finish"), icon("arrow")],
    );
    rebuild(dots, reached, () => steps.map((_, place) => h("i", { class: place < reached && "done" })));
    rebuild(speech, [reached, step?.key && legendOf(step.key)], () =>
      say(`tutorial.${lesson}.${step?.name ?? "done"}`, step),
    );
    for (const button of document.querySelectorAll<HTMLElement>("[data-command]")) {
      button.classList.toggle("coached", button.dataset.command === step?.command && !game.tool);
    }
  });
  return fill(
    h("div"),
    panel,
    arrow(game, () => steps[reached]),
  );
}

function isPassed(game: Game, steps: Step[], place: number): boolean {
  const step = steps[place];
  return step !== undefined && (step.done(game) || (step.preparatory === true && isPassed(game, steps, place + 1)));
}

/** A text's first line is the task, and the rest is why. */
function say(message: string, step: Step | undefined): HTMLElement[] {
  return t(message)
    .split("\n")
    .map((line) =>
      h(
        "p",
        null,
        line
          .split(/(\{key\})/)
          .map((part) => (part === "{key}" && step?.key ? h("kbd", null, legendOf(step.key)) : part)),
      ),
    );
}

/** Hovers over the step's place. While that is off screen, it sits at the edge and points the way. */
function arrow(game: Game, current: () => Step | undefined): HTMLElement {
  const { camera } = game;
  const element = h("div", { class: "coach-arrow", hidden: true }, h("i"));
  const inside = (pixel: number, length: number, margin: number) =>
    Math.max(length * margin, Math.min(length * (1 - margin), pixel));
  game.on("frame", () => {
    const at = current()?.at?.(game);
    element.hidden = !at;
    if (!at) return;
    const pixel = camera.project(at.x, at.y);
    const [x, y] = [inside(pixel.x, camera.width, ARROW_MARGIN.x), inside(pixel.y, camera.height, ARROW_MARGIN.y)];
    element.style.translate = `${x}px ${y}px`;
    element.style.rotate = `${Math.atan2(x - pixel.x, pixel.y - y)}rad`;
  });
  return element;
}
