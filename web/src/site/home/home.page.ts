import { recallChoices, rememberChoices, startSolo, toSolo } from "../../moat/solo.ts";
import { find, onClick } from "../../ui/dom.ts";
import { confirmDialog, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { actAndRefresh } from "../../ui/refresh.ts";
import { showDiorama } from "./diorama.ts";

const form = find("#play", HTMLFormElement);
const choices = () => Object.fromEntries(new FormData(form)) as Record<string, string>;

for (const [name, value] of Object.entries(recallChoices())) {
  const control = form.elements.namedItem(name);
  if (control instanceof RadioNodeList) control.value = value;
  if (control instanceof HTMLSelectElement && [...control.options].some((option) => option.value === value)) {
    control.value = value;
  }
}

const showRace = showDiorama(find("#diorama", HTMLCanvasElement));
showRace(choices().race);
form.addEventListener("change", () => {
  rememberChoices(choices());
  showRace(choices().race);
});
onSubmit("#play", () => startSolo(toSolo(choices())));

onClick("[data-delete]", async ({ dataset }) => {
  const id = dataset.delete?.split("/").at(-1) ?? "";
  if (!(await confirmDialog(t("home.confirmDelete"), t("common.delete")))) return;
  await actAndRefresh("DELETE /api/matches/{id}", { id });
});
