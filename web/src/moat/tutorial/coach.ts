import { api } from "../../ui/api.ts";
import { h, icon } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { rebuild } from "../hud/parts.ts";
import { changeSettings } from "../settings.ts";
import { Guide } from "./guide.ts";
import { LESSONS } from "./lessons.ts";
import { noteFinished, startLesson } from "./progress.ts";

/** The panel of a lesson. */
export function coach(game: Game, lesson: string): HTMLElement[] {
  const guide = new Guide(game, `tutorial.${lesson}`, LESSONS[lesson] ?? []);
  const names = Object.keys(LESSONS);
  const next = names[names.indexOf(lesson) + 1];
  const leave = (action: () => Promise<unknown>) => () => {
    game.link.leaving = true;
    return attempt(action);
  };
  const finish = async () => {
    if (!guide.step) changeSettings({ tips: "off" });
    await api("DELETE", `/api/matches/${game.link.target.id}`);
    location.assign("/");
  };
  const restart = h("button", { class: "quiet", onclick: leave(() => startLesson(lesson)) }, t("tutorial.restart"));
  const onward = h("button", { onclick: leave(() => (next ? startLesson(next) : finish())) });
  const panel = h(
    "section",
    { class: "coach panel", "aria-label": t("nav.tutorial") },
    h("small", null, t("tutorial.lesson", { number: names.indexOf(lesson) + 1, total: names.length })),
    h("h2", null, t(`tutorial.${lesson}`)),
    guide.dots,
    guide.speech,
    h("div", { class: "actions" }, restart, onward),
  );
  game.on("refresh", () => {
    const step = guide.step?.name ?? "done";
    if (step === "done" && panel.dataset.step !== step) noteFinished(lesson);
    panel.dataset.step = step;
    onward.className = guide.step ? "quiet" : "primary";
    rebuild(onward, !guide.step, () =>
      guide.step ? t("tutorial.skip") : [t(next ? "tutorial.next" : "tutorial.finish"), icon("arrow")],
    );
  });
  return [panel, guide.arrow];
}
