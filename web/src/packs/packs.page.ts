import { api } from "../ui/api.ts";
import { fill, find, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog, toast } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { sheetCard } from "./columns.ts";
import { markSettings, settingsCard } from "./settings.ts";
import { type Choices, catalogue, type Entry, type Preview, sendUpload } from "./upload.ts";
import { verdict } from "./verdict.ts";

const picker = find("#files", HTMLInputElement);
const panel = find("#preview");
const addButton = find("#add");

let files: File[] = [];
let choices: Choices = { settings: {}, sheets: {} };
let latestRequest = 0;
let controlsAreStale = true;

picker.addEventListener("change", async () => {
  const picked = [...(picker.files ?? [])];
  if (picked.length === 0) return;
  if (picked.length > catalogue.maxFiles || picked.reduce((sum, file) => sum + file.size, 0) > catalogue.maxBytes) {
    toast(t("packs.tooMuch", { files: catalogue.maxFiles, mebibytes: catalogue.maxBytes >> 20 }), "bad");
    picker.value = "";
    return;
  }
  // The same files chosen again have been mended, and the choices made for them still hold.
  const names = (list: File[]) => list.map((file) => file.name).join("/");
  if (names(picked) !== names(files) || panel.hidden) choices = { settings: {}, sheets: {} };
  // Copies, because a browser refuses to send a file again once it has changed on disk.
  files = await Promise.all(picked.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  picker.value = "";
  await refresh();
  panel.scrollIntoView({ block: "start", behavior: "smooth" });
});

/** Asks how the files now read. The controls are left alone unless the change was one that reshapes them. */
async function refresh(reshapes = true): Promise<void> {
  const request = ++latestRequest;
  controlsAreStale ||= reshapes;
  panel.ariaBusy = "true";
  const preview = await attempt(() => sendUpload<Preview>("/api/packs/preview", files, choices));
  if (request !== latestRequest) return;
  panel.ariaBusy = null;
  panel.hidden = !preview && controlsAreStale;
  if (!preview) return;
  fill(find("#verdict"), verdict(preview));
  addButton.hidden = !preview.entry;
  if (controlsAreStale) drawControls(preview);
  controlsAreStale = false;
  markSettings(preview);
}

function drawControls(preview: Preview): void {
  const focused = document.activeElement?.id ?? "";
  const open = [...panel.querySelectorAll("details[open]")].map((details) => details.id);
  const sheets = preview.sheets.map((sheet, index) => {
    const faults = preview.faults.filter((fault) => fault.file === sheet.file);
    return sheetCard(sheet, index, faults, (choice) => {
      choices.sheets[index] = choice;
      void refresh();
    });
  });
  fill(find("#choices"), sheets, settingsCard(preview, choices, refresh));
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

addButton.addEventListener("click", async () => {
  const entry = await attempt(() => sendUpload<Entry>("/api/packs", files, choices));
  if (!entry) return;
  location.hash = entry.key;
  location.reload();
});

onClick("[data-delete]", async ({ dataset }) => {
  if (!(await confirmDialog(t("packs.confirmDelete", { name: dataset.name ?? "" }), t("common.delete")))) return;
  await attempt(async () => {
    await api("DELETE", `/api/packs/${dataset.delete}`);
    location.reload();
  });
});
