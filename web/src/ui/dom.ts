import { holdWhile } from "./hold.ts";

/** Strings become text, never HTML. An `Element` is placed as it is: whoever made it also draws it. */
export type Child = Markup | Element | string | number | false | null | undefined | readonly Child[];

/** The description of an element, for `render`. It never changes, and may be shown in several places. */
export interface Markup<E extends Element = Element> {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly children: readonly Child[];
  readonly make: (tag: string) => E;
  /**
   * Set if a template drew it: its rank among the siblings of its kind that have no key, which stands for its position.
   * A template's `value` and `checked` are only defaults, so what the user entered stays.
   */
  readonly templateRank?: string;
}

type Listeners<E> = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type] & { currentTarget: E },
  ) => unknown;
};

/** Attributes, where true is an empty one and false is none, and listeners such as `onclick`. */
export type Attributes<E = HTMLElement> = Listeners<E> & {
  /** Tells siblings apart in a list that changes, as `id` also does. Without either, the position does. */
  key?: string | number;
  /** By CSS name. */
  style?: Record<string, string | number>;
  /** Called once, with the new element. */
  oncreate?: (element: E) => unknown;
  [name: string]: unknown;
};

export const makeHTML = (tag: string) => document.createElement(tag);
export const makeSVG = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes<HTMLElementTagNameMap[Tag]> | null = null,
  ...children: Child[]
): Markup<HTMLElementTagNameMap[Tag]> {
  return { tag, attributes: attributes ?? {}, children, make: makeHTML as () => HTMLElementTagNameMap[Tag] };
}

export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes<SVGElement> | null = null,
  ...children: Child[]
): Markup {
  return { tag, attributes: attributes ?? {}, children, make: makeSVG };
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

/** Calls back for a click on any element that matches, now or later. A button takes no other until a returned promise settles. */
export function onClick(selector: string, handle: (element: HTMLElement) => unknown): void {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest<HTMLElement>(selector);
    if (element) holdWhile(element, handle(element));
  });
}

/** Gives the value that the server put in the page for its script. */
export function boot<T>(): T {
  return JSON.parse(find("#boot").textContent) as T;
}

/** Gives a symbol of icons.svg. */
export function icon(name: string): Markup {
  const href = `${document.documentElement.dataset.icons}#${name}`;
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href }));
}
