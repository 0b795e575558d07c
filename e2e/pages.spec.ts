import { expect, expectAccessible, expectPresentable, register, test } from "./harness/index.ts";

/** A translation key that shows in place of its text. */
const RAW_KEY = /\b(?:nav|common|error|kind|resource|race|bot|tile|mark|home|manual|world|tuning[A-Z]\w+)\.[a-zA-Z]\w*/;

// French is the longer language, and so the harder to fit.
test.use({ locale: "fr-FR", reducedMotion: "reduce" });

test("every page of the frame is accessible, translated and fits a phone", async ({ page, server, consoleErrors }) => {
  const visit = async (...addresses: string[]) => {
    for (const address of addresses) {
      expect((await page.goto(address))?.status(), address).toBe(200);
      expect(await page.locator("body").innerText(), address).not.toMatch(RAW_KEY);
      await expectPresentable(page);
    }
  };
  await visit("/", "/signin", "/signup", "/world", "/manual");
  // The welcome page stays only until its guest is made.
  await page.route("**/api/guests", () => {});
  await visit("/welcome");
  consoleErrors.allow(/status of 404 .*\/nowhere/);
  expect((await page.goto("/nowhere"))?.status()).toBe(404);
  await expectAccessible(page);
  await register(page, "WWWWWWWWWWWWWWWWWWWWWWWW");
  server.run("admin", "grant", "WWWWWWWWWWWWWWWWWWWWWWWW");
  await visit("/account", "/admin", "/admin/tunings", "/admin/tunings/2");
  await page.setViewportSize({ width: 360, height: 740 });
  const [brand, name] = await Promise.all([".brand", ".whoami"].map((part) => page.locator(part).boundingBox()));
  expect(name.y, "a long name stays beside the logo").toBeLessThan(brand.y + brand.height);

  const links = page.locator(".site-header a, .site-footer a, .tabs a");
  for (const address of await links.evaluateAll((all) => all.map((link) => link.href))) {
    expect(await page.evaluate(async (address) => (await fetch(address)).status, address), address).toBe(200);
  }
});
