import type { Schemas } from "../../api/routes.ts";
import { boot } from "../../ui/dom.ts";
import { has, t } from "../../ui/i18n.ts";

export type Table = "teams" | "riders" | "races";

type Entry = Schemas["packs.Entry"];

export interface Fault {
  file: string;
  line: number;
  field: string;
  code: string;
  value: string;
  want: string;
  cause: string;
}

export interface SheetChoice {
  table: Table | "";
  columns?: Record<string, number>;
}

export interface Sheet extends Required<SheetChoice> {
  file: string;
  header: string[];
  samples: string[][];
  rows: number;
}

export interface Preview {
  sheets: Sheet[];
  base: string;
  settings: Record<string, string>;
  faults: Fault[];
  entry: Entry | null;
}

/** What the person has changed. All else is the server's guess. */
export interface Choices {
  base?: string;
  replace_riders?: boolean;
  dates?: string;
  settings: Record<string, string>;
  sheets: Record<number, SheetChoice>;
}

export const catalogue = boot<{
  entries: Entry[];
  fields: Record<Table, string[]>;
  maxBytes: number;
  maxFiles: number;
}>;

export function uploadOf(files: File[], choices: Choices): FormData {
  const form = new FormData();
  form.set("choices", JSON.stringify(choices));
  for (const file of files) form.append("files", file);
  return form;
}

export function causeOf({ code, value, want, cause }: Fault): string {
  return has(`packs.fault.${code}`) ? t(`packs.fault.${code}`, { value, want }) : cause;
}

export function fieldName(field: string): string {
  return t(has(`packs.field.${field}`) ? `packs.field.${field}` : `echelon.attribute.${field}`);
}
