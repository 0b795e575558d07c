import { expect, expectAccessible, expectFitsPhone, register, test } from "./harness/index.ts";

test("the site works without a secure context, in both languages", async ({ page, newBrowser, server }) => {
  await page.goto("/");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.getByRole("button", { name: "Français" }).click();
  await expect(page.getByRole("link", { name: "Connexion" })).toBeVisible();

  const other = await newBrowser();
  await register(other, "Ada");
  await server.restart();
  await other.goto("/");
  await expect(other.getByRole("link", { name: "Ada" })).toBeVisible();
});
