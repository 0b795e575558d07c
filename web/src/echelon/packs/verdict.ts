import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { scroller, tableOf } from "../../ui/parts.ts";
import { causeOf, type Fault, fieldName, type Preview } from "./upload.ts";

/** Either the pack that the files give, or every fault by file and line. */
export function verdict({ entry, faults }: Preview): Child {
  if (entry) {
    return h(
      "div",
      { role: "status" },
      h("h3", { class: "good" }, icon("check"), " ", t("packs.ready", { name: entry.name })),
      h("p", { class: "muted" }, t("packs.counts", { teams: entry.teams, count: entry.riders, races: entry.races })),
    );
  }
  const title = t("packs.faults", { count: faults.length });
  const headings = ["file", "line", "field", "cause"].map((key) =>
    h("th", { scope: "col" }, t(`packs.heading.${key}`)),
  );
  return [
    h("div", { role: "status" }, h("h3", { class: "bad" }, title), h("p", { class: "muted" }, t("packs.faultsHint"))),
    scroller("table-scroll faults", "group", title, tableOf(null, headings, faults.map(faultRow))),
  ];
}

function faultRow(fault: Fault): Markup {
  return h(
    "tr",
    null,
    h("td", null, fault.file || t("packs.settings")),
    h("td", { class: "number" }, fault.line || ""),
    h("td", null, fieldName(fault.field)),
    h("td", null, causeOf(fault), fault.count > 1 && repeats(fault)),
  );
}

function repeats({ count, others, value }: Fault): Markup {
  const places = (others ?? []).map((other) =>
    t(other.value === value ? "packs.atLine" : "packs.valueAtLine", { line: String(other.line), value: other.value }),
  );
  if (places.length > 0 && count > places.length + 1) places.push("…");
  const also = places.length > 0 && t("packs.also", { places: places.join(", ") });
  return h("small", { class: "repeats" }, h("b", null, t("packs.times", { count })), " ", also);
}
