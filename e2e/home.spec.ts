import { call, expect, expectAccessible, test } from "./harness/index.ts";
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
  await page.getByRole("button", { name: "Delete" }).click();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name: "Resume" })).toBeHidden();

  await page.getByRole("button", { name: "Français" }).click();
  await expect(page.getByRole("button", { name: "Jouer" })).toBeVisible();
});

test("a match started from a tile holds it once it is open", async ({ page }) => {
  await unpainted(page);
  await page.goto("/world");
  await page.getByRole("link", { name: "Greypass" }).click();
  await expect(page.getByRole("heading", { name: "Greypass" })).toBeVisible();
  await page.getByRole("button", { name: "Play here against bots" }).click();
  await page.waitForURL("/matches/*");
  await new Moat(page).running();
  await page.goto("/world/7");
  await expect(page.getByText("Someone is playing here against bots.")).toBeVisible();
});
