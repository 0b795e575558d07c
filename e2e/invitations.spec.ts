import type { Page } from "@playwright/test";
import { call, expect, expectPresentable, register, submitAccount, test } from "./harness/index.ts";

const button = (within, name: string) => within.getByRole("button", { name, exact: true });
const follow = (page: Page, name: string) => page.getByRole("link", { name }).first().click();

test("a lobby's link survives signing up, and new names reach the lobby at once", async ({ page, newBrowser }) => {
  await register(page, "Ada");
  const lobby = `/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 2, public: true })).id}`;
  await page.goto(lobby);
  const friend = await newBrowser();
  await friend.goto(`${lobby}?from=mail#teams`);
  await follow(friend, "Sign in");
  await follow(friend, "No account yet?");
  await follow(friend, "Sign in");
  await follow(friend, "No account yet?");
  await submitAccount(friend, "Bob");
  await expect(friend).toHaveURL(`${lobby}?from=mail#teams`);

  await button(friend, "Join").click();
  await button(friend, "Hello!").click();
  await call(friend, "PUT", "/api/me/name", { name: "Robert" });
  await expect(page.getByRole("log")).toHaveText("Robert Hello!");
  await expect(friend.locator(".whoami")).toHaveText("Robert");

  await button(page, "Remove Robert").dblclick();
  await button(page.getByRole("dialog"), "Cancel").click();
  await button(page, "Make Robert the host").click();
  await button(page.getByRole("dialog"), "Hand over").click();
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Robert’s lobby");
});

test("a challenger is told that it was sent, and that the rival is offline", async ({ page, server, newBrowser }) => {
  const { password } = JSON.parse(server.run("admin", "create", "Bob", "--json"));
  await register(page, "Ada");
  await page.goto("/friends");
  await page.getByLabel("Name of their account").fill("bob");
  await button(page, "Challenge").click();
  await expect(page.locator("#sent")).toContainText("Challenge sent to Bob. Bob is offline.");
  await expectPresentable(page);
  const rival = await newBrowser();
  await rival.goto("/signin");
  await submitAccount(rival, "Bob", password);
  await expect(page.locator("#sent")).toContainText("Waiting for an answer");
  await button(rival, "Decline").click();
  await expect(page.getByText("Your invitation was declined.")).toBeVisible();
  await expect(page.locator("#sent")).toBeHidden();
});

test("removing a friend from a party asks first", async ({ page, newBrowser }) => {
  const friend = await newBrowser();
  const [ada, bob] = [await register(page, "Ada"), await register(friend, "Bob")];
  await call(page, "POST", "/api/friends", { id: bob.id });
  await call(friend, "POST", "/api/friends", { id: ada.id });
  await call(page, "POST", "/api/invitations", { kind: "party", id: bob.id });
  await call(friend, "POST", `/api/invitations/${(await call(friend, "GET", "/api/online")).invitations[0].id}/accept`);
  await page.goto("/ranked");
  await button(page, "Remove Bob").click();
  await expect(page.getByRole("dialog")).toContainText("Bob will leave the party");
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(page.getByText("You are on your own.")).toBeVisible();
});

test.describe("where accounts need an invitation", () => {
  test.use({ serverFlags: ["--signup=invite"] });

  test("it survives a look at the sign-in page", async ({ page, server }) => {
    await page.goto(server.run("admin", "invite").trim());
    await page.locator("#login").getByRole("link").click();
    await follow(page, "No account yet?");
    await submitAccount(page, "Bea");
    await expect(page.locator(".whoami")).toHaveText("Bea");
  });
});
