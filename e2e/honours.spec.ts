import { call, expect, expectPresentable, listenToMatch, register, test } from "./harness/index.ts";

const MARKUP = "<i>Ada</i>";

test.use({ serverFlags: ["--countdown=0s", "--style-after=0s"] });

function resignAtTickTen({ type, tick }, send): boolean {
  if (type === "view" && tick >= 10) send({ type: "resign" });
  return type === "end";
}

test("a challenge ends on a result, praise, a profile and a bug report", async ({
  page,
  newBrowser,
  server,
  consoleErrors,
}) => {
  const rival = await newBrowser({ locale: "fr" });
  const ada = await register(page, MARKUP);
  const bo = await register(rival, "Bo");
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();

  const match = await test.step("a profile befriends and challenges", async () => {
    await page.goto(`/players/${bo.id}`);
    await press("Add as a friend");
    await expect(page.getByText("Request sent")).toBeVisible();
    await press("Challenge");
    await page.waitForURL("**/lobbies/*");
    const lobby = `/api${new URL(page.url()).pathname}`;
    await call(rival, "POST", `${lobby}/seat`);
    await call(rival, "PATCH", `${lobby}/seat`, { wantsRated: true, ready: true });
    await call(page, "PATCH", `${lobby}/seat`, { wantsRated: true });
    // Any page of the site would follow the match. This one has no script, and no icon.
    consoleErrors.allow(/favicon\.ico/);
    await Promise.all([page, rival].map((each) => each.goto("/api/openapi.json")));
    const { id } = await call(page, "POST", `${lobby}/match`);
    await call(page, "POST", "/api/reports", { text: MARKUP, match: id, tick: 7 });
    await Promise.all([
      listenToMatch(page, id, ({ type }) => type === "end"),
      listenToMatch(rival, id, resignAtTickTen),
    ]);
    return id;
  });

  await test.step("the result shows points, styles and awards, and takes one praise", async () => {
    await page.goto(`/matches/${match}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Victory");
    const winner = page.getByRole("article", { name: MARKUP });
    await expect(winner).toContainText(/\+26\s*Silver 1226/);
    await expect(winner).toContainText(/Economist\s*Up to \d+ workers/);
    await expect(winner).toContainText(/Lightning Victory\s*Won in 0:\d\d/);
    await press("Army");
    await expect(page.getByRole("img", { name: "Army" }).locator("polyline")).toHaveCount(2);
    await expect(page.locator("#graphs")).toContainText(/Cost of the soldiers alive, in resources.*Time \(min:s\)/);
    await winner.getByText("Why this style?").click();
    await expectPresentable(page);
    await press("Praise Bo");
    await press("Fair play");
    await expect(page.getByRole("article", { name: "Bo" })).toContainText("Fair play");
    await expect(page.getByRole("button", { name: "Praise Bo" })).toHaveCount(0);
  });

  await test.step("the profile shows it all, in French", async () => {
    await rival.goto(`/players/${bo.id}`);
    await expect(rival.getByRole("img", { name: "Points en 1v1" })).toBeVisible();
    await expect(rival.getByText("Fair-play")).toBeVisible();
    await expect(rival.getByRole("link", { name: `contre ${MARKUP}` })).toHaveAttribute(
      "href",
      `/matches/${match}/result`,
    );
    await expectPresentable(rival);

    await rival.goto(`/players/${ada.id}`);
    await rival.getByRole("button", { name: "Bloquer" }).click();
    await rival.getByRole("dialog").getByRole("button", { name: "Bloquer" }).click();
    await expect(rival.getByRole("button", { name: "Débloquer" })).toBeVisible();
  });

  await test.step("an admin finds the report, with a link to its moment", async () => {
    server.run("admin", "grant", MARKUP);
    await page.goto("/admin/reports");
    await expect(page.getByRole("blockquote")).toHaveText(MARKUP);
    await expect(page.getByRole("link", { name: "Open the replay" })).toHaveAttribute(
      "href",
      `/matches/${match}/replay?t=7&side=0`,
    );
    await expectPresentable(page);
    await press("Close");
    await expect(page.getByText("No report here")).toBeVisible();
  });
});
