// Stock Firefox, over WebDriver BiDi. Playwright needs its own patched build, so Puppeteer drives this one.
import type { Browser, Page } from "puppeteer-core";
import { findProgram, HOST } from "./chromium.ts";
import { test as base, expect } from "./index.ts";

const PATIENCE_MS = 120_000;
/** Firefox reports as an error the live channel that was still opening when its page was left. */
const LEFT_EARLY = /(establish a connection to the server at|The connection to) ws:\S+\/api\/live/;

async function launch(): Promise<Browser> {
  const puppeteer = await import("puppeteer-core");
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("Firefox", "REJEU_FIREFOX", ["firefox-esr", "firefox"]),
    timeout: PATIENCE_MS,
    defaultViewport: { width: 900, height: 500 },
    // With no display, WebGL comes from Mesa's software renderer.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
    extraPrefsFirefox: {
      "webgl.force-enabled": true,
      "network.dns.localDomains": HOST,
      "network.proxy.type": 0,
      "intl.accept_languages": "en-GB",
    },
  });
}

/** A test with a page of Firefox, on which any uncaught error fails it. */
export const test = base.extend<{ firefox: Page }>({
  firefox: async ({ server: _outlivesTheBrowser }, use) => {
    const browser = await launch();
    const errors: string[] = [];
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS / 2);
      page.on("pageerror", (error) => LEFT_EARLY.test(String(error)) || errors.push(String(error)));
      await use(page);
    } finally {
      await browser.close();
    }
    expect(errors, "errors in Firefox").toEqual([]);
  },
});

/** Clicks the button or link of that text, once it takes clicks. */
export function press(page: Page, text: string, within = ""): Promise<void> {
  return page.locator(`${within} :is(button, a):not([aria-disabled=true])::-p-text(${text})`).click();
}

export async function expectText(page: Page, selector: string, text: string): Promise<void> {
  const read = () => page.$eval(selector, (element) => element.textContent).catch(String);
  await expect.poll(read).toContain(text);
}
