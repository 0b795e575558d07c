import type { Page } from "@playwright/test";
import { button } from "./harness/echelon.ts";
import { call, expect, expectAccessible, expectFitsPhone, expectPresentable, register, test } from "./harness/index.ts";

const rows = (page: Page) => page.locator(".riders tbody tr");
const selectedName = (page: Page) => page.locator("#card h2").innerText();

async function foundTeam(page: Page, brands: number[], code: string) {
  await page.locator("#next").click();
  for (const brand of brands) await page.locator(".brands input").nth(brand).check();
  await page.locator("#next").click();
  await page.locator("#code").fill(code);
  await page.locator("#next").click();
}

async function moveTeam(page: Page, id: string, place: number) {
  const saved = page.waitForResponse("**/order");
  await page.locator(`#place-${id}`).evaluate((input: HTMLInputElement, place) => {
    input.valueAsNumber = place;
    input.dispatchEvent(new Event("change"));
  }, place);
  await saved;
  await expect(
    page
      .locator(".sequence tbody tr")
      .nth(place - 1)
      .locator(`#place-${id}`),
  ).toBeVisible();
}

async function letStaffFinish(page: Page) {
  await page.locator("#staffFinish").click();
  await page.locator("dialog .primary").click();
}

test("found a team, draft by keyboard through a reload, and open the career", async ({ page }) => {
  await page.goto("/echelon");
  await expectFitsPhone(page);
  await button(page, "Draft alone").click();
  await page.locator("#focus-gc").check();
  await expect(page.locator("#division-continental")).toHaveCount(0);
  await foundTeam(page, [0, 1], "mine");
  await page.locator("#level-low").check();
  await button(page, "Found the team").click();

  await expect(page.locator(".sequence .badge")).toHaveCount(18); // the pro teams lose a round
  const name = await page.locator(".portrait h2").innerText();
  const order = page.locator(".sequence tbody");
  const firstOrder = await order.first().innerText();
  await button(page, "Draw again").click();
  await expect(order.first()).not.toHaveText(firstOrder, { useInnerText: true });
  await moveTeam(page, "fondee-mine", 3);
  await expect(page.locator(".portrait h2")).toHaveText(name);
  await expectPresentable(page);
  await button(page, "Start the draft").click();

  await expect(page.locator("#available")).toHaveText("612 available of 612");
  await expect(page.locator("[aria-sort=descending]")).toHaveClass("by-mountain");
  await expect(page.locator("#card")).toContainText("Draft: true ratings");
  await expect(page.locator("#card .attributes dd")).toHaveText(Array(15).fill(/^\d+$/));
  await expect(rows(page)).toHaveCount(200);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowDown");
  await expect(rows(page)).toHaveCount(400);
  await page.keyboard.press("Enter");
  await expect(page.locator("#toasts")).toContainText("It is not your turn.");
  await page.keyboard.press("n");
  await expect(page.locator("#available")).toHaveText("611 available of 612");
  await page.keyboard.press("g");
  await expect(page.locator("h1")).toHaveText("Your pick");

  await page.keyboard.press("Home");
  const leader = await selectedName(page);
  await page.keyboard.press("/");
  await page.keyboard.insertText(leader.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase());
  await expect(rows(page)).toHaveCount(1);
  await page.keyboard.press("Enter");
  await page.keyboard.press("c");
  await page.keyboard.press("Enter");
  await expect(page.locator("#squad .lines")).toContainText(leader);
  await page.locator("#tab-compare").click();
  await expect(page.locator(".comparison thead")).toContainText(leader);

  await page.reload();
  await expect(page.locator("#available")).toHaveText("609 available of 612");
  await expect(page.locator("#squad .lines")).toContainText(leader);
  await button(page, "Go to my turn").click();
  await expect(page.locator("h1")).toHaveText("Your pick");
  await button(page, "Salary").click();
  await expect(rows(page).first()).toHaveClass(/over-ceiling/);
  await button(page, "Pick").click();
  await expect(page.locator("#toasts")).toContainText("over your ceiling");
  await page.getByLabel("Max age").fill("20");
  await expectPresentable(page);
  await page.locator("#tab-board").click();
  await expect(page.locator(".board .own")).toContainText(leader);

  const reply = page.waitForResponse("**/api/echelon/drafts/*/office");
  await letStaffFinish(page);
  const { riders } = await call(page, "GET", new URL((await reply).url()).pathname.replace(/office$/, "career"));
  const widths = riders.flatMap((rider) => [...rider.attributes, ...rider.aptitudes]).map(([low, high]) => high - low);
  expect(widths).toHaveLength(612 * 21);
  expect(Math.min(...widths)).toBeGreaterThanOrEqual(10);
  await expect(page.locator("h1")).toHaveText(name);
  await page.getByRole("link", { name: "Squad" }).click();
  await expect(rows(page)).toHaveCount(18);
  await rows(page).getByRole("link", { name: leader }).click();
  await expect(page.locator("#card .attributes dd")).toHaveText(Array(15).fill(/^\d+–\d+$/));
  await expectPresentable(page);

  await page.getByRole("link", { name: "Inbox" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the career" }).click();
  const file = await (await download).path();
  await page.goto("/echelon");
  await page.locator("#import").setInputFiles(file);
  await expect(page.locator("h1")).toHaveText(name);

  await page.getByRole("link", { name: "Draft report" }).click();
  await page.getByRole("slider").fill("2");
  await button(page, "Next").click();
  await expect(page.locator("#replay-caption")).toContainText(`Pick 3: ${name} takes ${leader}`);
  await expect(page.locator(".board td bdi")).toHaveCount(3);
  await expectFitsPhone(page);

  const report = page.url();
  await call(page, "POST", "/api/echelon/drafts", { pack: "default" });
  await page.goto(report);
  await expectAccessible(page);
  await button(page, "Open the career").click();
  await expect(page.locator("h1")).toHaveText("Draft report");
});

test("three people draft through a reload, a restart and a clock expiry", async ({
  page: host,
  newBrowser,
  server,
  consoleErrors,
}) => {
  const [sleeper, french] = [await newBrowser(), await newBrowser({ locale: "fr-FR" })];
  const everyone = [host, sleeper, french];
  await register(host, "Host");
  await host.goto("/echelon");
  await button(host, "Draft with friends").click();
  const link = await host.locator("#link").inputValue();
  await foundTeam(host, [0], "HOST");
  await host.locator("#clock").selectOption("30");

  await Promise.all([sleeper.goto(link), french.goto(link)]);
  await button(sleeper, "Join the draft").click();
  await foundTeam(sleeper, [0], "HOST");
  await expect(sleeper.getByRole("alert")).toContainText("already has this code");
  await sleeper.locator("#code").fill("NAP");
  await sleeper.locator("#next").click();
  await button(french, "Rejoindre la draft").click();
  const taken = await french.locator("#existing").inputValue();
  await button(french, "Prendre cette équipe").click();
  await expect(french.locator("#mode-pro")).toBeDisabled();
  await expect(host.locator(".people .team-label")).toHaveCount(3);
  for (const [place, id] of ["fondee-host", "fondee-nap", taken].entries()) await moveTeam(host, id, place + 1);
  await button(host, "Start the draft").click();

  const hostPicks = async () => {
    await expect(host.locator("h1")).toHaveText("Your pick");
    await host.keyboard.press("Enter");
    await expect(host.locator("#squad-count")).toHaveText("1 / 18");
  };
  const sleeperQueues = async () => {
    await rows(sleeper).nth(150).click();
    await sleeper.keyboard.press("q");
    return selectedName(sleeper);
  };
  const [, wanted] = await Promise.all([hostPicks(), sleeperQueues()]);
  await expect(sleeper).toHaveTitle(/^● Your pick/);
  await expect(host.locator("#queue")).not.toContainText(wanted);
  await button(host, "Pause").click();
  await expect(french.locator("#turn")).toContainText("En pause");
  await sleeper.reload();
  await expect(sleeper.locator("#queue")).toContainText(wanted);
  await button(host, "Resume").click();
  await expect(french.locator("#turn")).not.toContainText("En pause");

  consoleErrors.allow();
  await server.kill();
  await expect(host.locator("#trouble")).toContainText("Reconnecting");
  await server.start();
  await expect(french.locator("h1")).toHaveText("À vous de choisir", { timeout: 120_000 });
  await button(french, "Choisir").click();
  await expect(sleeper.locator("#missed")).toHaveText(`Your time ran out, so your staff picked ${wanted}.`);
  for (const page of everyone)
    await expect(page.locator("#feed li").filter({ hasText: wanted })).toContainText(/NAP.*(clock|chrono)/);

  for (const page of everyone) await letStaffFinish(page);
  for (const page of everyone) await expect(page).toHaveURL(/\/career$/);
  await sleeper.getByRole("link", { name: "Squad" }).click();
  await expect(rows(sleeper).filter({ hasText: wanted })).toHaveCount(1);
});

test("with no clock the host hurries a friend, and their career downloads once the friend allows it", async ({
  page: host,
  newBrowser,
}) => {
  const friend = await newBrowser();
  await Promise.all([register(host, "Host"), register(friend, "Friend")]);
  const lobby = await call(host, "POST", "/api/echelon/drafts", { pack: "default", live: true });
  const path = `/api/echelon/drafts/${lobby.id}`;
  const elite = lobby.groups[0].map((team: number) => lobby.teams[team].id);
  await call(friend, "POST", `${path}/members`);
  await call(friend, "PUT", `${path}/team`, { team: elite[0] });
  await call(host, "PUT", `${path}/team`, { team: elite[1] });
  await call(host, "PUT", `${path}/settings`, { ...lobby.settings, clockSeconds: 0 });
  await call(host, "POST", `${path}/launch`);

  await host.goto(`/echelon/${lobby.id}`);
  await expect(host.locator("h1")).toContainText("(Friend)");
  await expect(host.locator("#clock")).toBeHidden();
  await host.locator("#hurry").click();
  await expect(host.locator("h1")).toHaveText("Your pick");
  await friend.goto(`/echelon/${lobby.id}`);
  await expect(friend.locator("#squad-count")).toHaveText("1 / 18");
  await expect(friend.locator("#missed")).toContainText("Your staff made your last pick");
  await expect(friend.locator("#hurry")).toBeDisabled();
  for (const page of [host, friend]) await letStaffFinish(page);

  const link = host.getByRole("link", { name: "Download the career" });
  await link.click();
  await expect(host.getByRole("dialog")).toContainText("if all its other managers allow it");
  await button(host, "Close").click();
  await expect(friend).toHaveURL(/\/career$/);
  const allowed = host.waitForResponse(
    async (reply) => reply.url().endsWith("/office") && (await reply.json()).may_download,
  );
  await friend.getByLabel("Let the others download it").check();
  await allowed;
  const download = host.waitForEvent("download");
  await link.click();
  expect((await download).suggestedFilename()).toMatch(/\.echelon$/);
});
