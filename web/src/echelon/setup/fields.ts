import { type Child, h, type Markup } from "../../ui/dom.ts";
import { radio } from "../../ui/fields.ts";

export interface Option<Value> {
  value: Value;
  label: Child;
  hint?: Child;
  disabled?: boolean;
}

/** A group of large radio buttons, each with a line of explanation. */
export function choices<Value extends string>(
  name: string,
  legend: string,
  options: Option<Value>[],
  chosen: Value,
  choose: (value: Value) => unknown,
): Markup {
  return h(
    "fieldset",
    { class: `choices explained ${name}-choices` },
    h("legend", null, legend),
    options.map(({ value, label, hint, disabled }) =>
      h(
        "label",
        null,
        radio({ id: `${name}-${value}`, name, disabled }, value === chosen, () => choose(value)),
        h("span", null, label),
        hint && h("small", null, hint),
      ),
    ),
  );
}
