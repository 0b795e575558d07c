import "./activate.ts";
import { startSolo } from "../home/solo.ts";
import { api } from "../ui/api.ts";
import { boot, find, onClick } from "../ui/dom.ts";
import { attempt, onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";

const base = boot<number>();
const editor = find("#editor", HTMLFormElement);
const filter = find("#filter", HTMLInputElement);
const rows = [...editor.querySelectorAll<HTMLInputElement>("[data-row]")];
const isChanged = (row: HTMLInputElement) => row.valueAsNumber !== Number(row.defaultValue);
let isSaved = false;

function refresh(): void {
  const sought = filter.value.trim().toLowerCase();
  for (const row of rows) {
    const line = row.parentElement as HTMLElement;
    line.classList.toggle("changed", isChanged(row));
    // A changed row stays in sight, or the browser could not point at its fault.
    line.hidden = !isChanged(row) && !line.textContent.toLowerCase().includes(sought);
  }
  find("#changes").textContent = t("tunings.changes", { count: rows.filter(isChanged).length });
}

editor.addEventListener("input", refresh);
refresh();

onSubmit(editor, async (fields) => {
  const values = Object.fromEntries(rows.filter(isChanged).map((row) => [row.dataset.row, row.valueAsNumber]));
  const copy = { ...Object.fromEntries(fields), base, values };
  const { number } = await api<{ number: number }>("POST", "/api/admin/tunings", copy);
  isSaved = true;
  location.assign(`/admin/tunings/${number}`);
});

addEventListener("beforeunload", (event) => {
  if (!isSaved && rows.some(isChanged)) event.preventDefault();
});

onClick("#try", () => attempt(() => startSolo({ tuning: base })));
