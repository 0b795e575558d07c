import { type Child, h } from "../ui/dom.ts";

const CONTROLS = "a, button, input, select";

/**
 * Gives an element new children, but keeps the nodes that have not changed, so that news from other
 * players never closes a menu, swallows a click or moves the focus. A control is kept with its
 * listeners: whatever they depend on must show in its markup, if only in `data-key`.
 */
export function update(element: Element, ...children: Child[]): void {
  const focused = document.activeElement;
  patchChildren(element, h("div", null, children));
  if (focused instanceof HTMLElement && !focused.isConnected && focused.dataset.key) {
    element.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused.dataset.key)}"]`)?.focus();
  }
}

function patchChildren(shown: Element, wanted: Element): void {
  const current = [...shown.childNodes];
  const next = [...wanted.childNodes];
  for (const [index, node] of next.entries()) {
    const old = current[index];
    if (old) patch(old, node);
    else shown.append(node);
  }
  for (const extra of current.slice(next.length)) extra.remove();
}

function patch(shown: ChildNode, wanted: ChildNode): void {
  if (
    shown instanceof HTMLElement &&
    wanted instanceof HTMLElement &&
    shown.tagName === wanted.tagName &&
    !shown.matches(CONTROLS)
  ) {
    for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
    for (const { name, value } of wanted.attributes)
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    patchChildren(shown, wanted);
  } else if (!shown.isEqualNode(wanted)) {
    shown.replaceWith(wanted);
  } else if (shown instanceof HTMLInputElement) {
    shown.checked = shown.defaultChecked;
  } else if (
    shown instanceof HTMLSelectElement &&
    wanted instanceof HTMLSelectElement &&
    shown.value !== wanted.value
  ) {
    shown.value = wanted.value;
  }
}
