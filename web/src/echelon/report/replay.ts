import { h, icon } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { board, groupChooser, groupOf, revealLatestPick } from "../shared/board.ts";
import { money } from "../shared/format.ts";
import { at } from "../shared/model.ts";
import type { Career } from "./model.ts";

const pickMs = 350;

/** The draft again, pick by pick, on its board. */
export function showReplay(root: HTMLElement, career: Career): void {
  const total = career.picks.length;
  let count = total;
  let group = groupOf(career, career.own);
  let caption = t("echelon.report.picks", { count: total });
  let timer: number | undefined;

  function seek(to: number): void {
    count = Math.max(0, Math.min(total, to));
    const { team, rider } = at(career.picks, Math.max(0, count - 1));
    const { name, salary } = at(career.riders, rider);
    const words = {
      number: formatNumber(count),
      team: at(career.teams, team).name,
      rider: name,
      salary: money(salary),
    };
    caption = count > 0 ? t("echelon.report.pick", words) : t("echelon.feed.empty");
    group = groupOf(career, team);
    if (count === total) setPlaying(false);
    else draw();
    revealLatestPick();
  }

  function setPlaying(playing: boolean): void {
    clearInterval(timer);
    timer = playing ? window.setInterval(() => seek(count + 1), pickMs) : undefined;
    if (playing && count === total) seek(0);
    else draw();
  }

  function draw(): void {
    const playing = timer !== undefined;
    const step = (key: string, sign: string, by: number) =>
      h("button", { "aria-label": t(key), title: t(key), onclick: () => seek(count + by) }, icon(sign));
    const chooser = groupChooser(career, group, (chosen) => {
      group = chosen;
      draw();
    });
    const play = [icon(playing ? "pause" : "play"), t(playing ? "echelon.pause" : "echelon.report.play")];
    const range = { type: "range", class: "grow", min: 0, max: total, value: count };
    const label = { "aria-label": t("echelon.column.pick"), "aria-valuetext": caption };
    render(
      root,
      h("div", { class: "spread" }, h("h2", null, t("echelon.report.replay")), chooser),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", onclick: () => setPlaying(!playing) }, play),
        step("common.previous", "back", -1),
        step("common.next", "arrow", 1),
        h("input", { ...range, ...label, oninput: (event) => seek(event.currentTarget.valueAsNumber) }),
      ),
      h("p", { id: "replay-caption", class: "muted" }, caption),
      board(career, group, career.own, career.picks.slice(0, count)),
    );
  }

  draw();
}
