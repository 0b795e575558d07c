/** A tournament's terms, and the rules by which it runs. */
import { mapField } from "../../moat/maps/picker.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { serverNow } from "../live.ts";
import { clock, iconButton, profileLink, sizeName } from "../parts.ts";
import { formatMinutes, formatStart, type Tournament, tuningName } from "./model.ts";
import { change, roundOnShow, tunings } from "./store.ts";

/** A start that is nearer than this is counted down. */
const COUNTDOWN_MS = 3_600_000;

function term(label: string, ...value: Child[]): Markup {
  return h("div", { key: label }, h("dt", null, label), h("dd", null, value));
}

function start({ id, status, starts }: Tournament): Child {
  if (!starts) return status === "open" && term(t("tournament.start"), t("tournament.startsByHand"));
  if (status !== "open") return null;
  const left = Date.parse(starts) - serverNow();
  return term(
    t("tournament.start"),
    h("p", null, formatStart(starts)),
    left > 0 &&
      left < COUNTDOWN_MS &&
      h("p", { class: "accent" }, t("tournament.startsIn"), " ", clock(starts, "down")),
    left > 0
      ? h("a", { href: `/api/tournaments/${id}/calendar` }, t("tournament.calendar"))
      : h("p", { class: "muted" }, t("tournament.startsLate")),
  );
}

function observers({ id, observers, you }: Tournament): Child {
  const lines = observers.map((observer) => {
    const remove = () => change("DELETE /api/tournaments/{id}/observers/{player}", { id, player: observer.id });
    const label = t("tournament.removeNamed", { name: observer.name });
    return h(
      "p",
      { key: observer.id },
      profileLink(observer),
      you.organises && iconButton("out", "close", label, remove),
    );
  });
  return lines.length > 0 && term(t("tournament.observers"), lines);
}

export function about(tournament: Tournament): Markup {
  const { admits, checkInMinutes, options, organiser, sharedMap, status, swissRounds, waitMinutes = 0 } = tournament;
  const { map, size = 0, sides } = tournament.roundOptions[roundOnShow() - 1] ?? options;
  const tuning = tunings.find(({ number }) => number === options.tuning);
  const checkIn = checkInMinutes && t("tournament.before", { time: formatMinutes(checkInMinutes) });
  return h(
    "section",
    { key: "about", class: "card stack" },
    h("h2", null, t("tournament.about")),
    h(
      "dl",
      { class: "about" },
      start(tournament),
      status === "open" && !!checkIn && term(t("tournament.checkInField"), checkIn),
      status === "open" && !!swissRounds && term(t("tournament.rounds"), swissRounds),
      tournament.ended && term(t("tournament.end"), formatStart(tournament.ended)),
      term(t("tournament.organiser"), organiser ? profileLink(organiser) : t("tournament.deleted")),
      observers(tournament),
      term(t("tournament.admitsField"), t(`tournament.admits.${admits}`)),
      term(t("tournament.wait"), formatMinutes(waitMinutes)),
      term(t("common.tuning"), tuning ? tuningName(tuning) : (options.tuning ?? t("lobby.activeTuning"))),
      term(t("common.mapSize"), sizeName({ size })),
      !map && term(t("maps.label"), t(sharedMap ? "tournament.mapByRound" : "tournament.mapByMatch")),
    ),
    map && mapField({ code: map, size, sides, tuning: options.tuning }),
  );
}

export function rules({ format, rated, series = 1, waitMinutes = 0 }: Tournament): Markup {
  const lines = [
    t(`tournament.rules.pairing.${format}`),
    series > 1 && t("tournament.rules.series", { series }),
    t(`tournament.rules.ranking.${format}`),
    t("tournament.rules.absence", { time: formatMinutes(waitMinutes) }),
    t(format === "knockout" ? "tournament.rules.observers.knockout" : "tournament.rules.observers.table"),
    t("tournament.rules.organiser"),
    t(rated ? "tournament.rules.ratedGoesOn" : "tournament.rules.stopped"),
    t("tournament.rules.trophies"),
  ];
  return h(
    "details",
    { key: "rules", class: "card tournament-rules" },
    h("summary", null, t("tournament.rulesTitle")),
    h(
      "ul",
      null,
      lines.map((line) => line && h("li", null, line)),
    ),
  );
}
