import type { Page } from "@playwright/test";
import {
  call,
  expect,
  expectPresentable,
  PASSWORD,
  register,
  signInAgain,
  submitAccount,
  networkTest as test,
} from "./harness/index.ts";

test.use({ serverFlags: ["--offline-after=5s"], reducedMotion: "reduce" });

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function search(page: Page): Promise<void> {
  await register(page, "Ada");
  await page.goto("/ranked");
  await button(page, "Search 1v1").click();
  await expect(page.getByText("Searching 1v1")).toBeVisible();
}

test("a search that a cut has ended is not shown, and the page says why", async ({ page, network }) => {
  await search(page);
  network.cut();
  await expect(page.getByText("Your search stops unless the connection comes back soon.")).toBeVisible();
  await expect(page.getByText("Searching 1v1")).toBeHidden();
  await expectPresentable(page);
  const waiting = async () => (await network.callDirectly(page, "GET", "/api/queues")).queues[0].waiting;
  await expect.poll(waiting).toBe(0);
  network.restore();
  await expect(page.getByText("You were offline, so your search stopped.")).toBeVisible();
  await expect(page.locator("#status")).toHaveCount(0);
  await button(page, "Search 1v1").click();
  await expect(page.getByText("You were offline")).toBeHidden();
});

for (const direction of ["toServer", "toBrowser"] as const) {
  test(`a silent loss of all that goes ${direction} is shown, and fails the action`, async ({ page, network }) => {
    await page.clock.install();
    await register(page, "Ada");
    await page.goto("/friends");
    await expect(page.getByText("No friends yet.")).toBeVisible();
    network.lose(direction);
    await page.getByLabel("Name of their account").fill("Bob");
    await page.keyboard.press("Enter");
    await expect(async () => {
      await page.clock.runFor(5000);
      await expect(page.getByRole("alert")).toContainText("The server does not answer", { timeout: 100 });
    }).toPass({ intervals: [0] });
    await expect(page.locator("#status .lost")).toBeVisible();
    network.restore();
    await expect(page.locator("#status")).toHaveCount(0);
    await expect(page.getByLabel("Name of their account")).toHaveValue("Bob");
  });
}

test("a page that nobody touches notices a silent cut, for a visitor and for a player", async ({ page, network }) => {
  await page.clock.install();
  for (const isPlayer of [false, true]) {
    if (isPlayer) await register(page, "Ada");
    await page.goto("/ladder");
    network.lose("toBrowser");
    await expect(async () => {
      await page.clock.runFor(10_000);
      await expect(page.locator("#status .lost")).toBeVisible({ timeout: 100 });
    }).toPass({ intervals: [0] });
    network.restore();
    await expect(page.locator("#status")).toHaveCount(0);
  }
});

test("another tab signs out, then in as someone else", async ({ page, context, server }) => {
  const { password } = JSON.parse(server.run("admin", "create", "Bob", "--json"));
  await search(page);
  const tab = await context.newPage();
  await tab.goto("/account");
  await button(tab, "Sign out").click();
  await expect(page.getByText("Your session has ended, so your search stops.")).toBeVisible();
  await expect(page.getByText("Searching 1v1")).toBeHidden();
  await expectPresentable(page);
  await expect(tab.locator("#status")).toHaveCount(0);

  await signInAgain(page);
  await expect(tab.locator(".whoami")).toHaveText("Ada");

  await call(tab, "POST", "/api/session", { name: "Bob", password });
  await page.getByRole("radio", { name: "Elves" }).click();
  await expect(page.locator("#status")).toContainText("signed in as someone else");
  expect((await call(tab, "GET", "/api/online")).race).toBe("random");
  await button(page, "Reload the page").click();
  await expect(page.locator(".whoami")).toHaveText("Bob");
});

for (const [end, told] of [
  ["ban", "This account has been banned"],
  ["deletion", "This account has been deleted"],
]) {
  test(`after a ${end} the browser is told why, and can sign in as someone else`, async ({
    page,
    server,
    newBrowser,
  }) => {
    const elsewhere = await newBrowser();
    await register(elsewhere, "Bob");
    await search(page);
    if (end === "ban") {
      server.run("admin", "ban", "Ada");
    } else {
      await call(elsewhere, "POST", "/api/session", { name: "Ada", password: PASSWORD });
      await call(elsewhere, "DELETE", "/api/me", { password: PASSWORD });
    }
    await expect(page.locator("#status")).toContainText(told);
    await expect(page.getByText("Searching 1v1")).toBeHidden();
    expect((await call(page, "GET", "/api/queues")).queues[0].waiting).toBe(0);

    await page.goto("/friends");
    await expect(page.locator("#status")).toContainText(told);
    await submitAccount(page, "Bob");
    await expect(page).toHaveURL("/friends");
    await expect(page.locator("#status")).toHaveCount(0);
  });
}
