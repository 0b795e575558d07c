import { h } from "../ui/dom.ts";
import { dropdown } from "../ui/dropdown.ts";
import { t } from "../ui/i18n.ts";
import { type Choices, catalogue, fieldName, type Preview } from "./upload.ts";

const DIVISIONS = ["elite", "pro", "continental"];
const ROUNDS = ["min_rounds", "rounds", "max_rounds"];

/** The content of pack.toml as a form, with the choices that apply to all the files. */
export function settingsCard(preview: Preview, choices: Choices, changed: (reshapes: boolean) => void): HTMLElement {
  const setting = (key: string) => (value: string) => {
    choices.settings[key] = value;
    changed(false);
  };
  const choice = (change: (value: string) => Partial<Choices>) => (value: string) => {
    const patch = change(value);
    Object.assign(choices, patch);
    changed("base" in patch);
  };
  const input = (key: string, label?: string) => {
    const element: HTMLInputElement = h("input", {
      id: `setting-${key}`,
      value: preview.settings[key] ?? "",
      inputmode: key === "name" ? "text" : "decimal",
      "aria-label": label,
      onchange: () => setting(key)(element.value),
    });
    return element;
  };
  const options = (group: string, keys: string[]) =>
    keys.map((key): [string, string] => [key, t(`packs.${group}.${key || "auto"}`)]);
  const bases = catalogue.entries.map(({ key, name }): [string, string] => [key, name]);
  const invitations = preview.settings.invitations?.toLowerCase() ?? "";

  return h(
    "section",
    { class: "card stack", "aria-label": t("packs.settings") },
    h("h3", null, t("packs.settings")),
    h(
      "div",
      { class: "columns" },
      field(t("packs.packName"), input("name")),
      field(fieldName("season"), input("season")),
      field(fieldName("salary_cap"), input("salary_cap")),
      field(
        fieldName("invitations"),
        dropdown(
          { id: "invitations" },
          options("invitations", ["official", "open"]),
          invitations,
          setting("invitations"),
        ),
      ),
      field(
        t("packs.base"),
        dropdown(
          { id: "base" },
          [["", t("packs.noBase")], ...bases],
          preview.base,
          choice((base) => ({ base })),
        ),
      ),
      preview.base !== "" &&
        field(
          t("packs.baseRiders"),
          dropdown(
            { id: "base-riders" },
            options("baseRiders", ["keep", "replace"]),
            choices.replace_riders ? "replace" : "keep",
            choice((value) => ({ replace_riders: value === "replace" })),
          ),
        ),
      field(
        t("packs.dates"),
        dropdown(
          { id: "dates" },
          options("dates", ["", "dmy", "mdy"]),
          choices.dates ?? "",
          choice((dates) => ({ dates })),
        ),
      ),
    ),
    roundsTable(input),
  );
}

export function markSettings({ faults, sheets }: Preview): void {
  const own = faults.filter((fault) => !sheets.some((sheet) => sheet.file === fault.file));
  for (const input of document.querySelectorAll('input[id^="setting-"]')) {
    input.ariaInvalid = String(own.some((fault) => input.id === `setting-${fault.field}`));
  }
}

function field(label: string, control: HTMLElement): HTMLElement {
  return h("div", { class: "field" }, h("span", null, h("label", { for: control.id }, label)), control);
}

function roundsTable(input: (key: string, label: string) => HTMLElement): HTMLElement {
  const row = (division: string) => {
    const name = t(`echelon.division.${division}`);
    const cell = (key: string) => h("td", null, input(`divisions.${division}.${key}`, `${name}: ${fieldName(key)}`));
    return h("tr", null, h("th", { scope: "row" }, name), ROUNDS.map(cell));
  };
  const headings = ["division", ...ROUNDS].map((key) => h("th", { scope: "col" }, fieldName(key)));
  return h(
    "table",
    { class: "rounds" },
    h("thead", null, h("tr", null, headings)),
    h("tbody", null, DIVISIONS.map(row)),
  );
}
