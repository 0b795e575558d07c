import { h } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import { CHOICES, changeSettings, RANGES, settings } from "../settings.ts";

function slider(name: keyof typeof RANGES): HTMLElement {
  const shown = () => t("moat.percent", { percent: settings[name] });
  const output = h("span", { "aria-hidden": true }, shown());
  const input = h("input", { type: "range", ...RANGES[name], value: settings[name] });
  input.addEventListener("input", () => {
    changeSettings({ [name]: input.valueAsNumber });
    output.textContent = shown();
  });
  return h("label", null, h("span", null, t(`moat.setting.${name}`)), h("span", { class: "slider" }, input, output));
}

function choice(name: keyof typeof CHOICES): HTMLElement {
  const options = CHOICES[name].map((value) =>
    h("option", { value, selected: value === settings[name] }, t(`moat.setting.${name}.${value}`)),
  );
  const select: HTMLSelectElement = h("select", { onchange: () => changeSettings({ [name]: select.value }) }, options);
  return h("label", null, h("span", null, t(`moat.setting.${name}`)), select);
}

export function openSettings(): void {
  const rows = [
    ...(["volume", "music", "scale", "scrollSpeed"] as const).map(slider),
    ...(["edgeScroll", "wheel", "quality", "motion", "healthBars", "tips"] as const).map(choice),
  ];
  openDialog(t("moat.settings"), h("div", { class: "settings" }, rows), dialogActions()).classList.add("see-through");
}
