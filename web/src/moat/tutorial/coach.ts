import { api } from "../../api/client.ts";
import { h, icon } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import type { Panel } from "../hud/parts.ts";
import { changeSettings } from "../settings.ts";
import { Guide } from "./guide.ts";
import { LESSONS } from "./lessons.ts";
import { noteFinished, startLesson } from "./progress.ts";

/** The panel of a lesson. */
export function coach(game: Game, lesson: string): Panel {
  const guide = new Guide(game, `tutorial.${lesson}`, LESSONS[lesson] ?? []);
  const names = Object.keys(LESSONS);
  const next = names[names.indexOf(lesson) + 1];
  const leave = (action: () => Promise<unknown>) => () => {
    game.link.leaving = true;
    return attempt(action);
  };
  const finish = async () => {
    if (!guide.step) changeSettings({ tips: "off" });
    await api("DELETE /api/matches/{id}", { id: game.link.target.id });
    location.assign("/");
  };
  const restart = h("button", { class: "quiet", onclick: leave(() => startLesson(lesson)) }, t("tutorial.restart"));
  const onward = leave(() => (next ? startLesson(next) : finish()));
  const stopWatching = game.on("refresh", () => {
    if (guide.step) return;
    noteFinished(lesson);
    stopWatching();
  });

  return () => {
    const { step } = guide;
    const label = step ? t("tutorial.skip") : [t(next ? "tutorial.next" : "tutorial.finish"), icon("arrow")];
    const panel = h(
      "section",
      { class: "coach panel", "aria-label": t("nav.tutorial"), "data-step": step?.name ?? "done" },
      h("small", null, t("tutorial.lesson", { number: names.indexOf(lesson) + 1, total: names.length })),
      h("h2", null, t(`tutorial.${lesson}`)),
      guide.markup(),
      h(
        "div",
        { class: "actions" },
        restart,
        h("button", { class: step ? "quiet" : "primary", onclick: onward }, label),
      ),
    );
    return [panel, guide.arrow];
  };
}
