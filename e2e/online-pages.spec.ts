import { call, expect, expectPresentable, register, test } from "./harness/index.ts";

test("the online pages are accessible and fit a phone", async ({ page }) => {
  const check = async (ready) => {
    await expect(ready).toBeVisible();
    await expectPresentable(page);
  };
  await register(page, "W".repeat(24));
  await page.goto("/ladder/calculator");
  await check(page.getByText("1483 · Gold"));
  await page.goto("/ranked");
  await page.getByRole("button", { name: "Search 1v1" }).click();
  await check(page.getByText("1 player waiting"));
  for (const path of ["/ladder", "/friends"]) {
    await page.goto(path);
    await check(page.getByText("Searching 1v1"));
  }

  await page.goto("/lobbies");
  await page.getByLabel("Public", { exact: true }).check();
  await page.getByRole("button", { name: "Open the lobby" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Leave and go on" }).click();
  await page.getByRole("group", { name: "Side 2" }).getByLabel("Bot").selectOption("hard");
  await check(page.getByText("Open sides will be left out"));
  await page.goto("/lobbies");
  await check(page.getByText("2/4"));
  expect((await call(page, "GET", "/api/online")).search).toBeUndefined();
});
