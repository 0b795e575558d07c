import { api } from "../../api/client.ts";
import { textOf } from "../../ui/feedback.ts";
import { goTo } from "../../ui/navigation.ts";
import "./activate.ts";
import { boot, find, onClick } from "../../ui/dom.ts";
import { attempt, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { startSolo } from "../solo.ts";

const base = boot<number>();
const editor = find("#editor", HTMLFormElement);
const filter = find("#filter", HTMLInputElement);
const rows = [...editor.querySelectorAll<HTMLInputElement>("[data-row]")];
const isChanged = (row: HTMLInputElement) => row.valueAsNumber !== Number(row.defaultValue);
let isSaved = false;

function markRows(): void {
  const sought = filter.value.trim().toLowerCase();
  for (const row of rows) {
    const line = row.parentElement as HTMLElement;
    line.classList.toggle("changed", isChanged(row));
    // A changed row stays in sight, or the browser could not point at its fault.
    line.hidden = !isChanged(row) && !line.textContent.toLowerCase().includes(sought);
  }
  render(find("#changes"), t("tunings.changes", { count: rows.filter(isChanged).length }));
}

editor.addEventListener("input", markRows);
markRows();
// Enter in a field submits its form, and only a name or a note is typed with saving in mind.
editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.target.closest(".save-bar"))
    event.preventDefault();
});

onSubmit("#editor", async (data) => {
  const values = Object.fromEntries(rows.filter(isChanged).map((row) => [row.dataset.row, row.valueAsNumber]));
  const body = { name: textOf(data, "name"), note: textOf(data, "note"), base, values };
  const { number } = await api("POST /api/admin/tunings", { body });
  isSaved = true;
  goTo(`/admin/tunings/${number}`);
});

addEventListener("beforeunload", (event) => {
  if (!isSaved && rows.some(isChanged)) event.preventDefault();
});

onClick("#try", () => attempt(() => startSolo({ tuning: base })));
