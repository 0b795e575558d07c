import { button, expectWholeWords, openLobby, TOUCH_PHONE } from "./harness/echelon.ts";
import { call, expect, PASSWORD, test } from "./harness/index.ts";

test("on a phone the moves stay in place, the budget in sight, and a ruinous pick is asked for", async ({
  newBrowser,
}) => {
  const page = await newBrowser({ ...TOUCH_PHONE, locale: "fr-FR" });
  const { lobby, path, address } = await openLobby(page);
  const poorest = lobby.teams.toSorted((a, b) => a.budget - b.budget)[0];
  await call(page, "PUT", `${path}/team`, { team: poorest.id });
  const others = lobby.teams.map(({ id }) => id).filter((id) => id !== poorest.id);
  await call(page, "PUT", `${path}/settings`, { ...lobby.settings, mode: "pro" });
  await call(page, "PUT", `${path}/order`, { groups: [others.toSpliced(1, 0, poorest.id)] });
  await call(page, "POST", `${path}/launch`);
  await page.goto(address);

  const places = () =>
    page
      .locator("#actions button")
      .evaluateAll((all) => all.map((one) => [one.id, one.getBoundingClientRect().toJSON()]));
  await expect(page.locator("#nextPick")).toBeEnabled();
  const before = await places();
  await page.locator("#nextPick").tap();
  await expect(page.locator("h1")).toHaveText("À vous de choisir");
  expect(await places()).toEqual(before);

  await page.locator("thead .by-salary button").tap();
  await page.locator(".riders tbody th").first().tap();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.locator("#pick")).toBeInViewport({ ratio: 1 });
  await page.locator("#pick").tap();
  await expect(page.getByRole("dialog")).toContainText("vous dépasseriez votre budget");
  await button(page, "Annuler").tap();
  await page.locator("#enqueue").tap();
  await page.locator("#staffPick").tap();
  await expect(page.getByRole("dialog")).toContainText("le premier coureur de votre liste");
  await expect(page.locator("#squad-count")).toHaveText(/^0 /);
  await button(page, "Choisir quand même").tap();
  await expect(page.locator("#squad-count")).toHaveText(/^1 /);
  expect(await places()).toEqual(before);

  await expect(page.locator(".runway")).toContainText(/€.*Euros restants, par tour.*Tour 1/);
  for (const far of ["#squad", "#centre"]) {
    await page.locator(far).scrollIntoViewIfNeeded();
    await expect(page.locator("#means")).toBeInViewport({ ratio: 1 });
  }
  await expect(page.locator("#means")).toContainText(/Budget restant.*€.*Plafond.*€/);
  await expectWholeWords(page);
});

test("a room whose player was signed out goes on once they sign in, and stops for a ban", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow();
  const { path, address } = await openLobby(page);
  await call(page, "POST", `${path}/launch`);
  await page.goto(address);
  await page.locator("#advance").click();
  await expect(page.locator("h1")).toHaveText("Your pick");
  const otherTab = await page.context().newPage();
  await call(otherTab, "DELETE", "/api/session");
  await otherTab.reload();
  await expect(page.locator("#staffPick")).toBeDisabled();
  await page.locator("#trouble button").click();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.locator("#staffPick").click();
  await expect(page.locator("#squad-count")).toHaveText("1 / 18");

  // The page hears of it from another tab, before its socket does.
  server.run("admin", "ban", "Ada");
  await otherTab.reload();
  await expect(page.locator("#status")).toContainText("banned");
  expect(await page.locator("#staffFinish").isDisabled()).toBe(true);
});
