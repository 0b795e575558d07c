import { nameOf, templateOf, withAllSponsors, withoutSponsor } from "../web/src/echelon/setup/team_name.ts";
import { button, openLobby } from "./harness/echelon.ts";
import { call, expect, expectPresentable, test } from "./harness/index.ts";

test("any typed name takes its sponsors, and gives them back", () => {
  const titles = ["Ulmix", "Ulmix 2", "Orlago"];
  for (const [typed, all, withoutSecond] of [
    ["", "Ulmix–Ulmix 2–Orlago", "Ulmix–Orlago"],
    [" Les  Aigles ", "Ulmix–Ulmix 2–Orlago Les Aigles", "Ulmix–Orlago Les Aigles"],
    ["Team ORLAGO $&", "Team Orlago–Ulmix–Ulmix 2 $&", "Team Orlago–Ulmix $&"],
    ["ulmix 2 & Ulmix\tby Orlago", "Ulmix 2 & Ulmix by Orlago", "Ulmix by Orlago"],
  ]) {
    const template = withAllSponsors(templateOf(typed, titles), titles.length);
    expect(nameOf(template, titles)).toBe(all);
    expect(nameOf(withoutSponsor(template, 1), ["Ulmix", "Orlago"])).toBe(withoutSecond);
  }
});

test("the founding steps lose no change, and deal with a name where it is typed", async ({ page, consoleErrors }) => {
  await page.goto("/echelon");
  await button(page, "Draft alone").click();
  await page.locator("#focus-sprint").check();
  await page.locator("#next").click();
  const [first, second] = await page.locator(".brands label").allInnerTexts();
  const [name, portrait] = [page.locator("#step .field input"), page.locator(".portrait h2")];
  await page.getByLabel(first, { exact: true }).check();
  await expect(name).toHaveValue(first);
  await name.fill("Les {Aigles}");
  await page.locator("#next").click();
  await expect(page.getByRole("alert")).toHaveText("A name cannot hold curly brackets.");
  await expect(name).toBeFocused();
  await name.fill("Les Aigles");
  await page.getByLabel(second, { exact: true }).check();
  await expect(name).toHaveValue("Les Aigles");
  await expect(portrait).toHaveText(`${first}–${second} Les Aigles`);
  await expectPresentable(page);

  await page.locator("#next").click();
  await page.locator("#code").fill("agl");
  await page.reload();
  await expect(page.locator("#code")).toHaveValue("AGL");
  await page.goBack();
  await expect(name).toHaveValue("Les Aigles");
  await page.goBack();
  await expect(page.locator("#focus-sprint")).toBeChecked();
  await page.locator("#step-budget").click();
  await button(page, "Found the team").click();

  await page.locator("#step-sponsors").click();
  await name.fill(`Vélo ${second} ${first}`);
  await page.locator("#step-draft").click();
  await expect(page.locator(".sequence .own")).toContainText(`Vélo ${second} ${first}`);

  // A change that could not be saved holds back the start, and then goes with it.
  consoleErrors.allow();
  await page.route("**/founding", (route) => route.abort());
  await page.locator("#step-budget").click();
  await page.locator("#level-high").check();
  await page.locator("#step-draft").click();
  await button(page, "Start the draft").click();
  await expect(page.locator("#saved")).toHaveText("Changes not saved yet");
  const path = `/api/echelon/drafts/${page.url().split("/")[4]}`;
  expect((await call(page, "GET", path)).stage).toBe("lobby");
  await page.unroute("**/founding");
  await button(page, "Start the draft").click();
  await expect(page).toHaveURL(/\/draft$/);
  expect(await call(page, "GET", path)).toMatchObject({
    settings: { level: "high" },
    founding: { code: "AGL", focus: "sprint" },
  });
  await page.goBack();
  await expect(page).toHaveURL(/\/echelon$/);
});

test("a lobby shows a new name, asks before removing a friend, and tells them", async ({ page: ada, newBrowser }) => {
  const bob = await newBrowser();
  const { path, address } = await openLobby(ada, bob);
  await Promise.all([ada.goto(address), bob.goto(address)]);
  await expect(ada.locator(".people")).toContainText("Bob");
  await call(bob, "PUT", "/api/me/name", { name: "Robert" });
  await button(ada, "Remove Robert").click();
  await button(ada, "Cancel").click();
  expect((await call(ada, "GET", path)).members).toHaveLength(2);
  await button(ada, "Remove Robert").click();
  await ada.locator("dialog .primary").click();
  await expect(bob.getByRole("alert")).toHaveText("The host has removed you from this draft.");
  await expect(button(bob, "Join the draft")).toHaveCount(0);

  const { id } = await call(ada, "GET", "/api/me");
  await call(ada, "DELETE", `${path}/members/${id}`);
  await expect(ada.getByRole("alert")).toHaveText("This draft has been deleted.");
});
