import { h, type Markup } from "../../ui/dom.ts";
import { type Choice, dropdown, field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { tableOf } from "../../ui/parts.ts";
import { divisions } from "../shared/model.ts";
import { type Choices, type Choose, catalogue, fieldName, type Preview } from "./upload.ts";

const ROUNDS = ["min_rounds", "rounds", "max_rounds"];

/** The content of pack.toml as a form, with the choices that apply to all the files. */
export function settingsCard(preview: Preview, choices: Choices, choose: Choose): Markup {
  const settings = { ...preview.settings, ...choices.settings };
  const faults = preview.faults.filter((fault) => !preview.sheets.some((sheet) => sheet.file === fault.file));
  const set = (key: string, value: string) => choose({ settings: { ...choices.settings, [key]: value } });
  const input = (key: string, label?: string) =>
    h("input", {
      value: settings[key] ?? "",
      inputmode: key === "name" ? "text" : "decimal",
      "aria-label": label,
      "aria-invalid": faults.some((fault) => fault.field === key),
      onchange: (event) => set(key, event.currentTarget.value),
    });
  const list = (label: string, options: Choice<string>[], value: string, pick: (value: string) => void) =>
    field(label, dropdown({ "aria-label": label }, options, value, pick));
  const options = (group: string, ...keys: string[]) =>
    keys.map((key): Choice<string> => [key, t(`packs.${group}.${key || "auto"}`)]);
  const bases = catalogue().entries.map(
    ({ key, name, origin }): Choice<string> => [key, `${name} · ${t(`packs.origin.${origin}`)}`],
  );
  const invitations = settings.invitations?.toLowerCase() ?? "";
  const noBase = t(preview.list ? "packs.fitted" : "packs.noBase");
  const isFitted = preview.list && preview.base === "";
  const riders = choices.replace_riders ? "replace" : "keep";

  return h(
    "section",
    { key: "settings", class: "card stack", "aria-label": t("packs.settings") },
    h("h3", null, t("packs.settings")),
    h(
      "div",
      { class: "columns" },
      field(t("packs.packName"), input("name")),
      field(fieldName("season"), input("season")),
      field(fieldName("salary_cap"), input("salary_cap")),
      list(fieldName("invitations"), options("invitations", "official", "open"), invitations, (value) =>
        set("invitations", value),
      ),
      list(t("packs.base"), [["", noBase], ...bases], preview.base, (base) => choose({ base })),
      preview.base !== "" &&
        list(t("packs.baseRiders"), options("baseRiders", "keep", "replace"), riders, (value) =>
          choose({ replace_riders: value === "replace" }),
        ),
      list(t("packs.dates"), options("dates", "", "dmy", "mdy"), choices.dates ?? "", (dates) => choose({ dates })),
    ),
    roundsTable(
      divisions.filter((division) => !isFitted || `divisions.${division}.rounds` in preview.settings),
      input,
    ),
  );
}

function roundsTable(shown: string[], input: (key: string, label: string) => Markup): Markup {
  const row = (division: string) => {
    const name = t(`echelon.division.${division}`);
    const cell = (key: string) => h("td", null, input(`divisions.${division}.${key}`, `${name}: ${fieldName(key)}`));
    return h("tr", { key: division }, h("th", { scope: "row" }, name), ROUNDS.map(cell));
  };
  const headings = ["division", ...ROUNDS].map((key) => h("th", { scope: "col" }, fieldName(key)));
  return tableOf({ class: "rounds" }, headings, shown.map(row));
}
