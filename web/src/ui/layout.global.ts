import { onClick } from "./dom.ts";
import { showLocalTimes } from "./i18n.ts";

const YEAR_SECONDS = 365 * 24 * 3600;

onClick("[data-language]", (button) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the cookie store needs HTTPS
  document.cookie = `lang=${button.dataset.language}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
});

showLocalTimes(document);

// What may scroll must be within reach of the keyboard.
for (const table of document.querySelectorAll<HTMLElement>(".table-scroll")) table.tabIndex = 0;

const current = document.querySelector<HTMLElement>(".site-header [aria-current]");
current?.parentElement?.scrollTo({ left: current.offsetLeft - innerWidth / 3 });
