import { type Markup, makeHTML, makeSVG } from "./dom.ts";

interface Known {
  markup: Markup;
  number: number;
}

let count = 0;

/**
 * Describes what a template drew. A part that is as it was in the last drawing gets the very same description, so that
 * `render` leaves it as the page's script made it.
 */
export class Descriptions {
  private readonly known = new Map<string, Known>();
  private readonly last: Map<string, Known> | undefined;

  constructor(last?: Descriptions) {
    this.last = last?.known;
  }

  describe(element: Element, templateRank: string, visit?: (element: Element, markup: Markup) => void): Markup {
    const walk = (element: Element, templateRank: string): Known => {
      const counts: Record<string, number> = {};
      // A parsed page has no scripts, so it holds the markup of <noscript> as elements.
      const nodes = element.localName === "noscript" ? [] : [...element.childNodes];
      const parts = nodes.map((node) => {
        if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
        // A button's data attributes name its action, and a focused one must never become another.
        const kind = node instanceof HTMLButtonElement ? Object.keys(node.dataset).join() : node.localName;
        if (!node.matches("[id], [data-key]")) counts[kind] = (counts[kind] ?? 0) + 1;
        return walk(node, `${kind} ${counts[kind]}`);
      });
      const known = this.intern(element, templateRank, parts);
      visit?.(element, known.markup);
      return known;
    };
    return walk(element, templateRank).markup;
  }

  private intern(element: Element, templateRank: string, parts: (Known | string)[]): Known {
    const tag = element.localName;
    const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const numbers = parts.map((part) => (typeof part === "string" ? part : part.number));
    const content = JSON.stringify([element.namespaceURI, tag, templateRank, attributes, numbers]);
    let known = this.known.get(content) ?? this.last?.get(content);
    if (!known) {
      const children = parts.map((part) => (typeof part === "string" ? part : part.markup));
      const make = element instanceof SVGElement ? makeSVG : makeHTML;
      count++;
      known = { markup: { tag, attributes, children, make, templateRank }, number: count };
    }
    this.known.set(content, known);
    return known;
  }
}
