/** Strings become text, never markup. */
export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = { [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => unknown };

/** Attributes, where true is an empty one and false is none, and listeners such as `onclick`. */
export type Attributes = Listeners & Record<string, unknown>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | null = null,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | null = null,
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function dress<E extends Element>(element: E, attributes: Attributes | null, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value === false && name.startsWith("aria-")) element.setAttribute(name, "false");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/** Replaces the children of an element. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...flatten(children));
  return element;
}

function flatten(child: Child): (Node | string)[] {
  if (child === false || child === null || child === undefined) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(flatten) : [String(child)];
}

/** Gives an element that the page's template is known to hold. */
export function find<E extends Element = HTMLElement>(
  selector: string,
  type?: new () => E,
  within: ParentNode = document,
): E {
  const element = within.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return element as E;
}

/** Calls back for a click on any element that matches, now or later. */
export function onClick(selector: string, handle: (element: HTMLElement) => unknown): void {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest<HTMLElement>(selector);
    if (element) handle(element);
  });
}

/** Gives the value that the server put in the page for its script. */
export function boot<T>(): T {
  return JSON.parse(find("#boot").textContent) as T;
}

/** Gives a symbol of icons.svg. */
export function icon(name: string): SVGSVGElement {
  const href = `${document.documentElement.dataset.icons}#${name}`;
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href }));
}
