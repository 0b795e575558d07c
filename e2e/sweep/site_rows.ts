import { call, expect, PASSWORD, register } from "../harness/index.ts";
import { button, type Row, type Scene } from "./row.ts";

/** Opens an address as Ada, and finds a button. */
export function visit(address: string, label: string): Row["open"] {
  return async ({ page }) => {
    await register(page, "Ada");
    await page.goto(address);
    return button(page, label);
  };
}

export async function becomeAdmin({ page, server }: Scene): Promise<void> {
  await register(page, "Ada");
  server.run("admin", "grant", "Ada");
}

export const siteRows: Record<string, Row> = {
  "site/home/home.page.ts": { open: visit("/", "Play"), leaves: true },
  "site/account/account.page.ts": { open: visit("/account", "Make a token"), typed: ["#token input", "my bot"] },
  "site/account/login.page.ts": {
    async open({ page }) {
      await page.goto("/signup");
      await page.getByLabel("Password").fill(PASSWORD);
      return button(page, "Create my account");
    },
    typed: ["[name=name]", "Ada"],
    forVisitors: true,
    leaves: true,
  },
  "site/account/welcome.page.ts": {
    async open({ page }) {
      // Its button is for when the first try has failed.
      await page.route("**/api/guests", (route) => route.abort(), { times: 1 });
      await page.goto("/account");
      await expect(page.getByRole("alert")).toBeVisible();
      return page.locator("#welcome button");
    },
    forVisitors: true,
    leaves: true,
  },
  "site/admin/players.page.ts": {
    async open(scene) {
      await becomeAdmin(scene);
      scene.server.run("admin", "create", "Bob");
      await scene.page.goto("/admin?q=bob");
      return scene.page.locator("[data-reset]");
    },
    typed: ["[name=q]", "someone else"],
    confirms: true,
  },
  "site/admin/matches.page.ts": {
    async open(scene) {
      await becomeAdmin(scene);
      await scene.page.goto("/admin/live");
      return button(scene.page, "Announce");
    },
    typed: ["[name=text]", "Round two starts at nine"],
  },

  "online/dock.global.ts": {
    async open({ page, newBrowser }) {
      const { id } = await register(page, "Ada");
      const rival = await newBrowser();
      await register(rival, "Bob");
      await call(rival, "POST", "/api/challenges", { id });
      await page.goto("/ladder");
      return button(page, "Accept");
    },
    leaves: true,
    hidesControl: true,
  },
  "online/friends.page.ts": {
    open(scene) {
      scene.server.run("admin", "create", "Bob");
      return visit("/friends", "Challenge")(scene);
    },
    typed: ["#find input", "Bob"],
    leaves: true,
  },
  "online/lobbies.page.ts": { open: visit("/lobbies", "Open the lobby"), leaves: true },
  "online/lobby.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      await page.goto(`/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 2 })).id}`);
      return button(page, "Send");
    },
    typed: [".chat-form input", "hello"],
  },
  "online/ranked.page.ts": { open: visit("/ranked", "Search 1v1") },
};
