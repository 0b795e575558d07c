import { find, h, icon, type Markup } from "../../ui/dom.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { kindName } from "../catalogue.ts";
import { RACES } from "../render/dimensions.ts";
import { portrait } from "../render/portrait.ts";
import { QUALITIES, type Quality } from "../render/quality.ts";
import { NoWebGL2Error } from "../render/renderer.ts";
import { BUILDING_KINDS, type Race, UNIT_KINDS } from "../view.ts";
import { crowdExhibit } from "./crowd_exhibit.ts";
import type { Exhibit } from "./exhibit.ts";
import { groundExhibit } from "./ground_exhibit.ts";
import { raceExhibit } from "./race_exhibit.ts";
import { siegeExhibit } from "./siege_exhibit.ts";
import { Viewer } from "./viewer.ts";

const EXHIBITS = new Map<string, { title: string; make: () => Exhibit }>([
  ...RACES.map((race) => [race, { title: t(`race.${race}`), make: () => raceExhibit(race) }] as const),
  ["ground", { title: t("gallery.ground"), make: groundExhibit }],
  ["siege", { title: t("gallery.siege"), make: siegeExhibit }],
  ["crowd", { title: t("gallery.crowd"), make: crowdExhibit }],
]);
const PORTRAIT_PIXELS = 192;
const READING_MILLISECONDS = 1000;

const notice = find("#gallery-notice");

function warn(text: string): void {
  notice.textContent = text;
  notice.hidden = text === "";
}

/** The exhibit named in the address, whose tab it marks. */
function currentExhibit(): Exhibit {
  const name = EXHIBITS.has(location.hash.slice(1)) ? location.hash.slice(1) : RACES[0];
  const tabs = [...EXHIBITS].map(([key, { title }]) =>
    h("a", { href: `#${key}`, "aria-current": key === name && "page" }, title),
  );
  render(find("#exhibits"), tabs);
  return EXHIBITS.get(name)?.make() ?? raceExhibit(RACES[0]);
}

function startViewer(): void {
  const captions = find("#captions");
  const viewer = new Viewer(find("#stage", HTMLCanvasElement), captions, currentExhibit());
  const { renderer } = viewer;
  addEventListener("hashchange", () => viewer.open(currentExhibit()));
  renderer.onContextChange = (lost) => warn(lost ? t("gallery.contextLost") : "");

  const quality = render(
    find("#quality", HTMLSelectElement),
    QUALITIES.map((value) => h("option", { value }, t(`gallery.quality.${value}`))),
  );
  quality.addEventListener("change", () => {
    renderer.quality = quality.value as Quality;
  });
  const names = find("#names", HTMLInputElement);
  names.addEventListener("change", () => {
    captions.hidden = !names.checked;
  });

  const cost = find("#cost");
  let nextReading = 0;
  viewer.onFrame = () => {
    const { statistics, level } = renderer;
    const milliseconds = Math.round(viewer.scriptTime * 10) / 10;
    Object.assign(cost.dataset, statistics, { level, milliseconds });
    if (performance.now() < nextReading) return;
    nextReading = performance.now() + READING_MILLISECONDS;
    cost.textContent = t("gallery.cost", {
      level: t(`gallery.quality.${level}`),
      calls: statistics.drawCalls,
      milliseconds: formatNumber(milliseconds),
    });
  };
}

function roster(race: Race, side: number): Markup {
  const pieces = [...UNIT_KINDS, ...BUILDING_KINDS].map((kind) =>
    h("li", {}, portrait(kind, race, side, PORTRAIT_PIXELS), kindName(kind, race)),
  );
  return h(
    "section",
    { class: `card stack race-${race}` },
    h("h2", {}, icon(race), " ", t(`race.${race}`)),
    h("ul", { class: "roster" }, pieces),
  );
}

try {
  startViewer();
} catch (error) {
  if (!(error instanceof NoWebGL2Error)) throw error;
  find("#viewer").hidden = true;
  warn(t("gallery.noWebGL2"));
}
// One race at a time, so that the first frame is not kept waiting.
RACES.forEach((_, side) => {
  setTimeout(() => render(find("#rosters"), RACES.slice(0, side + 1).map(roster)), 50 * (side + 1));
});
