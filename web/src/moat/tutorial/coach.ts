import { api } from "../../api/client.ts";
import { h, icon } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import type { Game } from "../game.ts";
import type { Panel } from "../hud/parts.ts";
import { changeSettings } from "../settings.ts";
import { Guide } from "./guide.ts";
import { LESSONS } from "./lessons.ts";
import { lessonAddress, noteFinished } from "./progress.ts";

/** The panel of a lesson. */
export function coach(game: Game, lesson: string): Panel {
  const { link } = game;
  const { id } = link.target;
  const guide = new Guide(game, lesson, LESSONS[lesson] ?? [], true);
  const names = Object.keys(LESSONS);
  const next = names[names.indexOf(lesson) + 1];

  // Leaving deletes this match, so its page gives up its place in the history.
  const leave = (destination: () => Promise<string>) => async () => {
    if (link.leaving) return;
    link.leaving = true;
    const address = await attempt(destination);
    if (address) goTo(address, { replace: true });
    else link.leaving = false;
  };
  const finish = async () => {
    if (!guide.advice) changeSettings({ tips: "off" });
    if (link.connection.state !== "ended") await api("DELETE /api/matches/{id}", { id });
    return "/";
  };
  const restart = leave(() => lessonAddress(lesson, id));
  const onward = leave(() => (next ? lessonAddress(next) : finish()));
  const fold = () => {
    guide.silent = !guide.silent;
    game.emit("refresh");
  };
  // Another tab has started a lesson in place of this one.
  link.on("bye", (code) => (code === "deleted" || code === "notFound") && goTo("/tutorial", { replace: true }));
  const stopWatching = game.on("refresh", () => {
    if (guide.advice) return;
    noteFinished(lesson);
    stopWatching();
  });

  return () => {
    const { advice, silent } = guide;
    const state = !advice ? "done" : advice.lost ? "lost" : advice.waits ? "waiting" : "asking";
    const label = advice ? t("tutorial.skip") : [t(next ? "tutorial.next" : "tutorial.finish"), icon("arrow")];
    const attributes = {
      class: "coach panel",
      "aria-label": t("nav.tutorial"),
      "data-step": advice?.text.split(".").at(-1) ?? "done",
      "data-state": state,
    };
    const panel = h(
      "section",
      attributes,
      h("small", null, t("tutorial.lesson", { number: names.indexOf(lesson) + 1, total: names.length })),
      h("h2", null, t(`tutorial.${lesson}`)),
      h(
        "button",
        { class: "quiet fold", "aria-expanded": String(!silent), onclick: fold },
        t(silent ? "tutorial.unfold" : "tutorial.fold"),
      ),
      guide.markup(),
      h(
        "div",
        { class: "actions" },
        guide.showButton(),
        h("button", { class: advice?.lost ? "primary" : "quiet", onclick: restart }, t("tutorial.restart")),
        h("button", { class: advice ? "quiet" : "primary", onclick: onward }, label),
      ),
    );
    return [panel, guide.arrow];
  };
}
