import { leaveSite, startLobbyMatch } from "./harness/duel.ts";
import { expect, expectPresentable, register, test } from "./harness/index.ts";
import { SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test("an admin announces, pauses and ends a match, bans, and reads the log", async ({ page, server, newBrowser }) => {
  const [ann, bob] = [await newBrowser({ viewport: SMALL_SCREEN }), await newBrowser()];
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();
  await unpainted(ann);
  await Promise.all([page, ann, bob].map(leaveSite));
  await Promise.all([register(page, "Ada"), register(ann, "<b>Ann</b>"), register(bob, "Bob")]);
  server.run("admin", "grant", "Ada");
  const id = await startLobbyMatch([ann, bob]);

  await page.goto("/admin/live");
  await page.getByLabel("Text for every page").fill("<i>Pizza</i> is here");
  await press("Announce");
  await expect(page.getByRole("complementary", { name: "Announcement" })).toHaveText("<i>Pizza</i> is here");
  await expectPresentable(page);

  // The page of a match is costly, so it is open for as few steps as it can be.
  await ann.goto(`/matches/${id}`);
  await expect(ann.getByText("Announcement: <i>Pizza</i> is here")).toBeVisible();
  await press("Pause");
  await expect(ann.getByRole("region", { name: "State of the match" })).toContainText("Ada, as referee, has paused");
  await press("End");
  await expect(page.getByRole("dialog")).toContainText("<b>Ann</b> against Bob");
  await press("End");
  await expect(ann.getByRole("dialog")).toContainText("Ada, as referee, ended the match");
  await ann.close();

  await page.goto("/admin?q=bob");
  await press("Ban");
  await page.getByLabel("Reason").fill("Never <came>");
  await press("Ban");
  await expect(page.getByText("The ban ends: in 24 hours")).toBeVisible();
  await bob.goto("/signin");
  await expect(bob.locator("#status")).toContainText(/The ban ends on .*Reason: Never <came>/);

  await page.goto("/admin/log");
  await expect(page.locator(".list > li")).toHaveText([/Ada banned Bob/, /ended/, /paused/, /Pizza/, /Ada an admin/]);
});
