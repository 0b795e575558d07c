import type { Schemas } from "../../api/routes.ts";
import { boot } from "../../ui/dom.ts";
import { has, language, t } from "../../ui/i18n.ts";
import { divisions } from "../shared/model.ts";

export type Preview = Schemas["echelonweb.PackPreview"];
export type Sheet = Schemas["packs.SheetPreview"];
export type Fault = Schemas["packfile.Fault"];
export type List = NonNullable<Preview["list"]>;
export type Table = Exclude<Sheet["table"], "">;

type Entry = Schemas["packs.Entry"];

export interface SheetChoice {
  table: Sheet["table"];
  columns?: Sheet["columns"];
}

/** What the person has changed. All else is the server's guess. */
export interface Choices {
  fit: true;
  base?: string;
  seed?: number;
  teams?: number;
  find?: string;
  fill?: Record<string, string>;
  edits?: Record<string, Record<string, string>>;
  replace_riders?: boolean;
  dates?: string;
  settings: Record<string, string>;
  sheets: Record<number, SheetChoice>;
}

export type Choose = (change: Partial<Choices>) => void;

export function noChoices(): Choices {
  return { fit: true, settings: {}, sheets: {} };
}

export const catalogue = boot<{
  entries: Entry[];
  tables: Table[];
  changeable: string[];
  maxBytes: number;
  maxFiles: number;
}>;

export function uploadOf(files: File[], choices: Choices): FormData {
  const form = new FormData();
  form.set("choices", JSON.stringify(choices));
  for (const file of files) form.append("files", file);
  return form;
}

/** The faults whose value is a program's own message, which exists only in English. */
const QUOTING_A_PROGRAM = ["unreadable", "badSettings", "undraftable"];
const NAMING_A_DIVISION: Record<string, "value" | "want"> = { noRounds: "value", tooManyStarters: "want" };

export function causeOf(fault: Fault): string {
  const { code, value, want } = fault;
  const division = NAMING_A_DIVISION[code];
  const text = t(`packs.fault.${code}`, {
    value,
    want,
    ...(division && { [division]: t(`echelon.division.${fault[division]}`) }),
  });
  return language === "en" && QUOTING_A_PROGRAM.includes(code) ? `${text} (${value})` : text;
}

/** Names a column or a setting. One that is not known stays as the file spells it. */
export function fieldName(field: string): string {
  const [, division = "", setting] = field.split(".");
  if (divisions.includes(division) && setting) return `${fieldName(setting)} · ${t(`echelon.division.${division}`)}`;
  const key = [`packs.field.${field}`, `echelon.attribute.${field}`, `packs.table.${field}`].find(has);
  return key ? t(key) : field;
}
