import { call, expect, expectAccessible, register, test } from "./harness/index.ts";
import { Moat, unpainted } from "./harness/moat.ts";

/** These tests end where the match's own page begins, and spare its drawing. */
const skipMatchPage = (page) => page.route("/matches/*", (route) => route.fulfill({ contentType: "text/html" }));

test("Play starts the chosen match, which the home page then offers to resume or delete", async ({ page }) => {
  await skipMatchPage(page);
  await page.goto("/");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByLabel("Dwarves").check();
  await page.getByLabel("Opponent 2").selectOption("Turtle");
  await page.getByLabel("Map size").selectOption("48");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForURL("/matches/*");

  await page.goto("/");
  const [match] = await call(page, "GET", "/api/matches");
  expect(match.seats.map((seat) => seat.bot ?? "")).toEqual(["", "easy", "turtle"]);
  expect(JSON.parse(match.labels.again)).toMatchObject({ race: "dwarves", size: 48 });
  await expect(page.getByLabel("Dwarves")).toBeChecked();
  await expect(page.getByRole("link", { name: "Resume" })).toHaveAttribute("href", `/matches/${match.id}`);
  for (const size of [
    { width: 360, height: 640 },
    { width: 1280, height: 720 },
  ]) {
    await page.setViewportSize(size);
    await expect(page.getByRole("link", { name: "Resume" })).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "Play" })).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("button", { name: "Delete" }).click();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name: "Resume" })).toBeHidden();

  await page.getByRole("button", { name: "Français" }).click();
  await expect(page.getByRole("button", { name: "Jouer" })).toBeVisible();
});

test("a match started from a tile has the chosen size, and is shown as its player's", async ({ page, newBrowser }) => {
  await unpainted(page);
  await page.goto("/");
  await page.getByLabel("Map size").selectOption("48");
  await page.goto("/world");
  await page.getByRole("link", { name: "Greypass" }).click();
  await expect(page.getByRole("heading", { name: "Greypass" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Fight for it" })).toHaveAttribute("href", /tile=7&size=48$/);
  await page.getByRole("button", { name: "Play here against bots" }).click();
  await page.waitForURL("/matches/*");
  const moat = await new Moat(page).running();
  const { id } = moat;
  expect(await moat.read(({ world }) => world.size)).toBe(48);
  await page.goto("/world");
  await expect(page.getByRole("link", { name: "Greypass Your match is here" })).toHaveAttribute("aria-current", "true");
  await expect(page.getByRole("link", { name: "Resume" })).toHaveAttribute("href", `/matches/${id}`);

  const visitor = await newBrowser();
  await visitor.goto("/world/7");
  await expect(visitor.getByText("Someone is playing here against bots.")).toBeVisible();
});

test("Enter in the tuning editor saves only from its name or its note", async ({ page, server }) => {
  await register(page, "Ada");
  server.run("admin", "grant", "Ada");
  await page.goto("/admin/tunings/1");
  const before = (await call(page, "GET", "/api/admin/tunings")).tunings.length;
  await page.getByLabel("Name of the copy").fill("tougher");
  await page.getByLabel("Find a row").fill("worker.hp");
  await page.keyboard.press("Enter");
  await page.locator('[data-row="worker.hp"]').fill("77");
  await page.keyboard.press("Enter");
  await page.getByLabel("Why (optional)").fill("They die too soon");
  await page.keyboard.press("Enter");
  await expect(page.locator(".page-head")).toContainText("They die too soon");
  expect((await call(page, "GET", "/api/admin/tunings")).tunings).toHaveLength(before + 1);
});
