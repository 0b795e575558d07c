import { api } from "../ui/api.ts";
import { find, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog, onSubmit } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { showDiorama } from "./diorama.ts";
import { recallChoices, rememberChoices, startSolo, toSolo } from "./solo.ts";

const form = find("#play", HTMLFormElement);
const choices = () => Object.fromEntries(new FormData(form)) as Record<string, string>;

for (const [name, value] of Object.entries(recallChoices())) {
  const control = form.elements.namedItem(name);
  if (control instanceof RadioNodeList) control.value = value;
  if (control instanceof HTMLSelectElement && [...control.options].some((option) => option.value === value)) {
    control.value = value;
  }
}

const settle = showDiorama(find("#diorama", HTMLCanvasElement));
settle(choices().race);
form.addEventListener("change", () => {
  rememberChoices(choices());
  settle(choices().race);
});
onSubmit(form, () => startSolo(toSolo(choices())));

onClick("[data-delete]", async (button) => {
  if (!(await confirmDialog(t("home.confirmDelete"), t("common.delete")))) return;
  await attempt(async () => {
    await api("DELETE", button.dataset.delete ?? "");
    location.reload();
  });
});
