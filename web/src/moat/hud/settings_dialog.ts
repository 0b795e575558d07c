import { type Child, h, type Markup } from "../../ui/dom.ts";
import { dialogActions, openDialog, renderDialog } from "../../ui/feedback.ts";
import { type Choice, dropdown } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { CHOICES, changeSettings, RANGES, settings } from "../settings.ts";

const SLIDERS = ["volume", "music", "scale", "scrollSpeed"] as const;
const LISTS = ["edgeScroll", "wheel", "quality", "motion", "healthBars", "tips"] as const;

export function openSettings(): void {
  const change = (name: string, value: string | number) => {
    changeSettings({ [name]: value });
    renderDialog(dialog, content());
  };
  const row = (name: string, control: Markup) => h("label", null, h("span", null, t(`moat.setting.${name}`)), control);
  const slider = (name: keyof typeof RANGES) => {
    const value = settings[name];
    const input = h("input", {
      type: "range",
      ...RANGES[name],
      value,
      oninput: (event) => change(name, event.currentTarget.valueAsNumber),
    });
    const output = h("span", { "aria-hidden": true }, t("moat.percent", { percent: value }));
    return row(name, h("span", { class: "slider" }, input, output));
  };
  const choice = (name: keyof typeof CHOICES) => {
    const options = CHOICES[name].map((value): Choice => [value, t(`moat.setting.${name}.${value}`)]);
    return row(
      name,
      dropdown({}, options, settings[name], (value) => change(name, value)),
    );
  };
  const content = (): Child => [
    h("div", { class: "settings" }, SLIDERS.map(slider), LISTS.map(choice)),
    dialogActions(),
  ];
  const dialog = openDialog(t("moat.settings"), content());
  dialog.classList.add("see-through");
}
