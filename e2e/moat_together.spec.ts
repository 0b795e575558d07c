import type { Page } from "@playwright/test";
import { call, expect, expectAccessible, test } from "./harness/index.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({
  viewport: SMALL_SCREEN,
  serverFlags: ["--countdown=1s", "--vote-after=1s", "--grace=0s", "--spectator-delay=1s"],
});

const NAME = "<b>Ann</b>";

async function allowSpectators(page: Page, watching: string): Promise<void> {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByLabel("Spectators").selectOption(watching);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Back to the match" }).click();
}

test("people talk, wait for one who dropped, vote, and are watched", async ({ page, newBrowser }) => {
  const pages: Page[] = [
    page,
    await newBrowser({ viewport: SMALL_SCREEN }),
    await newBrowser({ viewport: SMALL_SCREEN }),
  ];
  const [ann, ally, rival] = pages.map((page) => new Moat(page));
  for (const [seat, name] of [NAME, "Ally", "Rival"].entries()) {
    await unpainted(pages[seat]);
    await call(pages[seat], "POST", "/api/guests", { name });
  }
  const lobby = await call(page, "POST", "/api/lobbies", { public: true, sides: 3, teams: 2, size: 48 });
  for (const [side, { page }] of [ann, ally, rival].entries()) {
    if (side > 0) await call(page, "POST", `/api/lobbies/${lobby.id}/seat`);
    await call(page, "PATCH", `/api/lobbies/${lobby.id}/seat`, { side });
    await call(ann.page, "PATCH", `/api/lobbies/${lobby.id}/sides/${side}`, { team: side === 2 ? 1 : 0 });
  }
  for (const { page } of [ally, rival]) await call(page, "PATCH", `/api/lobbies/${lobby.id}/seat`, { ready: true });
  const { id } = await call(page, "POST", `/api/lobbies/${lobby.id}/match`);
  for (const page of pages) await page.goto(`/matches/${id}`);
  for (const player of [ann, ally, rival]) await player.running();

  await test.step("phrases and pings reach those they are meant for", async () => {
    await ann.holding("Alt", () => ann.clickMinimap([30, 20]));
    await expect(ally.page.getByRole("log")).toContainText(`${NAME} points at a place.`);
    await ally.press("Space");
    expect(await ally.camera()).toMatchObject({ x: 30.5, y: 20.5 });
    await ally.press("KeyY");
    await ally.clickMinimap([12, 14]);
    await ann.until(({ marks }) => marks.pings.some(({ x, y }) => x === 12.5 && y === 14.5));
    await ann.press("Enter");
    await page.getByLabel("To all", { exact: true }).check();
    await page.getByRole("button", { name: "Good luck!" }).click();
    await expect(rival.page.getByRole("log")).toHaveText(`${NAME}: Good luck!`);
  });

  await test.step("the ladybird sends the text with the moment", async () => {
    await page.getByRole("button", { name: "Report a bug" }).click();
    await page.getByLabel("What went wrong?").pressSequentially("pause");
    const sent = page.waitForRequest("**/api/reports");
    await page.getByRole("button", { name: "Send" }).click();
    expect((await sent).postDataJSON()).toEqual({ text: "pause", match: id, tick: expect.any(Number) });
    await expect(page.getByText("The report is sent.")).toBeVisible();
  });

  const window = page.getByRole("region", { name: "State of the match" });
  await test.step("a drop pauses, a vote can be taken back, and a return counts down", async () => {
    await ally.page.goto("about:blank");
    await expect(window).toContainText("Waiting for Ally");
    await expect(window).toContainText(/Removed in [45]:\d\d/);
    await window.getByRole("button", { name: "Vote to remove" }).click();
    await expect(rival.page.getByText("Votes to remove: 1 of 2")).toBeVisible();
    await expectAccessible(page);
    await window.getByRole("button", { name: "Withdraw my vote" }).click();
    await expect(rival.page.getByText("Votes to remove: 0 of 2")).toBeVisible();
    // The count lasts a second, which polling could miss.
    await page.evaluate(() => {
      new MutationObserver(() => {
        globalThis.counted ||= document.querySelector(".count-of-three") !== null;
      }).observe(document.body, { childList: true, subtree: true });
    });
    await ally.page.goto(`/matches/${id}`);
    await page.waitForFunction("globalThis.counted");
    await expect(window).toBeHidden();
  });

  await test.step("a player voted out leaves their side to a teammate", async () => {
    await ally.page.goto("about:blank");
    for (const voter of [ann, rival]) await voter.page.getByRole("button", { name: "Vote to remove" }).click();
    await ann.running();
    await ann.press("Shift+Period");
    expect(await ann.selected()).toHaveLength(10);
    await ann.clickMinimap([24, 24], { button: "right" });
    await ann.until(({ selection }) => selection.pieces.every(({ state }) => state.tasks?.[0].do === "move"));
  });

  await test.step("a stranger is kept out until the players agree, then watches from behind", async () => {
    await ally.page.context().clearCookies();
    await ally.page.goto(`/matches/${id}`);
    await expect(ally.page.getByRole("alert")).toContainText("You are no longer in this match");
    await ally.page.getByRole("button", { name: "Watch as a spectator" }).click();
    await expect(ally.page.getByRole("alert")).toContainText("closed to spectators");
    for (const { page } of [ann, rival]) await allowSpectators(page, "delayed");
    await expect.poll(async () => (await call(page, "GET", "/api/live-matches")).length).toBe(1);
    await ally.page.getByRole("link", { name: "Other matches" }).click();
    await ally.page.getByRole("link", { name: "Spectate" }).click();
    await expect(ally.page.getByText("You are 1 s behind")).toBeVisible();
    await ally.page.getByRole("button", { name: "Rival" }).click();
    await ally.until(({ world }) => world.side === 2);
  });

  await rival.resign();
  await expect((await ann.ended("Victory")).getByRole("link", { name: "Back to the lobby" })).toBeVisible();
  await rival.ended("Defeat");
  await ally.ended("The match is over");
});
