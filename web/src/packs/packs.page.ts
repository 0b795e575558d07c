import { api } from "../ui/api.ts";
import { fill, find, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog, toast } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { sheetCard } from "./columns.ts";
import { settingsCard } from "./settings.ts";
import { type Choices, catalogue, type Entry, type Preview, sendUpload } from "./upload.ts";
import { verdictCard } from "./verdict.ts";

const picker = find("#files", HTMLInputElement);
const panel = find("#preview");

let files: File[] = [];
let choices: Choices = { settings: {}, sheets: {} };
let latestRequest = 0;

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
  if (names(picked) !== names(files)) choices = { settings: {}, sheets: {} };
  // Copies, because a browser refuses to send a file again once it has changed on disk.
  files = await Promise.all(picked.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  picker.value = "";
  await refresh();
  panel.scrollIntoView({ block: "start", behavior: "smooth" });
});

async function refresh(): Promise<void> {
  const request = ++latestRequest;
  panel.ariaBusy = "true";
  const preview = await attempt(() => sendUpload<Preview>("/api/packs/preview", files, choices));
  if (request !== latestRequest) return;
  panel.ariaBusy = null;
  if (preview) keepingPlace(() => show(preview));
  else choices.sheets = {};
}

function show(preview: Preview): void {
  const sheets = preview.sheets.map((sheet, index) => {
    const lacking = preview.faults.filter((fault) => fault.file === sheet.file && fault.code === "missingColumn");
    return sheetCard(sheet, index, new Set(lacking.map((fault) => fault.field)), (choice) => {
      choices.sheets[index] = choice;
      void refresh();
    });
  });
  fill(panel, verdictCard(preview, add), sheets, settingsCard(preview, choices, refresh));
}

/** Redraws without losing the focus, what is being typed, or the lists that were open. */
function keepingPlace(redraw: () => void): void {
  const focused = document.activeElement;
  const open = [...panel.querySelectorAll("details[open]")].map((details) => details.id);
  redraw();
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  const successor = focused?.id ? document.getElementById(focused.id) : null;
  if (!successor || successor === focused) return;
  successor.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && successor instanceof HTMLInputElement) {
    successor.value = focused.value;
    // A value set by a script fires no change when the field is left.
    successor.addEventListener("blur", () => {
      if (successor.isConnected && successor.value !== successor.defaultValue) successor.dispatchEvent(new Event("change"));
    });
  }
}

async function add(): Promise<void> {
  const entry = await attempt(() => sendUpload<Entry>("/api/packs", files, choices));
  if (!entry) return;
  location.hash = entry.key;
  location.reload();
}

onClick("[data-delete]", async ({ dataset }) => {
  if (!(await confirmDialog(t("packs.confirmDelete", { name: dataset.name ?? "" }), t("common.delete")))) return;
  await attempt(async () => {
    await api("DELETE", `/api/packs/${dataset.delete}`);
    location.reload();
  });
});
