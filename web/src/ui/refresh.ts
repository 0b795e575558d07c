// Redraws a page that the server renders.

import { api } from "../api/client.ts";
import { request } from "../api/request.ts";
import type { Arguments, Route } from "../api/routes.ts";
import { checkServer, reportUnreachable } from "../api/status.ts";
import { me, setUser, userOf } from "../api/user.ts";
import { find, type Markup, makeHTML, makeSVG } from "./dom.ts";
import { enhance } from "./enhance.ts";
import { attempt } from "./feedback.ts";
import { isLeaving } from "./navigation.ts";
import { adopt, render } from "./render.ts";

const REGIONS = [".site-header", "#main"];

let requests = 0;
/** The HTML that each region was last drawn from. */
const drawn = new Map(REGIONS.map((region) => [region, document.querySelector(region)?.innerHTML]));

for (const region of REGIONS) if (drawn.get(region) !== undefined) describe(find(region), region, adopt);

/**
 * Fetches the page and renders it. If it gets a page with other scripts, the browser loads it instead.
 * Without a connection or a session the page stays as it is, and is refreshed when they are back.
 */
export async function refresh(address = location.href): Promise<void> {
  requests++;
  const number = requests;
  const answer = await request(address);
  if (number !== requests || isLeaving()) return;
  if (address !== location.href) history.replaceState(history.state, "", address);
  if (!answer) return;
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  if (answer.status >= 500 || answer.status === 429 || !page.querySelector("#user")) return reportUnreachable();
  if (me() && me()?.id !== userOf(page).id) return void (await checkServer());
  if (scriptsOf(page) !== scriptsOf(document)) return location.reload();
  enhance(page);
  document.title = page.title;
  setUser(userOf(page));
  find("#boot").textContent = find("#boot", HTMLElement, page).textContent;
  for (const region of REGIONS) {
    const fresh = page.querySelector(region);
    // What the server has not changed stays as the page's script left it.
    if (!fresh || fresh.innerHTML === drawn.get(region)) continue;
    drawn.set(region, fresh.innerHTML);
    render(find(region), describe(fresh, region).children);
  }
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
