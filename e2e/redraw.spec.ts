import type { Page, Route } from "@playwright/test";
import { call, expect, PASSWORD, register, test } from "./harness/index.ts";

/** Gives a check that fails if the browser has loaded a page since. */
async function watchForLoads(page: Page): Promise<() => Promise<void>> {
  const origin = () => page.evaluate(() => performance.timeOrigin);
  const first = await origin();
  return async () => expect(await origin()).toBe(first);
}

test("a page of the server keeps its focus, its scroll and its typed text through an action", async ({ page }) => {
  await register(page, "Ada");
  for (const label of ["first", "second", "third"]) await call(page, "POST", "/api/me/tokens", { label });
  await page.setViewportSize({ width: 375, height: 500 });
  await page.goto("/account");
  const expectNoLoad = await watchForLoads(page);
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.locator("#rename input").fill("Grace");

  const bot = page.locator("#bot");
  await bot.focus();
  await bot.scrollIntoViewIfNeeded();
  const top = async () => (await bot.boundingBox())?.y;
  const before = await top();
  await page.keyboard.press("Space");
  await expect(page.locator("h1 .badge")).toBeVisible();
  await expect(bot).toBeChecked();
  await expect(bot).toBeFocused();
  expect(await top()).toBeCloseTo(before ?? 0, -1);

  const tokens = page.locator("li:has([data-revoke]) b");
  for (const left of [2, 1]) {
    await page
      .locator("li", { hasText: /first|third/ })
      .first()
      .getByRole("button")
      .click();
    await page.locator("dialog .primary").click();
    await expect(tokens).toHaveCount(left);
  }
  await expect(tokens).toHaveText("second");

  await page.locator("#rename input").press("Enter");
  await expect(page.locator(".whoami")).toHaveText("Grace");
  await expect(page.getByLabel("Current password")).toHaveValue(PASSWORD);
  await expectNoLoad();
});

test("a page that was out of date is redrawn when its action is refused", async ({ page }) => {
  await register(page, "Ada");
  const { id } = await call(page, "POST", "/api/moat/matches", { size: 32, opponents: [{ bot: "idle" }] });
  await page.goto("/");
  await page.getByRole("button", { name: "Delete" }).click();
  await call(page, "DELETE", `/api/matches/${id}`);
  await page.locator("dialog .primary").click();
  await expect(page.locator(".toast.bad")).toBeVisible();
  await expect(page.getByRole("link", { name: "Resume" })).toHaveCount(0);
});

test("a refresh under way leaves the user at the part of the page that they have gone to", async ({ page }) => {
  await register(page, "Ada");
  await page.goto("/friends");
  const asked = new Promise<Route>((resolve) => page.route("**/friends", resolve, { times: 1 }));
  const refreshed = page.evaluate(async () => {
    document.dispatchEvent(new Event("rejeu:renamed"));
    await new Promise((resolve) => document.addEventListener("rejeu:refreshed", resolve));
  });
  const request = await asked;
  await page.getByRole("link", { name: "Skip to content" }).press("Enter");
  await expect(page).toHaveURL("/friends#main");
  await request.continue();
  await refreshed;
  expect(await page.evaluate(() => location.hash)).toBe("#main");
});

test("a page that the server now replaces by another is loaded whole", async ({ page, context }) => {
  await page.goto("/signin?next=/account");
  const otherTab = await context.newPage();
  await register(otherTab, "Ada");
  await otherTab.reload();
  await expect(page).toHaveURL("/account");
  await expect(page.locator("#token")).toBeVisible();
});

test("others' changes leave the caret, the scroll and the typed text of a founding alone", async ({
  page,
  newBrowser,
}) => {
  const friend = await newBrowser();
  await Promise.all([register(page, "Ada"), register(friend, "Bob")]);
  const { id } = await call(page, "POST", "/api/echelon/drafts", { pack: "default", live: true });
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(`/echelon/${id}/setup`);
  await page.locator("#next").click();
  const brands = page.locator(".brands");
  await brands.locator("input").last().check();
  const scrolled = await brands.evaluate((list) => list.scrollTop);
  expect(scrolled).toBeGreaterThan(0);
  const name = page.locator("#step .field input");
  const sponsor = await name.inputValue();
  await name.fill(`${sponsor} Wheelers`);
  for (const _ of "Wheelers") await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("Fr");

  await call(friend, "POST", `/api/echelon/drafts/${id}/members`);
  await expect(page.locator(".people li")).toHaveCount(2);
  await page.keyboard.type("ee ");
  await expect(name).toHaveValue(`${sponsor} Free Wheelers`);
  await expect(page.locator(".portrait h2")).toContainText("Free Wheelers");
  expect(await brands.evaluate((list) => list.scrollTop)).toBe(scrolled);
});

test("a kept control acts on the present state, and a refused choice is undone", async ({ page, consoleErrors }) => {
  await register(page, "Ada");
  const { id, teams } = await call(page, "POST", "/api/echelon/drafts", { pack: "default" });
  await call(page, "PUT", `/api/echelon/drafts/${id}/team`, { team: teams[0].id });
  await page.goto(`/echelon/${id}/setup`);
  const first = page.locator("details[open] tbody tr").first();
  const team = ((await first.locator("input").getAttribute("id")) ?? "").replace("place-", "");
  const place = page.locator(`#place-${team}`);
  await page.locator(`#later-${team}`).focus();
  for (const expected of ["2", "3", "4"]) {
    await page.keyboard.press("Enter");
    await expect(place).toHaveValue(expected);
  }
  await page.locator(`#earlier-${team}`).focus();
  for (const expected of ["3", "2"]) {
    await page.keyboard.press("Enter");
    await expect(place).toHaveValue(expected);
  }

  consoleErrors.allow();
  await page.route("**/{order,settings}", (route) => route.abort());
  await place.fill("9");
  await place.press("Enter");
  await expect(place).toHaveValue("2");
  await page.locator("#order-classic").click();
  await expect(page.locator("#order-snake")).toBeChecked();
  const rounds = page.locator("#rounds-elite");
  const kept = await rounds.inputValue();
  await rounds.selectOption(`${Number(kept) + 1}`);
  await expect(rounds).toHaveValue(kept);
});

test("a focused button never turns into another action", async ({ page, server, newBrowser }) => {
  await register(await newBrowser(), "Bea");
  await register(page, "Ada");
  server.run("admin", "grant", "Ada");
  await page.goto("/admin");
  await page.getByRole("button", { name: "Ban", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
  const lift = page.getByRole("button", { name: "Lift the ban" });
  await expect(lift).toBeVisible();
  await expect(lift).not.toBeFocused();
});
