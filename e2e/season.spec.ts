import type { Page } from "@playwright/test";
import { call, expect, expectFitsPhone, expectPresentable, listenToMatch, register, test } from "./harness/index.ts";

/** Runs in the page. The draft room has its own test, so this gives the order on the socket. */
function letTheStaffDraft({ type, full }, send): boolean {
  if (type === "view" && full) send({ type: "order", n: 1, order: { do: "staff_finish" } });
  return type === "ack";
}

/** Gives each person a team of the pack, lets their staff draft, and opens the season. */
async function openSeason(host: Page, ...guests: Page[]): Promise<void> {
  const people = [host, ...guests];
  for (const [index, page] of people.entries()) await register(page, ["Ada", "Bob"][index] ?? "");
  const lobby = await call(host, "POST", "/api/echelon/drafts", { pack: "default", live: guests.length > 0 });
  const path = `/api/echelon/drafts/${lobby.id}`;
  for (const [index, page] of people.entries()) {
    await call(page, "POST", `${path}/members`);
    await call(page, "PUT", `${path}/team`, { team: lobby.teams[index].id });
  }
  await call(host, "POST", `${path}/launch`);
  for (const page of people) await listenToMatch(page, lobby.id, letTheStaffDraft);
  await expect.poll(async () => (await call(host, "GET", `${path}/stage`)).stage).toBe("career");
  for (const page of people) await page.goto(`/echelon/${lobby.id}/season`);
}

test("a season is played race by race, survives a restart, and runs to its end", async ({
  page,
  server,
  consoleErrors,
}) => {
  await openSeason(page);
  await expect(page.getByText("7 of 7, chosen by the staff")).toBeVisible();
  await expectPresentable(page);

  const name = async (checked: boolean) =>
    (
      await page
        .locator("label", { has: page.getByRole("checkbox", { checked }) })
        .last()
        .innerText()
    ).trim();
  const [dropped, called] = [await name(true), await name(false)];
  const start = page.getByRole("button", { name: "Start the race" });
  await page.getByRole("checkbox", { name: dropped }).uncheck();
  await expect(start).toBeDisabled();
  await page.getByRole("checkbox", { name: called }).check();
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

test("a race waits for both managers, and both see its result", async ({ page: ada, newBrowser }) => {
  const bob = await newBrowser();
  await openSeason(ada, bob);
  await ada.getByRole("button", { name: "Ready to race" }).click();
  await expect(ada.getByText("Waiting for the other managers.")).toBeVisible();
  await expect(bob.getByRole("listitem").filter({ hasText: "Ada" })).toContainText("Ready");
  await bob.getByRole("button", { name: "Ready to race" }).click();
  await expect(ada.locator(".podium")).toBeVisible();
  await expect(bob.locator(".podium")).toHaveText(await ada.locator(".podium").innerText(), { useInnerText: true });
});
