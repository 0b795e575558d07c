import { api } from "../../api/client.ts";
import { type Child, h } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { money } from "../shared/format.ts";
import { riderLink } from "../shared/links.ts";
import type { Office } from "./model.ts";
import { card, table, teamName } from "./parts.ts";

const FIRST_SHOWN = 8;

let showsAll = false;

/** The latest market's moves, from the dearest. */
export function transfers({ id, desk, fetched, redraw }: Office): Child {
  const all = fetched.get(`transfers ${JSON.stringify(desk.office.now)} ${desk.office.waiting}`, true, () =>
    api("GET /api/echelon/drafts/{id}/transfers", { id }),
  );
  const moves = all?.filter(({ from, to }) => from !== to) ?? [];
  const rows = (showsAll ? moves : moves.slice(0, FIRST_SHOWN)).map(({ rider, from, to, salary, until }) =>
    h(
      "tr",
      { class: [from, to].includes(desk.team) && "own" },
      [riderLink(rider), teamName(desk, from), teamName(desk, to)].map((cell) => h("td", null, cell)),
      [money(salary), until].map((cell) => h("td", { class: "number" }, cell)),
    ),
  );
  const onclick = () => {
    showsAll = true;
    redraw();
  };
  const more = h("div", null, h("button", { class: "small", onclick }, t("season.showAll", { count: moves.length })));
  const title = t("office.transfers");
  return (
    rows.length > 0 &&
    card(title, table(title, ["name", "from", "to", "#salary", "#until"], rows), rows.length < moves.length && more)
  );
}
