/** What the organiser has done, for everyone to read. */
import { type Child, h } from "../../ui/dom.ts";
import { formatWhen, t } from "../../ui/i18n.ts";
import { scroller } from "../../ui/parts.ts";
import { type Act, formatMinutes, nameOf, roundName, type Tournament } from "./model.ts";

function describe(tournament: Tournament, act: Act): string {
  const [first = "", second = ""] = (act.entrants ?? []).map((number) => nameOf(tournament.entrants[number]));
  return t(`tournament.act.${act.kind}`, {
    by: act.by ?? t("tournament.deleted"),
    name: act.subject ?? t("tournament.deleted"),
    round: roundName(tournament, act.round ?? 0),
    time: formatMinutes(act.minutes ?? 0),
    result: act.result ? t(`tournament.result.${act.result}`, { first, second }) : "",
    first,
    second,
  });
}

export function actsCard(tournament: Tournament): Child {
  if (tournament.acts.length === 0) return null;
  const lines = tournament.acts.map((act, key) =>
    h("li", { key }, h("span", { class: "grow" }, describe(tournament, act)), h("small", null, formatWhen(act.at))),
  );
  return h(
    "section",
    { key: "acts", class: "card" },
    h("h2", null, t("tournament.acts")),
    scroller("long", "group", t("tournament.acts"), h("ol", { class: "list" }, lines.reverse())),
  );
}
