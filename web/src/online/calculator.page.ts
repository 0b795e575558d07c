import { api } from "../api/client.ts";
import type { Schemas } from "../api/routes.ts";
import { onCatchUp } from "../api/status.ts";
import { boot, find, h, type Markup, onClick, svg } from "../ui/dom.ts";
import { attempt } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { stat } from "../ui/parts.ts";
import { render } from "../ui/render.ts";

const WIDTH = 640;
const HEIGHT = 190;
const LABEL_HEIGHT = 28;
/** The points left free above and below the curve. */
const MARGIN = 40;

const bands = boot<{ league: string; from: number }[]>();
const form = find("#forecast", HTMLFormElement);
const field = (name: string) => find(`[name=${name}]`, HTMLInputElement, form);
let asked = 0;

function signed(points: number): string {
  return `${points < 0 ? "−" : "+"}${Math.abs(points)}`;
}

function leagueName(league: string): string {
  return t(`league.${league.toLowerCase()}`);
}

function curve(totals: number[]): Markup {
  const [low, high] = [Math.min(...totals) - MARGIN, Math.max(...totals) + MARGIN];
  const y = (points: number) => (HEIGHT * (high - points)) / (high - low);
  const line = totals
    .map((points, game) => `${(WIDTH * game) / Math.max(1, totals.length - 1)},${y(points)}`)
    .join(" ");
  return svg(
    "svg",
    { class: "forecast-curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("calculator.curve") },
    svg("polygon", { points: `0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }),
    bands
      .filter(({ from }) => from > low && y(from) > LABEL_HEIGHT)
      .map(({ league, from }) =>
        svg(
          "g",
          { class: `league-${league.toLowerCase()}` },
          svg("line", { x2: WIDTH, y1: y(from), y2: y(from) }),
          svg("text", { x: WIDTH - 8, y: y(from) - 5 }, `${leagueName(league)} ${from}`),
        ),
      ),
    svg("polyline", { points: line }),
  );
}

function tableRow({ won, change, total, league }: Schemas["rating.Row"], index: number): Markup {
  return h(
    "tr",
    null,
    h("td", { class: "number muted" }, index + 1),
    h("td", null, t(won ? "calculator.win" : "calculator.loss")),
    h("td", { class: `number ${won ? "good" : "bad"}` }, signed(change)),
    h("td", { class: "number" }, total),
    h("td", null, h("span", { class: `league league-${league.toLowerCase()}` }, leagueName(league))),
  );
}

async function calculate(): Promise<void> {
  if (!form.checkValidity()) return;
  asked++;
  const question = asked;
  const start = field("points").valueAsNumber;
  const query = Object.fromEntries(
    [...form.querySelectorAll("input")].map((input) => [input.name, input.valueAsNumber]),
  );
  const { rows } = await api("GET /api/ratings/forecast", query);
  if (question !== asked) return;
  const last = rows.at(-1);
  render(
    find("#outcome"),
    last && [
      h("span", { class: `emblem league-${last.league.toLowerCase()}`, "aria-hidden": true }),
      stat(
        `${last.total} · ${leagueName(last.league)}`,
        t("calculator.summary", { change: signed(last.total - start), count: rows.length }),
      ),
    ],
  );
  render(find("#curve"), curve([start, ...rows.map(({ total }) => total)]));
  render(find("#rows"), rows.map(tableRow));
}

form.addEventListener("input", () => attempt(calculate));
onClick("[data-points]", ({ dataset }) => {
  field("points").value = dataset.points ?? "";
  field("games").value = dataset.games ?? "";
  return attempt(calculate);
});
void attempt(calculate);
onCatchUp(calculate);
