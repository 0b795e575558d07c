import type { Page } from "@playwright/test";
import { button, expectWholeWords, openSeason, openTour, rideLive, TOUCH_PHONE } from "./harness/echelon.ts";
import { call, expect, expectPresentable, test } from "./harness/index.ts";

// Drawing every frame in software would slow all else. The last test has its riders pedal.
test.use({ reducedMotion: "reduce" });

const toGo = (page: Page) => page.locator("#to-go b");
const ownRiders = (page: Page) => page.locator(".own-riders li");
const picture = (page: Page) => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function nextDecision(page: Page): Promise<void> {
  const before = await toGo(page).innerText();
  await button(page, "Next decision").click();
  await expect(toGo(page)).not.toHaveText(before);
}

test("a stage is planned, directed across a crash of the server, and watched again", async ({
  page,
  server,
  consoleErrors,
}) => {
  await openSeason(page);
  const role = page.getByRole("combobox", { name: /^Role of/ }).last();
  const name = (await role.getAttribute("aria-label")).replace("Role of ", "");
  await role.selectOption("Leader");
  await page.getByRole("radio", { name: "Easy day" }).check();
  await rideLive(page);
  const leader = ownRiders(page).filter({ hasText: name });
  await expect(leader).toContainText("Leader");
  await expect(page.locator(".race-panels")).toContainText("°C");

  await button(page, "Chase").click();
  await expect(page.locator(".orders .bad")).toHaveText("Choose riders, then an order.");
  await leader.getByRole("checkbox").check();
  await button(page, "Chase").dblclick();
  await expect(page.locator(".orders [role=status]")).toHaveText(`${name}: Chase.`);
  const length = await toGo(page).innerText();
  await page.keyboard.press("p");
  await expect(toGo(page)).not.toHaveText(length);
  await page.keyboard.press("p");
  await expect(button(page, "Ride on")).toBeVisible();
  await expect(leader.locator(".ordered")).toHaveText("Chase");
  await expectPresentable(page);

  const [left, account] = [
    await toGo(page).innerText(),
    await page.locator(".race-panels section").first().innerText(),
  ];
  consoleErrors.allow();
  await server.restart();
  await page.reload();
  await expect(toGo(page)).toHaveText(left);
  await expect(page.locator(".race-panels section").first()).toHaveText(account, { useInnerText: true });
  await nextDecision(page);
  await expect(page.locator("#news.decision")).toBeVisible();

  await button(page, "To the finish").click();
  const winner = await page.locator(".finish .standings bdi").first().innerText();
  await expect(page.locator("#news")).toContainText(`${winner} wins`);
  const told = await page.locator(".account").innerText();
  expect(told).not.toMatch(/[{}]|race\.event|undefined/);
  await page.getByRole("link", { name: "See the results" }).click();
  await expect(page.locator(".podium li").first()).toContainText(winner);
  await expect(page.locator(".season-aside .account")).toContainText(`${winner} wins`);

  await page.getByRole("link", { name: "Watch the race" }).click();
  await page.getByRole("slider").fill("40");
  await expect(leader.locator(".ordered")).toHaveText("Chase");
  await page.reload();
  await expect(page.getByRole("slider")).toHaveValue("40");
  await button(page, "To the finish").click();
  await expect(page.locator(".account")).toHaveText(told, { useInnerText: true });
});

test("two friends ride one clock, and one of them gives orders by touch", async ({ page: ada, newBrowser }) => {
  const bob = await newBrowser({ ...TOUCH_PHONE, reducedMotion: "reduce" });
  await openSeason(ada, bob);
  await button(ada, "Ride the race").click();
  await expect(ada.getByText("Waiting for Bob.")).toBeVisible();
  await rideLive(bob);
  await expect(ada.getByText("Bob is here")).toBeVisible();

  await ownRiders(bob).last().tap();
  await button(bob, "Save energy").tap();
  await expect(ownRiders(bob).last().locator(".ordered")).toHaveText("Save energy");
  await expect(ada.locator(".ordered")).toHaveCount(0);
  await nextDecision(ada);
  await expect(toGo(bob)).toHaveText(await toGo(ada).innerText());
  await expectWholeWords(bob);
  await expectPresentable(bob);

  await button(ada, "To the finish").click();
  await ada.getByRole("dialog").getByRole("button", { name: "To the finish" }).click();
  const winner = await ada.locator(".finish .standings bdi").first().innerText();
  await expect(bob.locator(".finish .standings bdi").first()).toHaveText(winner);
});

test("a tour goes stage by stage, with a virtual classification, jerseys and a refusal in words", async ({ page }) => {
  const path = await openTour(page);
  await button(page, "Stage in one click").dblclick();
  await expect(page.getByRole("heading", { name: "Jerseys after stage 1" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "The story of stage 1" })).toBeVisible();
  expect((await call(page, "GET", path)).stage).toBe(1);
  await expectPresentable(page);
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.getByRole("group", { name: "General classification" })).toBeVisible();

  await rideLive(page);
  await expect(
    page.getByRole("group", { name: "Virtual standings" }).getByRole("img", { name: "Race leader" }),
  ).toBeVisible();
  await button(page, "All").click();
  await button(page, "Split the field").click();
  await expect(page.locator(".orders .bad")).toContainText("wind");
  await expect(page.getByRole("checkbox", { checked: false })).toHaveCount(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  const still = await picture(page);
  await button(page, "Start").click();
  await expect.poll(() => picture(page)).not.toBe(still);
  await page.getByRole("link", { name: "Back to the season" }).click();
  await page.getByRole("link", { name: "Back to the race" }).click();
  await button(page, "To the finish").click();
  await page.getByRole("link", { name: "See the results" }).click();
  await expect(page.getByRole("heading", { name: "Jerseys after stage 2" })).toBeVisible();
});
