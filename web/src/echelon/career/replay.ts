import { type Child, fill, h, icon } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { Board } from "../shared/board.ts";
import { money } from "../shared/format.ts";
import { at } from "../shared/model.ts";
import type { Career } from "./career.ts";

const pickMs = 350;

/** The draft again, pick by pick, on its board. */
export function replay(career: Career): Child {
  const total = career.picks.length;
  const board = new Board(career, career.own);
  const caption = h("p", { id: "replay-caption", class: "muted" });
  const slider = h("input", {
    type: "range",
    class: "grow",
    min: 0,
    max: total,
    value: total,
    "aria-label": t("echelon.column.pick"),
  });
  const play = h("button", { class: "primary", onclick: () => setPlaying(timer === undefined) });
  let timer: number | undefined;

  function seek(count: number): void {
    slider.valueAsNumber = count;
    const made = career.picks.slice(0, slider.valueAsNumber);
    const last = made.at(-1);
    board.turnTo((last ?? at(career.picks, 0)).team);
    board.show(made);
    board.revealLatest();
    caption.textContent = t("echelon.feed.empty");
    if (last) {
      const rider = at(career.riders, last.rider);
      const words = { team: at(career.teams, last.team).name, rider: rider.name, salary: money(rider.salary) };
      caption.textContent = t("echelon.report.pick", { number: formatNumber(made.length), ...words });
    }
    slider.ariaValueText = caption.textContent;
    if (made.length === total) setPlaying(false);
  }

  function setPlaying(playing: boolean): void {
    clearInterval(timer);
    timer = playing ? window.setInterval(() => seek(slider.valueAsNumber + 1), pickMs) : undefined;
    fill(play, icon(playing ? "pause" : "play"), t(playing ? "echelon.pause" : "echelon.report.play"));
    if (playing && slider.valueAsNumber === total) seek(0);
  }

  const step = (key: string, sign: string, by: number) =>
    h("button", { "aria-label": t(key), title: t(key), onclick: () => seek(slider.valueAsNumber + by) }, icon(sign));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  setPlaying(false);
  board.show(career.picks);
  caption.textContent = t("echelon.report.picks", { count: total });
  return [
    h("div", { class: "spread" }, h("h2", null, t("echelon.report.replay")), board.chooser),
    h("div", { class: "row" }, play, step("common.previous", "back", -1), step("common.next", "arrow", 1), slider),
    caption,
    board.element,
  ];
}
