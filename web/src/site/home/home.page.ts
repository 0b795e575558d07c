import { type ChosenMap, mapField } from "../../moat/maps/picker.ts";
import { recallChoices, rememberChoices, startSolo, toSolo } from "../../moat/solo.ts";
import { find, h, onClick } from "../../ui/dom.ts";
import { confirmDialog, onSubmit } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { actAndRefresh } from "../../ui/refresh.ts";
import { render } from "../../ui/render.ts";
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

const size = find("[name=size]", HTMLSelectElement, form);
const tuning = find("[name=tuning]", HTMLSelectElement, form);

/** A map is chosen for one visit: remembered, it would be played again by mistake. */
function showMap(map?: ChosenMap): void {
  if (map) {
    const value = String(map.size);
    if (![...size.options].some((option) => option.value === value)) size.add(new Option(`${value}×${value}`, value));
    size.value = value;
  }
  tuning.onchange = () => showMap(map);
  render(
    find("#map"),
    mapField({ code: map?.code, size: Number(size.value), tuning: Number(tuning.value), onChoose: showMap }),
    h("input", { type: "hidden", name: "map", value: map?.code ?? "" }),
  );
}
showMap();
size.addEventListener("change", () => showMap());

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
