import { api, poll } from "../../api/client.ts";
import { boot, type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { reload } from "../../ui/navigation.ts";
import { render } from "../../ui/render.ts";
import type { Overview } from "../season/model.ts";
import { openPage } from "../shared/load.ts";
import { Live } from "./live.ts";
import { fieldOf, type Sheet } from "./model.ts";
import { forecast, Profile, routeFacts } from "./profile.ts";
import { Replay } from "./replay.ts";
import { Screen } from "./screen.ts";

const POLL_MS = 2000;

const place = boot<{ id: string; race: number; stage: number }>();
const root = find("#race");
const seasonAddress = `/echelon/${place.id}/season`;
const resultsAddress = `${seasonAddress}#race/${place.race}/${place.stage}`;

const readSheet = () => api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}", place);

async function read() {
  const [season, sheet] = await Promise.all([
    api("GET /api/echelon/drafts/{id}/season", { id: place.id }),
    readSheet(),
  ]);
  const replay =
    sheet.state === "done" && sheet.watchable
      ? await api("GET /api/echelon/drafts/{id}/season/races/{race}/stages/{stage}/replay", place)
      : undefined;
  return { season, sheet, frames: replay?.frames };
}

function headingOf(season: Overview, { route, state }: Sheet, isReplay: boolean): Markup {
  const { name, stages } = season.races[place.race];
  const facts = [
    isReplay && t("race.replay"),
    stages.length > 1 && t("season.stageOf", { number: place.stage + 1, total: stages.length }),
    route && routeFacts(route),
  ];
  const back = {
    class: "button small quiet",
    href: isReplay ? resultsAddress : `${seasonAddress}${state === "later" ? "#planning" : ""}`,
    "aria-label": t("race.back"),
  };
  return h(
    "div",
    { class: "race-title" },
    h("a", back, icon("back")),
    h("div", null, h("h1", null, name), h("p", { class: "muted" }, facts.filter(Boolean).join(" · "))),
  );
}

/** For a stage that cannot be watched, or not yet. */
function showStill(heading: Markup, { route }: Sheet, text: string, action?: Child): void {
  const road = route && [new Profile(route).draw(), h("p", null, forecast(route))];
  const notice = h("div", { class: "notice spread" }, h("p", { role: "status" }, text), action);
  render(root, h("section", { class: "card stack race-still" }, heading, road, notice));
}

function show({ season, sheet, frames }: Awaited<ReturnType<typeof read>>): void {
  const heading = headingOf(season, sheet, frames !== undefined);
  const field = fieldOf(season, sheet);
  let screen: Screen | undefined;
  const changed = () => screen?.draw();
  if (field && frames) {
    screen = new Screen(root, field, new Replay(frames, changed), heading, resultsAddress);
    screen.draw();
  } else if (field && sheet.match) {
    const live = new Live(sheet.match, {
      changed,
      refused: (text, riders) => screen?.refuse(text, riders),
      // The stage was finished while this page was away.
      ended: () => live.moment?.result || reload(),
      closed(code) {
        screen = undefined;
        const again = h("button", { class: "small", onclick: reload }, t("race.reopen"));
        showStill(heading, sheet, t(code === "replaced" ? "race.elsewhere" : "race.closed"), again);
      },
    });
    screen = new Screen(root, field, live, heading, resultsAddress);
  } else {
    showStill(heading, sheet, t(`race.state.${sheet.state}`));
    if (sheet.state !== "done") poll(POLL_MS, async () => (await readSheet()).state === sheet.state || reload());
  }
}

await openPage(read, show);
