import { formatWhen, language } from "./i18n.ts";

/** Finishes what a template drew: dates in the reader's time zone, and scrolling tables within the keyboard's reach. */
export function enhance(page: Document): void {
  for (const time of page.querySelectorAll<HTMLTimeElement>("time[datetime$=Z]")) {
    time.textContent = formatWhen(time.dateTime);
    time.title = new Date(time.dateTime).toLocaleString(language);
  }
  for (const table of page.querySelectorAll<HTMLElement>(".table-scroll")) table.tabIndex = 0;
}
