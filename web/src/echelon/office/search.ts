// The search through all of a career's riders, which the server sorts and pages.

import { api } from "../../api/client.ts";
import type { Input, Schemas } from "../../api/routes.ts";
import { type Child, h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown, labelledCheckbox } from "../../ui/fields.ts";
import { formatNumber, t } from "../../ui/i18n.ts";
import { terrainName } from "../shared/art.ts";
import { terrains } from "../shared/model.ts";
import { type Order, riderList } from "./list.ts";
import { inMarket, mostToOffer, type Office } from "./model.ts";
import { card } from "./parts.ts";

const ROUTE = "GET /api/echelon/drafts/{id}/riders";
const PAGE = 25;
const TYPING_MS = 250;
const AGES = [21, 23, 25, 28, 31];

/** Until they are set, `available` and `affordable` hold during the market. */
const filters: {
  text: string;
  terrain: string;
  maxAge: number;
  scouted: boolean;
  available?: boolean;
  affordable?: boolean;
} = {
  text: "",
  terrain: "",
  maxAge: 0,
  scouted: false,
};
const order: Order = { sort: "level", reverse: false };
/** The page in view, and the search that it is a page of. */
let paging = { of: "", offset: 0 };
/** The last reply stays on screen until the next one is in. */
let found: Schemas["seasons.Found"] | undefined;
let typing = 0;

export function search(office: Office): Markup {
  const { id, desk, fetched } = office;
  const { available = inMarket(desk), affordable = inMarket(desk) } = filters;
  const wanted = {
    ...order,
    text: filters.text,
    terrain: filters.terrain || undefined,
    max_age: filters.maxAge,
    scouted: filters.scouted,
    available: available || affordable,
  };
  const of = JSON.stringify([wanted, affordable]);
  if (paging.of !== of) paging = { of, offset: 0 };
  const max_asking = affordable ? Math.max(mostToOffer(desk), 1) : 0;
  const query = { id, ...wanted, max_asking, offset: paging.offset, limit: PAGE } as Input<typeof ROUTE>;
  found = fetched.get(JSON.stringify(query), false, () => api(ROUTE, query)) ?? found;
  const title = t("office.peloton");
  return card(
    title,
    controls(office, available || affordable, affordable),
    found && riderList(office, title, found.riders, order, "asking"),
    found?.riders.length === 0 &&
      h(
        "p",
        { class: "empty" },
        t(affordable && max_asking < desk.office.budget.least_salary ? "office.budgetUsed" : "echelon.pool.nobody"),
      ),
    found && pager(office, found.total),
  );
}

function controls({ desk, redraw, askStaff }: Office, available: boolean, affordable: boolean): Markup {
  const set = (change: Partial<typeof filters>) => {
    Object.assign(filters, change);
    redraw();
  };
  const placeholder = t("echelon.filter.search");
  const anyTerrain: Choice<string>[] = [["", t("echelon.filter.anyTerrain")]];
  const anyAge: Choice<number>[] = [[0, t("office.anyAge")]];
  const { reports } = desk.office;
  return h(
    "search",
    { class: "row filters" },
    h("input", {
      type: "search",
      "aria-label": placeholder,
      placeholder,
      autocomplete: "off",
      maxlength: 100,
      value: filters.text,
      oninput({ currentTarget: { value } }) {
        clearTimeout(typing);
        filters.text = value;
        typing = window.setTimeout(redraw, TYPING_MS);
      },
    }),
    dropdown(
      { "aria-label": t("echelon.column.best") },
      anyTerrain.concat(terrains.map((terrain) => [terrain, terrainName(terrain)])),
      filters.terrain,
      (terrain) => set({ terrain }),
    ),
    dropdown(
      { "aria-label": t("echelon.filter.oldest") },
      anyAge.concat(AGES.map((age) => [age, t("office.upToAge", { age })])),
      filters.maxAge,
      (maxAge) => set({ maxAge }),
    ),
    labelledCheckbox(t("office.filter.available"), available, (on) =>
      set({ available: on, affordable: on && affordable }),
    ),
    labelledCheckbox(t("office.filter.affordable"), affordable, (on) => set({ available, affordable: on })),
    labelledCheckbox(t("office.scouted"), filters.scouted, (scouted) => set({ scouted })),
    reports > 0 &&
      h("button", { class: "small", onclick: () => askStaff("scouting") }, t("office.staffScouts", { count: reports })),
  );
}

function pager({ redraw }: Office, total: number): Child {
  const { offset } = paging;
  const turn = (label: string, to: number, disabled: boolean) => {
    const onclick = () => {
      paging.offset = to;
      redraw();
    };
    return h("button", { class: "small", "data-repeats": true, disabled, onclick }, label);
  };
  const last = Math.min(offset + PAGE, total);
  const place = t("office.page", { first: Math.min(offset + 1, last), last, total: formatNumber(total) });
  return (
    (total > PAGE || offset > 0) &&
    h(
      "div",
      { class: "spread" },
      turn(t("common.previous"), offset - PAGE, offset === 0),
      h("small", null, place),
      turn(t("common.next"), offset + PAGE, last === total),
    )
  );
}
