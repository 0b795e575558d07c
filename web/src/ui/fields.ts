import { type Attributes, type Child, h, type Markup } from "./dom.ts";

export type Choice<Value = string | number> = readonly [value: Value, text: string];

/** A drop-down list. Its attributes must name it, by an `id` that has a label or by an `aria-label`. */
export function dropdown<Value extends string | number>(
  attributes: Attributes,
  choices: readonly Choice<Value>[],
  chosen?: Value,
  choose?: (value: Value) => unknown,
): Markup {
  return h(
    "select",
    { ...attributes, onchange: ({ currentTarget }) => choose?.(choices[currentTarget.selectedIndex][0]) },
    choices.map(([value, text]) => h("option", { key: value, value, selected: value === chosen }, text)),
  );
}

export function checkbox(attributes: Attributes, checked: boolean, choose: (checked: boolean) => unknown): Markup {
  return h("input", {
    type: "checkbox",
    ...attributes,
    checked,
    onchange: (event) => choose(event.currentTarget.checked),
  });
}

export function labelledCheckbox(label: string, checked: boolean, choose: (checked: boolean) => unknown): Markup {
  return h("label", null, checkbox({}, checked, choose), " ", label);
}

export function radio(attributes: Attributes, checked: boolean, onchange: () => unknown): Markup {
  return h("input", { type: "radio", ...attributes, checked, onchange });
}

export function field(label: string, control: Child, hint?: string): Markup {
  return h("label", { class: "field" }, h("span", null, label), control, hint && h("small", null, hint));
}
