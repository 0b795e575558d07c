import { onClick } from "./dom.ts";

const YEAR_SECONDS = 365 * 24 * 3600;

onClick("[data-language]", (button) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the cookie store needs HTTPS
  document.cookie = `lang=${button.dataset.language}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  // Scripts hold texts too, so only a load changes the language.
  location.reload();
});

const current = document.querySelector<HTMLElement>(".site-header [aria-current]");
current?.parentElement?.scrollTo({ left: current.offsetLeft - innerWidth / 3 });
