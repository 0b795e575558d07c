import { h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { type Choices, type Choose, catalogue, type Fault, fieldName, type List } from "./upload.ts";

type Rider = List["riders"][number];

const TYPING_PAUSE_MS = 400;
let pendingSearch: ReturnType<typeof setTimeout> | undefined;

/** The list's riders as the pack will have them, with every value open to change. */
export function ridersCard(list: List, faults: Fault[], choices: Choices, choose: Choose): Markup {
  const fields = catalogue().changeable;
  const search = (find: string) => {
    clearTimeout(pendingSearch);
    pendingSearch = setTimeout(() => choose({ find }), TYPING_PAUSE_MS);
  };
  const edit = (rider: Rider, field: string, value: string) =>
    choose({ edits: { ...choices.edits, [rider.id]: { ...choices.edits?.[rider.id], [field]: value } } });
  const cell = (rider: Rider, field: string) => {
    const origin = rider.origins[field];
    const refused = origin !== "choice" && faults.some((fault) => fault.file === rider.name && fault.field === field);
    const input = h("input", {
      value: (refused && choices.edits?.[rider.id]?.[field]) || rider.values[field],
      title: origin && t(`packs.from.${origin}`),
      "aria-label": `${rider.name}: ${fieldName(field)}`,
      "aria-invalid": refused,
      "data-field": field,
      "data-from": origin,
      onchange: (event) => edit(rider, field, event.currentTarget.value),
    });
    return h("td", null, input);
  };
  const row = (rider: Rider) =>
    h(
      "tr",
      { key: rider.id },
      h("th", { scope: "row" }, h("bdi", null, rider.name)),
      fields.map((field) => cell(rider, field)),
    );
  const headings = ["name", ...fields].map((field) => h("th", { scope: "col" }, fieldName(field)));
  const shown = list.riders.length;
  return h(
    "section",
    { key: "riders", class: "card stack", "aria-label": t("packs.yourRiders") },
    h(
      "div",
      { class: "spread" },
      h("h3", null, t("packs.yourRiders")),
      h("input", {
        type: "search",
        value: choices.find ?? "",
        maxlength: 100,
        placeholder: t("packs.findRider"),
        "aria-label": t("packs.findRider"),
        oninput: (event) => search(event.currentTarget.value),
      }),
    ),
    h("p", { class: "muted" }, t(shown > 0 ? "packs.yourRidersHint" : "packs.noRiderFound")),
    shown > 0 &&
      scroller("table-scroll listed", "group", t("packs.table.riders"), tableOf(null, headings, list.riders.map(row))),
    list.found > shown && h("p", { class: "muted" }, t("packs.ridersShown", { shown, count: list.found })),
  );
}
