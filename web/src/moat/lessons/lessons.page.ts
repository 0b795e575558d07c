import { api, me } from "../../api/client.ts";
import { onCatchUp } from "../../api/status.ts";
import { boot, find, h, icon } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import { glyph } from "../hud/glyphs.ts";
import { finishedLessons, lessonAddress } from "../tutorial/progress.ts";

const PICTURES = ["wood", "repair", "army", "dig", "pour_water", "raise", "bombard"] as const;

const { lessons, saved } = boot<{ lessons: string[]; saved: string }>();

/** `unfinished` names the lesson that the learner left under way, if any. */
function draw(unfinished: string | undefined): void {
  const finished = finishedLessons();
  const suggested = unfinished || lessons.find((lesson) => !finished.includes(lesson));
  const card = (lesson: string, place: number) => {
    const title = t(`tutorial.${lesson}`);
    const badge =
      finished.includes(lesson) && h("span", { class: "badge good" }, icon("check"), t("tutorial.finished"));
    const onclick = () => attempt(async () => goTo(await lessonAddress(lesson)));
    return h(
      "li",
      { class: "card row", "data-lesson": lesson },
      glyph(PICTURES[place]),
      h(
        "div",
        { class: "grow" },
        h("h2", null, `${title} `, badge),
        h("p", { class: "muted" }, t(`tutorial.${lesson}.summary`)),
      ),
      h(
        "button",
        { class: lesson === suggested && "primary", onclick },
        icon("play"),
        t(lesson === unfinished ? "tutorial.resume" : "tutorial.start"),
        h("span", { class: "visually-hidden" }, ` ${title}`),
      ),
    );
  };
  render(find(".lessons"), lessons.map(card));
}

draw(saved);
if (saved) find(".lessons .primary").scrollIntoView({ block: "nearest" });
onCatchUp(async () => {
  const live = me() ? await api("GET /api/matches", { status: "live" }) : [];
  draw(live.find(({ labels }) => labels.lesson)?.labels.lesson);
});
