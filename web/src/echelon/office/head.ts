// The head of the office's pages: the team, where its year stands, and the buttons that move it on.

import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { confirmDialog } from "../../ui/feedback.ts";
import { formatNumber, language, t } from "../../ui/i18n.ts";
import { stat } from "../../ui/parts.ts";
import { ordinal } from "../season/format.ts";
import { jersey } from "../shared/art.ts";
import { money } from "../shared/format.ts";
import { type Desk, endingContracts, inRenewals, LAST_ROUND, type Office, ownManager } from "./model.ts";

const STEPS = ["objectives", "racing", "renewals", "market", "winter"];

export function head(office: Office): Child {
  const { desk } = office;
  const team = desk.teams[desk.team];
  const { now, accounts, waiting, goals } = desk.office;
  const facts = [t("season.title", { year: now.year }), t(`echelon.division.${team.division}`)];
  return [
    h(
      "div",
      { class: "spread" },
      h(
        "div",
        { class: "own-team" },
        jersey(team),
        h(
          "div",
          null,
          h("p", { id: "year", class: "muted" }, facts.join(" · ")),
          h("h1", null, h("bdi", null, team.name)),
        ),
      ),
      h(
        "div",
        { class: "row figures" },
        stat(team.points ? ordinal(goals[0].reached) : "–", t("office.inDivision")),
        stat(formatNumber(team.points), t("season.column.points")),
        stat(formatNumber(team.wins), t("season.column.wins")),
        stat(money(accounts.balance), t("season.account.balance"), accounts.balance < 0 && "bad"),
      ),
    ),
    h(
      "div",
      { class: "spread year-bar" },
      steps(desk),
      h("div", { class: "row" }, (waiting ? winter : racing)(office)),
    ),
  ];
}

function steps(desk: Desk): Markup {
  const { phase, round } = desk.office.now;
  const current = inRenewals(desk) ? "renewals" : phase;
  const detail: Record<string, string> = {
    racing: `${desk.next}/${desk.races.length}`,
    market: `${round}/${LAST_ROUND}`,
  };
  const items = STEPS.map((step) =>
    h(
      "li",
      { "aria-current": step === current && "step" },
      t(`office.step.${step}`),
      step === current && detail[step] && ` ${detail[step]}`,
    ),
  );
  return h("ol", { class: "year-steps", "aria-label": t("office.steps") }, items);
}

function racing(office: Office): Child {
  const toTheEnd = async () => {
    if (await confirmDialog(t("season.confirmEnd"), t("season.toTheEnd"))) await office.raceToTheEnd();
  };
  return [
    ownManager(office.desk)?.away && h("p", { role: "status" }, t("office.away")),
    h("button", { key: "end", class: "quiet", onclick: toTheEnd }, t("season.toTheEnd")),
    h("a", { class: "button primary", href: `/echelon/${office.id}/season` }, icon("flag"), t("echelon.career.race")),
  ];
}

function winter(office: Office): Child {
  const { desk } = office;
  const own = ownManager(desk);
  if (desk.last_season) return h("p", null, t("error.lastSeason"));
  if (own?.away || own?.pace !== "hold") return waitingForOthers(office, own?.away);
  const { phase, round, year } = desk.office.now;
  const step = phase === "market" ? (round === 0 ? "renewals" : round === LAST_ROUND ? "last" : "round") : phase;
  const label = t(`office.close.${step}`, { round, year: year + 1 });
  const toStaff = async () => {
    if (await confirmDialog(t("office.confirmWinter"), t("office.winterToStaff"))) await office.pace("winter");
  };
  return [
    phase !== "winter" && h("button", { key: "staff", class: "quiet", onclick: toStaff }, t("office.winterToStaff")),
    h("button", { id: "go", class: "primary", onclick: () => closeStep(office, label) }, label, icon("arrow")),
  ];
}

async function closeStep(office: Office, label: string): Promise<void> {
  const warning = warningOf(office.desk);
  if (!warning || (await confirmDialog(warning, label))) await office.pace("step");
}

/** Says what doing nothing more in this round would cost the squad. */
function warningOf(desk: Desk): string | false {
  const { now, offers, delegated, budget } = desk.office;
  if (inRenewals(desk)) {
    const count = endingContracts(desk).length;
    return (
      count > 0 && offers.length === 0 && !delegated.includes("renewals") && t("office.confirmNoRenewal", { count })
    );
  }
  const count = budget.min - budget.riders - budget.offers;
  return (
    now.round === LAST_ROUND && count > 0 && !delegated.includes("signings") && t("office.confirmShort", { count })
  );
}

function waitingForOthers(office: Office, isAway = false): Child {
  const awaited = office.desk.managers.filter((manager) => manager.awaited).map(({ name }) => name);
  const text = isAway
    ? t("office.away")
    : t("season.waiting", { names: new Intl.ListFormat(language).format(awaited) });
  const hurry = async () => {
    if (await confirmDialog(t("office.confirmHurry"), t("season.hurry"))) await office.hurry();
  };
  return [
    h("p", { role: "status" }, icon("clock"), " ", text),
    h("button", { id: "hold", class: "small", onclick: () => office.pace("hold") }, t("season.hold")),
    !isAway && office.desk.may_hurry && h("button", { class: "small", onclick: hurry }, t("season.hurry")),
  ];
}
