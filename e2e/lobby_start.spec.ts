import type { Route } from "@playwright/test";
import { call, expect, register, test } from "./harness/index.ts";

test("Start waits for a change that is on its way, and does nothing if that fails", async ({ page, consoleErrors }) => {
  consoleErrors.allow();
  await register(page, "Ada");
  const lobby = `/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 2, size: 96 })).id}`;
  await call(page, "POST", `/api${lobby}/bots`, { bot: "idle" });
  await page.route("/matches/*", (route) => route.fulfill({ contentType: "text/html" }));
  await page.goto(lobby);
  const changeAndStart = async (): Promise<Route> => {
    const held: Route[] = [];
    await page.route("**/options", (route) => void held.push(route), { times: 1 });
    await page.getByLabel("Map size").selectOption("48");
    await page.getByRole("button", { name: "Start" }).click();
    expect(await call(page, "GET", "/api/matches")).toEqual([]);
    await expect.poll(() => held.length).toBe(1);
    return held[0];
  };

  await (await changeAndStart()).abort();
  await expect(page.getByText("That was not done, because your last change failed.")).toBeVisible();
  await expect(page.getByLabel("Map size")).toHaveValue("96");

  await (await changeAndStart()).continue();
  await page.waitForURL("/matches/*");
  await page.goto("/");
  expect(await call(page, "GET", "/api/matches")).toMatchObject([{ labels: { size: "48" } }]);
});
