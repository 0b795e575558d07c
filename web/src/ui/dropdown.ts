import { type Attributes, h } from "./dom.ts";

export type Choice = [value: string | number, text: string];

/** A drop-down list. Its attributes must name it, by an `id` that has a label or by an `aria-label`. */
export function dropdown(
  attributes: Attributes,
  choices: Choice[],
  chosen?: string | number,
  choose?: (value: string) => unknown,
): HTMLSelectElement {
  const element: HTMLSelectElement = h(
    "select",
    { ...attributes, onchange: () => choose?.(element.value) },
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return element;
}
