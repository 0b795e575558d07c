// The one way to redraw. An element that is described again is kept, and with it the focus, its scroll and its text.

import type { Attributes, Child, Markup } from "./dom.ts";
import { holdWhile } from "./hold.ts";

/** What each element was last drawn from. Only differences from it are written, and its listeners are those called. */
const drawnFrom = new WeakMap<EventTarget, Markup>();
/** Each element's key or position among its siblings. */
const identities = new WeakMap<Node, string>();
/** The elements given to `render`. Redrawing an ancestor leaves their children alone. */
const roots = new WeakSet<Element>();
/** The field that the user has begun to change and not yet left. */
let editing: EventTarget | null = null;

for (const type of ["input", "change", "focusout"]) {
  globalThis.addEventListener?.(
    type,
    ({ target }) => {
      editing = type === "input" ? target : null;
    },
    true,
  );
}

/** Makes an element's children match their description. */
export function render<E extends Element>(root: E, ...children: Child[]): E {
  const focused = document.activeElement;
  roots.add(root);
  patchChildren(root, children);
  if (focused instanceof HTMLElement && focused !== document.activeElement) refocus(root, focused);
  return root;
}

/** Makes an element to keep: a dialog, or a part of the page that is rendered on its own. */
export function create<E extends Element>(markup: Markup<E>): E {
  const element = markup.make(markup.tag);
  patch(element, markup);
  (markup.attributes as Attributes<E>).oncreate?.(element);
  return element;
}

/** Notes that the server drew an element from this description, so that `render` can keep it. */
export function adopt(element: Element, markup: Markup): void {
  drawnFrom.set(element, markup);
  identities.set(element, identify(markup, ""));
}

/** A control loses the focus when it moves, and is a new element if it moved to another parent. */
function refocus(root: Element, focused: HTMLElement): void {
  const [name, value] = focused.id ? ["id", focused.id] : ["data-key", focused.dataset.key];
  const successor = value ? root.querySelector<HTMLElement>(`[${name}="${CSS.escape(value)}"]`) : null;
  (focused.isConnected ? focused : successor)?.focus({ preventScroll: true });
}

function identify({ tag, attributes, templateRank }: Markup, position: string): string {
  const key = attributes.key ?? attributes["data-key"] ?? attributes.id;
  return key === undefined ? `${tag} ${templateRank ?? position}` : `${tag}#${key}`;
}

function patchChildren(parent: Element, children: readonly Child[]): void {
  const unused = new Set<Element>();
  const known = new Map<string | undefined, Element>();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    unused.add(child);
    known.set(identities.get(child), child);
  }
  const wanted: (Element | string)[] = [];
  // An absent child keeps its position, so that its siblings keep theirs.
  const visit = (child: Child, position: string): void => {
    if (child === false || child === null || child === undefined || child === "") return;
    if (typeof child !== "object") {
      wanted.push(String(child));
    } else if (child instanceof Element) {
      unused.delete(child);
      wanted.push(child);
    } else if ("tag" in child) {
      const identity = identify(child, position);
      const kept = known.get(identity);
      known.delete(identity);
      if (kept) patch(kept, child);
      const element = kept ?? create(child);
      identities.set(element, identity);
      unused.delete(element);
      wanted.push(element);
    } else {
      for (const [index, item] of child.entries()) visit(item, `${position}.${index}`);
    }
  };
  visit(children, "");
  for (const element of unused) element.remove();
  arrange(parent, wanted);
}

/** Moves an element only if it is out of order, since a move resets its scroll. */
function arrange(parent: Element, wanted: (Element | string)[]): void {
  let next = parent.firstChild;
  const removeTexts = () => {
    while (next && !(next instanceof Element)) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
  };
  for (const item of wanted) {
    if (typeof item === "string" && next instanceof Text) {
      if (next.data !== item) next.data = item;
      next = next.nextSibling;
    } else if (typeof item === "string") {
      parent.insertBefore(new Text(item), next);
    } else {
      if (item.parentNode === parent) removeTexts();
      if (item === next) next = next.nextSibling;
      else parent.insertBefore(item, next);
    }
  }
  removeTexts();
}

function patch(element: Element, markup: Markup): void {
  const previous = drawnFrom.get(element);
  if (previous === markup) return;
  drawnFrom.set(element, markup);
  const [before, { attributes }] = [previous?.attributes ?? {}, markup];
  for (const name in before) if (!(name in attributes)) setAttribute(element, name, undefined, before[name]);
  for (const name in attributes) {
    if (attributes[name] !== before[name]) setAttribute(element, name, attributes[name], before[name]);
  }
  if (!roots.has(element)) patchChildren(element, markup.children);
  if (markup.templateRank === undefined && element !== editing) setField(element, attributes);
}

function setAttribute(element: Element, name: string, value: unknown, before: unknown): void {
  const absent = value === undefined || value === null || (value === false && !name.startsWith("aria-"));
  if (name.startsWith("on")) {
    if (!before) element.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    const { style } = element as HTMLElement;
    const properties = { ...(value as Attributes["style"]) };
    for (const property in { ...(before as object), ...properties })
      style.setProperty(property, `${properties[property] ?? ""}`);
  } else if (!absent) {
    element.setAttribute(
      name === "key" ? "data-key" : name,
      value === true && !name.startsWith("aria-") ? "" : `${value}`,
    );
  } else if (name !== "open") {
    // Only the user closes a <details>.
    element.removeAttribute(name);
  }
}

/** A field shows what is described, which undoes a choice that was refused. One described with no value keeps its own. */
function setField(element: Element, { value, checked, selected }: Markup["attributes"]): void {
  if (element instanceof HTMLInputElement) {
    if (checked !== undefined) element.checked = checked === true;
    if (value !== undefined && element.value !== `${value}`) element.value = `${value}`;
  } else if (element instanceof HTMLOptionElement && selected && !element.selected) {
    element.selected = true;
  }
}

function dispatch(this: EventTarget, event: Event): void {
  const listener = drawnFrom.get(this)?.attributes[`on${event.type}`];
  if (typeof listener !== "function") return;
  const result = listener(event);
  if (event.type === "click") holdWhile(this, result);
}
