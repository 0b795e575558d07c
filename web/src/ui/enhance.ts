import { formatWhen, language } from "./i18n.ts";

const WAYS_IN = ["/signin", "/signup"];

/**
 * Finishes what a template drew: dates in the reader's time zone, scrolling tables within the keyboard's reach, and a
 * way back from signing in.
 */
export function enhance(page: Document): void {
  for (const time of page.querySelectorAll<HTMLTimeElement>("time[datetime$=Z]")) {
    time.textContent = formatWhen(time.dateTime);
    time.title = new Date(time.dateTime).toLocaleString(language);
  }
  for (const table of page.querySelectorAll<HTMLElement>(".table-scroll")) table.tabIndex = 0;
  for (const way of WAYS_IN) {
    for (const link of page.querySelectorAll(`a[href="${way}"]`)) link.setAttribute("href", way + wayBack());
  }
}

/** Gives the query that brings back one who signs in from this page. An invitation to sign up stays in it. */
function wayBack(): string {
  if ([...WAYS_IN, "/welcome"].includes(location.pathname)) return location.search + location.hash;
  // A guest passes through their account's page on the way to signing in.
  const isDetour = location.pathname === "/account" && document.referrer.startsWith(`${location.origin}/`);
  const { pathname, search, hash } = isDetour ? new URL(document.referrer) : location;
  return `?next=${encodeURIComponent(pathname + search + hash)}`;
}
