import { lineChart } from "../../ui/chart.ts";
import { fill, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { type Report, type Sample, TICKS_PER_SECOND } from "../view.ts";
import { formatTicks, swatch } from "./parts.ts";

const TIME_MARKS = [10, 30, 60, 120, 300, 600, 1800, 7200].map((seconds) => seconds * TICKS_PER_SECOND);

const MEASURES = {
  army: (sample: Sample) => sample.army_worth,
  workers: (sample: Sample) => sample.workers,
  gathered: (sample: Sample) => sample.gathered,
  buildings: (sample: Sample) => sample.building_worth,
  banked: (sample: Sample) => sample.banked,
};

/** A Game, or a page that shows a match without playing it. */
interface Stage {
  sideName(side: number): string;
  world?: { tick: number };
}

/** Each side's fortunes over a finished match. With `seek`, a click on the graph picks a moment. */
export function graphs(game: Stage, report: Report, seek?: (tick: number) => void): HTMLElement {
  const plot = h("div");
  const names = Object.keys(MEASURES) as (keyof typeof MEASURES)[];
  const tabs = names.map((name) =>
    h("button", { type: "button", class: "small", onclick: () => show(name) }, t(`moat.graph.${name}`)),
  );
  const show = (name: keyof typeof MEASURES) => {
    for (const [place, tab] of tabs.entries()) tab.ariaPressed = String(names[place] === name);
    const lines = report.sides.map(({ samples }, side) => ({
      side,
      points: samples.map((sample): [number, number] => [sample.tick, MEASURES[name](sample)]),
    }));
    const cursor = seek && game.world?.tick;
    fill(
      plot,
      lineChart({
        title: t(`moat.graph.${name}`),
        lines,
        formatX: formatTicks,
        xSteps: TIME_MARKS,
        cursor,
        onPick: seek,
      }),
    );
  };
  show(report.sides.some(({ samples }) => samples.some(MEASURES.army)) ? "army" : "gathered");
  const legend = report.sides.map((_, side) => h("span", null, swatch(side), game.sideName(side)));
  return h(
    "div",
    { class: "graphs" },
    h("div", { class: "graph-tabs" }, tabs),
    plot,
    h("p", { class: "legend" }, legend),
  );
}
