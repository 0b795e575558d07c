import { find } from "../../ui/dom.ts";
import { attempt } from "../../ui/feedback.ts";
import { create } from "../../ui/render.ts";
import { glyph } from "../hud/glyphs.ts";
import { finishedLessons, startLesson } from "../tutorial/progress.ts";

const PICTURES = ["wood", "repair", "army", "dig", "pour_water"] as const;

const finished = finishedLessons();
let suggested = false;

document.querySelectorAll<HTMLElement>("[data-lesson]").forEach((card, place) => {
  const lesson = card.dataset.lesson ?? "";
  const button = find("button", HTMLButtonElement, card);
  const done = finished.includes(lesson);
  card.prepend(create(glyph(PICTURES[place])));
  find(".badge", HTMLElement, card).hidden = !done;
  button.classList.toggle("primary", !done && !suggested);
  suggested ||= !done;
  button.addEventListener("click", () => attempt(() => startLesson(lesson)));
});
