import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Network } from "./network.ts";
import { DEFAULT_SEED, Server } from "./server.ts";

export { expect, Server };

const PHONE = { width: 375, height: 740 };
export const PASSWORD = "correct horse";

/** A refusal by the API is an answer, though Chromium logs it as an error. */
const REFUSAL = /status of 4\d\d .*\/api\//;
const LOST_CONNECTION = /net::ERR_|WebSocket connection/;

class ConsoleErrors {
  readonly seen: string[] = [];
  readonly #allowed = [REFUSAL];

  /** Accepts the errors that the test causes on purpose; by default, those of a killed server. */
  allow(pattern = LOST_CONNECTION): void {
    this.#allowed.push(pattern);
  }

  watch(context: BrowserContext): void {
    context.on("weberror", (failure) => this.seen.push(String(failure.error().stack)));
    context.on("console", (message) => {
      if (message.type() === "error") this.seen.push(`${message.text()} at ${message.location().url}`);
    });
  }

  unexpected(): string[] {
    return this.seen.filter((error) => !this.#allowed.some((pattern) => pattern.test(error)));
  }
}

interface Fixtures {
  /** Flags of "rejeu serve", set with test.use. */
  serverFlags: string[];
  /** Any text, set with test.use: the same one gives the same maps and drafts. */
  seed: string;
  server: Server;
  consoleErrors: ConsoleErrors;
  /** Opens another person's browser, with its own cookies. */
  newBrowser: (options?: BrowserContextOptions) => Promise<Page>;
}

/** A test that opens a page gets a server of its own, and fails on any error in the console. */
export const test = base.extend<Fixtures>({
  serverFlags: [[], { option: true }],
  seed: [DEFAULT_SEED, { option: true }],
  server: async ({ serverFlags, seed }, use, info) => {
    const server = await new Server(serverFlags, seed).start();
    await use(server);
    await server.remove();
    if (info.status !== info.expectedStatus) await info.attach("server log", { body: server.log });
  },
  baseURL: ({ server }, use) => use(server.url),
  consoleErrors: async ({ server: _outlivesTheCheck }, use) => {
    const errors = new ConsoleErrors();
    await use(errors);
    expect(errors.unexpected(), "errors in the console").toEqual([]);
  },
  context: async ({ context, consoleErrors }, use) => {
    consoleErrors.watch(context);
    await use(context);
    await context.close();
  },
  newBrowser: async ({ browser, consoleErrors }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      consoleErrors.watch(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** The same, with browsers that reach the server through a network that the test can break. */
export const networkTest = test.extend<{ network: Network }>({
  network: async ({ server, consoleErrors }, use) => {
    consoleErrors.allow();
    const network = await new Network(server).start();
    await use(network);
    network.stop();
  },
  baseURL: ({ network }, use) => use(network.url),
});

/** Calls the API from a page of the site, as its player, and gives the reply's JSON. */
export async function call(page: Page, method: string, path: string, body?: unknown) {
  if (page.url() === "about:blank") await page.goto("/");
  return page.evaluate(
    async ([method, path, body]) => {
      const reply = await fetch(path, { method, body, headers: { "Content-Type": "application/json" } });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
      return text && JSON.parse(text);
    },
    [method, path, JSON.stringify(body)],
  );
}

/** Opens a match's socket in a page, and gives the first answer of `listen`, which runs there for each message. */
export function listenToMatch<T>(page: Page, id: string, listen: (message, send) => T | false): Promise<T> {
  return page.evaluate(`new Promise((resolve) => {
    const socket = new WebSocket("ws://" + location.host + "/api/matches/${id}/socket");
    socket.onmessage = ({ data }) => {
      const answer = (${listen})(JSON.parse(data), (message) => socket.send(JSON.stringify(message)));
      if (answer) resolve(answer);
    };
  })`);
}

/** Creates an account and signs the browser in, without the form. */
export function register(page: Page, name: string) {
  return call(page, "POST", "/api/accounts", { name, password: PASSWORD });
}

/** Fills in the form that signs in or up, and sends it. */
export async function submitAccount(page: Page, name: string, password = PASSWORD): Promise<void> {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

/** Signs in from the banner of a page whose session has ended. */
export async function signInAgain(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Sign in again" }).last().click();
  const dialog = page.getByRole("dialog", { name: "Sign in" });
  await dialog.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(dialog).toHaveCount(0);
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect(serious, `serious accessibility violations on ${page.url()}`).toEqual([]);
}

/** Checks that the page needs no sideways scrolling on a phone. */
export async function expectFitsPhone(page: Page): Promise<void> {
  const before = page.viewportSize() ?? PHONE;
  await page.setViewportSize(PHONE);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, `width of ${page.url()} on a phone`).toBeLessThanOrEqual(PHONE.width);
  await page.setViewportSize(before);
}

export async function expectPresentable(page: Page): Promise<void> {
  await expectAccessible(page);
  await expectFitsPhone(page);
}
