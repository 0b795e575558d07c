import { api } from "../../api/client.ts";
import { chartTabs, lineChart } from "../../ui/chart.ts";
import { h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create, render } from "../../ui/render.ts";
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
interface Subject {
  sideName(side: number): string;
  world?: { tick: number };
}

/** Each game has its own report, so the OpenAPI document gives it no shape. */
export function fetchReport(id: string): Promise<Report> {
  return api("GET /api/replays/{id}/report", { id }) as Promise<Report>;
}

/** Each side's figures over a finished match. With `seek`, a click on the graph picks a moment. */
export function graphs(game: Subject, report: Report, seek?: (tick: number) => void): Element {
  const root = create(h("div", { class: "graphs" }));
  const names = Object.keys(MEASURES) as (keyof typeof MEASURES)[];
  const legend = report.sides.map((_, side) => h("span", null, swatch(side), game.sideName(side)));
  const show = (shown: keyof typeof MEASURES): Element => {
    const tabs = chartTabs(names, shown, (name) => t(`moat.graph.${name}`), show);
    const lines = report.sides.map(({ samples }, side) => ({
      side,
      points: samples.map((sample): [number, number] => [sample.tick, MEASURES[shown](sample)]),
    }));
    const [title, cursor] = [t(`moat.graph.${shown}`), seek && game.world?.tick];
    const units = { x: t("moat.graph.time"), y: t(`moat.graph.${shown}.unit`) };
    const chart = lineChart({ title, units, lines, formatX: formatTicks, xSteps: TIME_MARKS, cursor, onPick: seek });
    return render(root, tabs, h("div", null, chart), h("p", { class: "legend" }, legend));
  };
  return show(report.sides.some(({ samples }) => samples.some(MEASURES.army)) ? "army" : "gathered");
}
