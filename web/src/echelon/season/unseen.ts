// A stage that a manager left to the staff while friends were still to ride it. Its result is held back until they ask for it.

import { h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { recallJSON, remember } from "../../ui/storage.ts";
import type { Overview } from "./model.ts";
import { raceHeading } from "./parts.ts";

export interface Unseen {
  race: number;
  stage: number;
}

const keyOf = (id: string, { team, year }: Overview) => `echelon.unseen.${id}.${team}.${year}`;

export function keepUnseen(id: string, season: Overview, unseen: Unseen | null): void {
  remember(keyOf(id, season), JSON.stringify(unseen));
}

/** Gives the stage only once it has been ridden. */
export function unseenStage(id: string, season: Overview): Unseen | undefined {
  const kept = recallJSON<Unseen>(keyOf(id, season));
  return kept && (season.next > kept.race || season.stage > kept.stage) ? kept : undefined;
}

export function watchOrShow(
  season: Overview,
  { race, stage }: Unseen,
  href: string,
  onWatch: () => void,
  onShow: () => void,
): Markup {
  const isTour = season.races[race].stages.length > 1;
  const watch = t(isTour ? "season.watchStage" : "season.watch", { number: stage + 1 });
  return h(
    "section",
    { key: "unseen", class: "card stack" },
    raceHeading(season.races[race], t("season.unseen"), stage),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href, onclick: onWatch }, icon("play"), watch),
      h("button", { onclick: onShow }, t("season.showResult")),
    ),
  );
}
