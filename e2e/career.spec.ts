import { button, expectWholeWords, openSeason } from "./harness/echelon.ts";
import { call, expect, expectFitsPhone, expectPresentable, test } from "./harness/index.ts";

test("a manager signs a rider at the season's end, and races him in the next", async ({ page }) => {
  const path = await openSeason(page);
  const tab = (name: string) => page.locator("#career-tabs").getByRole("link", { name }).click();
  await tab("Club");
  await page.getByRole("radio", { name: "Modest" }).check();
  await expectPresentable(page);
  await tab("Inbox");
  await expect(button(page, "Keep it")).toHaveCount(2);
  await page.getByLabel("Renewals").check();
  await expect
    .poll(async () => (await call(page, "GET", path.replace(/season$/, "office"))).office.delegated)
    .toEqual(["renewals"]);
  await call(page, "POST", `${path}/pace`, { race: 0, pace: "end" });

  await tab("Season");
  await button(page, "Open the market").click();
  await button(page, "Close the renewals").press("Enter");
  await expect(page.locator("[aria-current=step]")).toHaveText("Market 1/3");
  const peloton = page.getByRole("group", { name: "The peloton" });
  const cheapestFirst = page.waitForResponse(/sort=asking&reverse=true/);
  for (const _ of ["dearest", "cheapest"]) await peloton.getByRole("button", { name: "Asks" }).press("Enter");
  const [{ name, asking }] = (await (await cheapestFirst).json()).riders;
  await button(page, `Offer to ${name}`).press("Enter");
  const salary = page.getByLabel("Salary, in euros");
  await salary.fill("900000000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("more than you can spend");
  await salary.fill(String(Math.ceil((3 * asking) / 100)));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Your offers" })).toContainText(name);
  await expectPresentable(page);

  await button(page, "Close round 1").click();
  await expect(page.locator(".answers")).toContainText(`${name} signs for 2 seasons`);
  await button(page, "Leave the winter to the staff").click();
  await page.locator("dialog .primary").click();
  await expect(page.locator("#year")).toContainText("Season 2027");
  await tab("Squad");
  await page.getByRole("group", { name: "Riders of 2027" }).getByRole("link", { name }).click();
  await expect(page.getByText("to the end of 2028")).toBeVisible();
  await expectFitsPhone(page);
  await tab("History");
  await expect(page.getByRole("group", { name: "Champions" })).toContainText("2026");
  await expectWholeWords(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: "Go to the season" }).click();
  await expect(page.locator("#races-run")).toHaveText("Races run: 0 of 28");
  await expect(page.getByRole("checkbox", { name })).toBeVisible();

  // A debt takes seasons to run up, so the page is given the office of a team that has one.
  const desk = await call(page, "GET", path.replace(/season$/, "office"));
  Object.assign(desk.office.accounts, { opening: -200_000_000, balance: -500_000_000 });
  await page.route("**/office", (route) =>
    route.fulfill({ json: { ...desk, office: { ...desk.office, warnings: 1 } } }),
  );
  await tab("Inbox");
  await expect(page.locator(".notice", { hasText: "First warning" })).toHaveText(
    /last season €2\D.* ends the season €5\D/,
  );
  desk.office.accounts.balance = desk.office.budget.sponsor + 300_000_000;
  await page.reload();
  await tab("Finances");
  await expect(page.getByText("the sponsor takes back €3M")).toBeVisible();
});
