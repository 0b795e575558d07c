// Redraws a page that the server renders.

import { api } from "../api/client.ts";
import type { Arguments, Route } from "../api/routes.ts";
import { find, type Markup, makeHTML, makeSVG } from "./dom.ts";
import { enhance } from "./enhance.ts";
import { attempt } from "./feedback.ts";
import { adopt, render } from "./render.ts";

const REGIONS = [".site-header", "#main"];

let requests = 0;

for (const region of REGIONS) describe(find(region), region, adopt);

/** Fetches the page and renders it. If it cannot, or gets a page with other scripts, the browser loads it instead. */
export async function refresh(address = location.href): Promise<void> {
  requests++;
  const request = requests;
  const html = await fetch(address)
    .then((reply) => reply.text())
    .catch(() => "");
  if (request !== requests) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  history.replaceState(history.state, "", address);
  if (scriptsOf(page) !== scriptsOf(document)) return location.reload();
  enhance(page);
  document.title = page.title;
  for (const data of ["#user", "#boot"]) find(data).textContent = find(data, HTMLElement, page).textContent;
  for (const region of REGIONS) render(find(region), describe(find(region, HTMLElement, page), region).children);
}

/** Calls the API, then refreshes the page or shows why the call failed. */
export function actAndRefresh<R extends Route>(route: R, ...input: Arguments<R>): Promise<void> {
  return attempt(() => api(route, ...input).then(() => refresh()));
}

function scriptsOf(page: Document): string {
  return [...page.head.querySelectorAll("script[type=module]")].map((script) => script.getAttribute("src")).join();
}

function describe(element: Element, templateRank: string, visit?: typeof adopt): Markup {
  const counts: Record<string, number> = {};
  // A parsed page has no scripts, so it holds the markup of <noscript> as elements.
  const nodes = element.localName === "noscript" ? [] : [...element.childNodes];
  const children = nodes.map((node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data;
    // A button's data attributes name its action, and a focused one must never become another.
    const kind = node instanceof HTMLButtonElement ? Object.keys(node.dataset).join() : node.localName;
    if (!node.matches("[id], [data-key]")) counts[kind] = (counts[kind] ?? 0) + 1;
    return describe(node, `${kind} ${counts[kind]}`, visit);
  });
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));

  const make = element instanceof SVGElement ? makeSVG : makeHTML;
  const markup = { tag: element.localName, attributes, children, make, templateRank };
  visit?.(element, markup);
  return markup;
}
