import { api } from "../../api/client.ts";
import { isCurrent, onCatchUp } from "../../api/status.ts";
import { find, h, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { actAndRefresh, refresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
import { sheetCard } from "./columns.ts";
import { inventedCard } from "./invented.ts";
import { ridersCard } from "./riders.ts";
import { settingsCard } from "./settings.ts";
import { type Choices, catalogue, noChoices, uploadOf } from "./upload.ts";
import { verdict } from "./verdict.ts";

const picker = find("#files", HTMLInputElement);
const panel = find("#preview");
const addButton = find("#add");

let files: File[] = [];
let choices = noChoices();
let latestRequest = 0;
/** Set while the verdict is missing for want of a connection. */
let isStale = false;

picker.addEventListener("change", async () => {
  const picked = [...(picker.files ?? [])];
  if (picked.length === 0) return;
  const { maxFiles, maxBytes } = catalogue();
  if (picked.length > maxFiles || picked.reduce((sum, file) => sum + file.size, 0) > maxBytes) {
    toast(t("packs.tooMuch", { files: maxFiles, mebibytes: maxBytes >> 20 }), "bad");
    picker.value = "";
    return;
  }
  // The same files chosen again have been mended, and the choices made for them still hold.
  const names = (list: File[]) => list.map((file) => file.name).join("/");
  if (names(picked) !== names(files)) choices = noChoices();
  // Copies, because a browser refuses to send a file again once it has changed on disk.
  files = await Promise.all(picked.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  picker.value = "";
  await showPreview(true);
  panel.scrollIntoView({ block: "start", behavior: "smooth" });
});

function choose(change: Partial<Choices>): void {
  Object.assign(choices, change);
  void showPreview(false);
}

/** Asks how the files now read. If new files are refused, the preview of the old ones goes. */
async function showPreview(newFiles: boolean): Promise<void> {
  latestRequest++;
  const request = latestRequest;
  panel.ariaBusy = "true";
  const preview = await attempt(() => api("POST /api/packs/preview", { body: uploadOf(files, choices) }));
  if (request !== latestRequest) return;
  panel.ariaBusy = null;
  panel.hidden = !preview && newFiles;
  isStale = !preview && !isCurrent();
  if (!preview) {
    addButton.hidden = true;
    render(find("#verdict"), h("p", { role: "status" }, t("packs.unchecked")));
    return;
  }
  const sheets = preview.sheets.map((sheet, index) => {
    const faults = preview.faults.filter((fault) => fault.file === sheet.file);
    return sheetCard(sheet, index, faults, (choice) => choose({ sheets: { ...choices.sheets, [index]: choice } }));
  });
  addButton.hidden = !preview.entry;
  render(find("#verdict"), verdict(preview));
  const { list } = preview;
  render(
    find("#choices"),
    sheets,
    list && [inventedCard(preview, list, choices, choose), ridersCard(list, preview.faults, choices, choose)],
    settingsCard(preview, choices, choose),
  );
}

onClick("#add", () =>
  attempt(async () => {
    const { key } = await api("POST /api/packs", { body: uploadOf(files, choices) });
    latestRequest++;
    files = [];
    isStale = false;
    panel.hidden = true;
    await refresh();
    location.hash = key;
  }),
);

onCatchUp(() => isStale && showPreview(panel.hidden === true));

onClick("[data-delete]", async ({ dataset: { name = "", delete: key = "" } }) => {
  if (!(await confirmDialog(t("packs.confirmDelete", { name }), t("common.delete")))) return;
  await actAndRefresh("DELETE /api/packs/{key}", { key });
});
