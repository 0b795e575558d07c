import { h } from "../../ui/dom.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { catalogue, type Fault, fieldName, type Sheet, type SheetChoice, type Table } from "./upload.ts";

/** Shows what a sheet is taken for and which column gives each field, with the first values beside it. */
export function sheetCard(sheet: Sheet, index: number, faults: Fault[], choose: (choice: SheetChoice) => void) {
  const missing = new Set(faults.filter((fault) => /Column|noNames/.test(fault.code)).map((fault) => fault.field));
  const undecided = faults.some((fault) => fault.code === "unusedSheet");
  const option = (value: string, text: string) =>
    h("option", { value, selected: !undecided && value === sheet.table }, text);
  const kind = h(
    "select",
    { "aria-invalid": undecided, onchange: (event) => choose({ table: event.currentTarget.value as Table | "" }) },
    undecided && h("option", { disabled: true, selected: true }, t("packs.undecided")),
    catalogue().tables.map((table) => option(table, t(`packs.table.${table}`))),
    option("", t(sheet.names_keys_of ? `packs.namesKeysOf.${sheet.names_keys_of}` : "packs.leaveOut")),
  );
  const fields = sheet.fields ?? [];
  const read = new Set(Object.values(sheet.columns));
  const unread = sheet.header.filter((heading, column) => heading && !read.has(column));
  return h(
    "section",
    { key: sheet.file, class: "card stack", "aria-label": sheet.file },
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
        h(
          "summary",
          null,
          t("packs.columnsRead", { count: read.size }),
          unread.length > 0 && h("span", { class: "muted" }, " ", t("packs.unread", { headings: unread.join(", ") })),
        ),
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
  const headings = sheet.header.map((name, at): Choice<number> => [at, name || t("packs.column", { number: at + 1 })]);
  const choice = dropdown({ id, "aria-invalid": lacking }, [[-1, t("packs.noColumn")], ...headings], column, (picked) =>
    choose({ table: sheet.table, columns: { ...sheet.columns, [field]: picked } }),
  );
  const samples = sheet.samples.map((row) => row[column]).filter(Boolean);
  return h(
    "div",
    { class: "field" },
    h("span", null, h("label", { for: id }, fieldName(field))),
    choice,
    h("small", { class: "clipped" }, samples.join(" · ") || "–"),
  );
}
