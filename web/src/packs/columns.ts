import { h } from "../ui/dom.ts";
import { dropdown } from "../ui/dropdown.ts";
import { t } from "../ui/i18n.ts";
import { catalogue, type Fault, fieldName, type Sheet, type SheetChoice, type Table } from "./upload.ts";

/** Shows what a sheet is taken for and which column gives each field, with the first values beside it. */
export function sheetCard(sheet: Sheet, index: number, faults: Fault[], choose: (choice: SheetChoice) => void) {
  const missing = new Set(faults.filter((fault) => fault.code.includes("Column")).map((fault) => fault.field));
  const tables = Object.keys(catalogue.fields).map((table): [string, string] => [table, t(`packs.table.${table}`)]);
  const kind = dropdown({ id: `sheet-${index}` }, [...tables, ["", t("packs.leaveOut")]], sheet.table, (table) =>
    choose({ table: table as Table | "" }),
  );
  if (faults.some((fault) => fault.code === "unusedSheet")) {
    kind.prepend(h("option", { disabled: true }, t("packs.undecided")));
    kind.selectedIndex = 0;
    kind.ariaInvalid = "true";
  }
  const fields = sheet.table ? catalogue.fields[sheet.table] : [];
  const matched = fields.filter((field) => field in sheet.columns).length;
  return h(
    "section",
    { class: "card stack", "aria-label": sheet.file },
    h(
      "div",
      { class: "spread" },
      h("h3", null, sheet.file, " ", h("span", { class: "badge" }, t("packs.rows", { count: sheet.rows }))),
      h("label", { class: "row" }, h("span", { class: "muted" }, t("packs.holds")), kind),
    ),
    fields.length > 0 &&
      h(
        "details",
        { id: `columns-${index}`, open: missing.size > 0 },
        h("summary", null, t("packs.matched", { matched, total: fields.length })),
        h(
          "div",
          { class: "columns" },
          fields.map((field) => columnChoice(sheet, `column-${index}-${field}`, field, missing.has(field), choose)),
        ),
      ),
  );
}

function columnChoice(sheet: Sheet, id: string, field: string, lacking: boolean, choose: (c: SheetChoice) => void) {
  const column = sheet.columns[field] ?? -1;
  const headings = sheet.header.map((heading, at): [string, string] => [
    String(at),
    heading || t("packs.column", { number: at + 1 }),
  ]);
  const choice = dropdown({ id }, [["-1", t("packs.noColumn")], ...headings], String(column), (picked) =>
    choose({ table: sheet.table, columns: { ...sheet.columns, [field]: Number(picked) } }),
  );
  choice.ariaInvalid = String(lacking);
  const samples = sheet.samples.map((row) => row[column]).filter(Boolean);
  return h(
    "div",
    { class: "field" },
    h("span", null, h("label", { for: id }, fieldName(field))),
    choice,
    h("small", null, samples.join(" · ") || "–"),
  );
}
