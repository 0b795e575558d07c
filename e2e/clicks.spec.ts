import type { Page } from "@playwright/test";
import { call, expect, register, test } from "./harness/index.ts";

for (const hasTouch of [false, true]) {
  test(`a control that slides under the ${hasTouch ? "finger" : "pointer"} does not take the press`, async ({
    newBrowser,
  }) => {
    const [page, other] = [await newBrowser({ hasTouch, isMobile: hasTouch }), await newBrowser()];
    await page.clock.install();
    const ada = await register(page, "Ada");
    await register(other, "Bob");
    await call(other, "POST", "/api/friends", { id: ada.id });
    const bob = await other.context().cookies();
    await other.context().clearCookies();
    await register(other, "Cleo");
    await call(other, "POST", "/api/friends", { id: ada.id });
    await other.context().addCookies(bob);

    await page.goto("/friends");
    const accept = page.getByRole("button", { name: "Accept" });
    await expect(accept).toHaveCount(2);
    await accept.first().scrollIntoViewIfNeeded();
    const { x, y } = await accept.first().boundingBox();
    const press = () => (hasTouch ? page.touchscreen.tap(x + 9, y + 9) : page.mouse.click(x + 9, y + 9));
    if (!hasTouch) await page.mouse.move(x + 9, y + 9);
    await stopTime(page);
    await call(other, "DELETE", `/api/friends/${ada.id}`);
    await expect(accept).toHaveCount(1);
    await press();
    expect((await call(page, "GET", "/api/friends")).friends).toEqual([]);

    await page.clock.runFor(600);
    await press();
    await expect(page.getByRole("region", { name: "Your friends" })).toContainText("Cleo");
  });
}

test("a held Enter presses once", async ({ page }) => {
  await register(page, "Ada");
  await page.goto(`/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 2, public: true })).id}`);
  const hello = page.getByRole("button", { name: "Hello!" });
  await hello.focus();
  for (let repeats = 0; repeats < 3; repeats++) {
    await page.keyboard.down("Enter");
    await expect(hello).toBeEnabled();
  }
  await page.keyboard.up("Enter");
  await page.getByRole("button", { name: "Thanks!" }).click();
  await expect(page.getByRole("log").locator("p")).toHaveText(["Ada Hello!", "Ada Thanks!"]);
});

async function stopTime(page: Page): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
}
