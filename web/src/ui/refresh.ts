// Redraws a page that the server renders.

import { api } from "../api/client.ts";
import { request } from "../api/request.ts";
import type { Arguments, Route } from "../api/routes.ts";
import { checkServer } from "../api/status.ts";
import { me, setUser, userOf } from "../api/user.ts";
import { Descriptions } from "./descriptions.ts";
import { find } from "./dom.ts";
import { enhance } from "./enhance.ts";
import { attempt, toast } from "./feedback.ts";
import { t } from "./i18n.ts";
import { isLeaving, reload } from "./navigation.ts";
import { adopt, render } from "./render.ts";

const REGIONS = [".site-header", "#main"];

let requests = 0;
let latest = Promise.resolve();

enhance(document);
let drawn = new Descriptions();
for (const [selector, region] of regionsOf(document)) drawn.describe(region, selector, adopt);

/**
 * Fetches the page and renders it. If it gets a page with other scripts, the browser loads it instead.
 * Without a connection or a session the page stays as it is, and is refreshed when they are back.
 */
export function refresh(address?: string): Promise<void> {
  requests++;
  latest = redraw(address, requests);
  return latest;
}

async function redraw(address: string | undefined, number: number): Promise<void> {
  const answer = await request(address ?? location.href);
  // The caller may go on to read the page, so it waits for the refresh that took over.
  if (number !== requests) return latest;
  if (isLeaving()) return;
  // Without a new address it keeps the present one, since the user may have gone to another part of the page meanwhile.
  if (address) history.replaceState(history.state, "", address);
  if (!answer) return;
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  if (answer.status >= 500 || answer.status === 429 || !page.querySelector("#user")) {
    // A page that fails to be drawn is no reason to lose what was typed in this one.
    if (await checkServer()) toast(t("status.notRefreshed"), "bad");
    return;
  }
  if (me() && me()?.id !== userOf(page).id) return void (await checkServer());
  if (scriptsOf(page) !== scriptsOf(document)) return reload();
  enhance(page);
  document.title = page.title;
  setUser(userOf(page));
  find("#boot").textContent = find("#boot", HTMLElement, page).textContent;
  drawn = new Descriptions(drawn);
  for (const [selector, region] of regionsOf(page)) render(find(selector), drawn.describe(region, selector).children);
  document.dispatchEvent(new Event("rejeu:refreshed"));
}

/** Calls the API, shows why if it fails, and refreshes the page either way: a refusal often means that it was out of date. */
export async function actAndRefresh<R extends Route>(route: R, ...input: Arguments<R>): Promise<void> {
  await attempt(() => api(route, ...input));
  await refresh();
}

function scriptsOf(page: Document): string {
  return [...page.head.querySelectorAll("script[type=module]")].map((script) => script.getAttribute("src")).join();
}

/** A bare page has no header. */
function regionsOf(page: Document): [selector: string, region: HTMLElement][] {
  return REGIONS.filter((selector) => page.querySelector(selector)).map((selector) => [
    selector,
    find(selector, HTMLElement, page),
  ]);
}
