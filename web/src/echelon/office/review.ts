// What the last season brought, shown from its last race until the team's first of the next.

import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { riderLink } from "../shared/links.ts";
import { annalsOf } from "./history.ts";
import type { Office } from "./model.ts";
import { card, fact, teamName } from "./parts.ts";
import { transfers } from "./transfers.ts";

export function review(office: Office): Child {
  const { desk } = office;
  const isFresh = desk.office.waiting || (desk.office.may_plan && desk.office.seasons > 1);
  const annals = isFresh ? annalsOf(office) : undefined;
  const last = annals?.honours[0];
  if (!annals || !last) return null;
  const retired = desk.office.waiting ? [] : annals.retired.map(riderLink);
  const teams = (key: "promoted" | "relegated") =>
    last[key].length > 0 &&
    fact(
      t(`office.column.${key}`),
      h(
        "span",
        { class: "row terms" },
        last[key].map((team) => teamName(desk, team)),
      ),
    );
  const honours = card(
    t("office.reviewOf", { year: last.year }),
    h(
      "ul",
      { class: "list facts" },
      fact(t("office.champions"), teamName(desk, last.champion)),
      last.rider && fact(t("office.column.bestRider"), riderLink(last.rider)),
      last.young && fact(t("office.column.bestYoung"), riderLink(last.young)),
      teams("promoted"),
      teams("relegated"),
      retired.length > 0 && fact(t("office.retired"), h("span", { class: "row terms" }, retired)),
    ),
  );
  return [honours, transfers(office)];
}
