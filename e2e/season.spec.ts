import type { Page } from "@playwright/test";
import { button, expectWholeWords, openSeason, TOUCH_PHONE } from "./harness/echelon.ts";
import { call, expect, expectFitsPhone, expectPresentable, test } from "./harness/index.ts";

/** Drops the last starter for the last rider on the bench, and gives their names. */
async function swapStarter(page: Page): Promise<[dropped: string, called: string]> {
  const name = async (checked: boolean) => {
    const labels = page.locator("label", { has: page.getByRole("checkbox", { checked }) });
    return (await labels.last().innerText()).trim();
  };
  const [dropped, called] = [await name(true), await name(false)];
  await page.getByRole("checkbox", { name: dropped }).uncheck();
  await expect(page.locator("#go")).toBeDisabled();
  await page.getByRole("checkbox", { name: called }).check();
  return [dropped, called];
}

test("a season is played race by race, survives a restart, and runs to its end", async ({
  page,
  server,
  consoleErrors,
}) => {
  await openSeason(page);
  await expect(page.getByText("7 of 7, chosen by the staff")).toBeVisible();
  await expectPresentable(page);

  const [dropped, called] = await swapStarter(page);
  const start = page.getByRole("button", { name: "Race in one click" });
  await start.dblclick();
  await expect(page.getByRole("row", { name: called })).toBeVisible();
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(page.getByRole("row", { name: dropped })).toHaveCount(0);
  const podium = await page.locator(".podium").innerText();

  consoleErrors.allow();
  await server.restart();
  await page.reload();
  await expect(page.locator(".podium")).toHaveText(podium, { useInnerText: true });
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.getByText("This race is not open to your division.")).toBeVisible();
  await page.getByRole("button", { name: "Go to my next race" }).click();
  await expect(start).toBeVisible();

  await page.getByRole("button", { name: "Play to the end" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Play to the end" }).click();
  await expect(page.getByRole("heading", { name: "The 2026 season is over" })).toBeVisible();
  await page.getByRole("link", { name: "Calendar" }).click();
  await expectFitsPhone(page);
  await page.getByRole("link", { name: "La Ronde des Provinces" }).click();
  await expect(page.getByRole("heading", { name: "General" })).toBeVisible();
  await page.locator(".stage-list button").last().click();
  await expect(page.getByRole("heading", { name: "Stage 21 · Flat" })).toBeVisible();
  await expectPresentable(page);
  await page.getByRole("link", { name: "Rankings" }).click();
  await expect(page.getByRole("group", { name: "Team ranking" }).getByRole("row")).toHaveCount(37);
  await expectFitsPhone(page);
  await page.getByRole("link", { name: "Accounts" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Prize money" })).toContainText(/€[1-9]/);
});

test("starters and a target are planned for a later race, and its load shows", async ({ page }) => {
  const path = await openSeason(page);
  await page.getByRole("link", { name: "Planning" }).click();
  await page.getByRole("combobox", { name: "Race" }).selectOption({ index: 3 });
  const race = Number(await page.getByRole("combobox", { name: "Race" }).inputValue());
  const name = async (checked: boolean) =>
    (
      await page
        .locator("label", { has: page.getByRole("checkbox", { checked }) })
        .last()
        .innerText()
    ).trim();
  const [dropped, called] = [await name(true), await name(false)];
  await page.getByRole("checkbox", { name: dropped }).uncheck();
  await expect(page.getByText("not saved yet")).toBeVisible();
  await page.getByRole("checkbox", { name: called }).check();
  await expect(page.getByText("chosen by you")).toBeVisible();
  const target = button(page, `Target of ${called}`);
  await target.dblclick();
  await expect(target).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("row", { name: called }).locator("td.open [role=img]")).toHaveAccessibleName(
    "Starts, Target",
  );
  await expectPresentable(page);

  const { rider } = (await call(page, "GET", path)).squad.find(({ name }) => name === called);
  const plans = await call(page, "GET", `${path}/planning`);
  expect(plans.races.find((planned) => planned.race === race).starters).toContain(rider);
  expect(plans.riders.find((planned) => planned.rider === rider).targets).toContain(race);

  await button(page, `Let the staff choose the targets of ${called}`).click();
  await expect(target).toHaveAttribute("aria-pressed", "false");
});

test("a race waits for both managers, and the one who waited may watch it before its result", async ({
  page: ada,
  newBrowser,
}) => {
  const bob = await newBrowser();
  await openSeason(ada, bob);
  await ada.getByRole("button", { name: "Race in one click" }).click();
  await expect(ada.getByText("Waiting for Bob.")).toBeVisible();
  await expect(bob.getByRole("listitem").filter({ hasText: "Ada" })).toContainText("Ready");
  await bob.getByRole("button", { name: "Race in one click" }).click();
  await expect(ada.getByRole("link", { name: "Watch the race" })).toBeVisible();
  await ada.reload();
  await expect(button(ada, "Show the result")).toBeVisible();
  await expect(ada.locator(".podium")).toHaveCount(0);
  await expectPresentable(ada);
  await button(ada, "Show the result").click();
  await expect(ada.locator(".podium")).toBeVisible();
  await expect(bob.locator(".podium")).toHaveText(await ada.locator(".podium").innerText(), { useInnerText: true });
});

test("the starters on screen race, though the server never got their change", async ({ page, consoleErrors }) => {
  consoleErrors.allow();
  const path = await openSeason(page);
  await page.route("**/season/lineup", (route) => route.abort());
  const [dropped, called] = await swapStarter(page);
  await expect(page.getByText("7 of 7, not saved yet")).toBeVisible();
  await page.getByRole("link", { name: "Calendar" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Race", exact: true }).click();
  await expect(page.getByRole("checkbox", { name: called })).toBeChecked();
  await button(page, "Race in one click").click();
  await expect(page.locator(".podium")).toBeVisible();
  const { squad } = await call(page, "GET", path);
  expect([dropped, called].map((name) => squad.find((rider) => rider.name === name).race_days)).toEqual([0, 1]);

  await page.getByRole("link", { name: "Continue" }).click();
  await button(page, "Play to the end").click();
  await call(page, "POST", `${path}/pace`, { race: 1, pace: "race" });
  await expect(page.locator("#races-run")).toHaveText("Races run: 2 of 28");
  await page.locator("dialog .primary").click();
  await expect(page.locator("#toasts")).toContainText("has been run meanwhile");
  expect((await call(page, "GET", path)).next).toBe(2);
});

test("a manager who was cut off learns that the others went on, on a phone", async ({
  page: ada,
  newBrowser,
  consoleErrors,
}) => {
  consoleErrors.allow();
  const bob = await newBrowser(TOUCH_PHONE);
  const path = await openSeason(ada, bob);
  await expect(bob.locator("#go")).toBeVisible();
  await expectWholeWords(bob);
  await bob.context().setOffline(true);
  await expect(bob.locator("#status .lost")).toBeVisible();
  await swapStarter(bob);
  await call(ada, "POST", `${path}/hurry`, { race: 0 });
  await call(ada, "POST", `${path}/pace`, { race: 0, pace: "race" });
  await bob.context().setOffline(false);

  await expect(bob.locator("#away")).toContainText("The others went on without you");
  await expect(bob.locator("#toasts")).toContainText("was run before your last changes");
  await expect(bob.locator(".podium")).toBeVisible();
  await expectWholeWords(bob);
  for (const tab of ["Planning", "Calendar", "Rankings", "Accounts", "Race"]) {
    const link = bob.getByRole("link", { name: tab, exact: true });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
    await expectWholeWords(bob);
  }
  await expect(bob.getByText("Waiting for")).toHaveCount(0);
  await button(bob, "Take back control").click();
  await expect(bob.locator("#away")).toBeHidden();
});

test("a career's page catches up after a cut, and its season's page says when it is deleted", async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(/net::ERR_|WebSocket connection|status of 404/);
  const path = await openSeason(page);
  const season = page.url();
  await page.getByRole("link", { name: "Squad" }).click();
  const ranges = page.locator(".riders tbody");
  const before = await ranges.innerText();
  await call(page, "POST", `${path}/pace`, { race: 0, pace: "end" });
  await page.context().setOffline(true);
  await expect(page.locator("#status .lost")).toBeVisible();
  await page.context().setOffline(false);
  await expect(ranges).not.toHaveText(before, { useInnerText: true });

  await page.goto(season);
  const { id } = await call(page, "GET", "/api/me");
  await call(page, "DELETE", path.replace("/season", `/members/${id}`));
  await expect(page.getByText("It may have been deleted.")).toBeVisible();
});
