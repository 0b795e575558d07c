import type { Page } from "@playwright/test";
import { leaveSite } from "./harness/duel.ts";
import { call, expect, expectPresentable, listenToMatch, register, test } from "./harness/index.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

const NAMES = ["Heron", "Otter", "Newt", "<img src=x onerror=1>"];

test.use({ serverFlags: ["--countdown=0s"], timezoneId: "Asia/Tokyo" });

function press(within, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Plays a match over bare sockets, which spares the browser drawing it. */
async function playUnseen(link: string, winner: Page, loser: Page): Promise<void> {
  for (const page of [winner, loser]) {
    await leaveSite(page);
    await call(page, "POST", `/api${new URL(link).pathname}/ready`);
  }
  const { match } = await call(winner, "GET", "/api/online");
  await Promise.all([
    listenToMatch(winner, match, ({ type }) => type === "end"),
    listenToMatch(loser, match, ({ type, tick }, send) => {
      if (type === "view" && tick >= 2) send({ type: "resign" });
      return type === "end";
    }),
  ]);
}

/** Plays a match that the loser resigns, and brings both back to the tournament. */
async function play(winner: Page, loser: Page): Promise<void> {
  await Promise.all([winner, loser].map((page) => press(page, "I am ready")));
  const [won, lost] = await Promise.all(
    [winner, loser].map(async (page) => {
      await page.waitForURL(/\/matches\/\w+$/);
      return new Moat(page).running();
    }),
  );
  await lost.resign();
  for (const screen of [await won.ended("Victory"), await lost.ended("Defeat")]) {
    await screen.getByRole("link", { name: "Back to the tournament" }).click();
  }
}

test("a knockout of four runs from its creation to a trophy", async ({ page, newBrowser }) => {
  test.slow();
  await register(page, "Ada");
  await page.goto("/tournaments");
  await page.getByRole("link", { name: "Organise a tournament" }).click();
  const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  await page.getByLabel("Name").fill("Club <b>cup</b>");
  await page.getByLabel(/^Start/).fill(`${day}T20:30`);
  await page.getByLabel("Knockout").check();
  await page.getByLabel("Map size").selectOption("48");
  await expectPresentable(page);
  await press(page, "Open the tournament");
  const link = await page.getByLabel("Link to the tournament").inputValue();
  await expect(page.getByText(/8:30\sPM GMT\+9/)).toBeVisible();

  const players: Page[] = [];
  for (const name of NAMES) {
    const player = await newBrowser({ viewport: SMALL_SCREEN, reducedMotion: "reduce", timezoneId: "UTC" });
    await unpainted(player);
    await player.goto(link);
    await player.getByLabel("Your name").fill(name);
    await press(player, "Enter");
    await expect(player.getByText("You are in")).toBeVisible();
    players.push(player);
  }
  const [heron, otter, newt, last] = players;
  await expect(heron.getByText(/11:30\sAM UTC/)).toBeVisible();
  await heron.goto("/ladder");
  await expect(page.getByText("4 / 256")).toBeVisible();
  await press(page, "Start now");
  await press(page.getByRole("dialog"), "Start now");

  await expect(heron.locator(".dock")).toContainText(`Round 1 against ${NAMES[3]}`);
  await press(page, "Add 10 minutes");
  await expect(otter.getByText("Semi-finals: Ada added 10 minutes to be ready.")).toBeVisible();
  await playUnseen(link, heron, last);
  await last.goto(link);
  await expect(last.getByText("You are out")).toBeVisible();
  await playUnseen(link, newt, otter);
  await Promise.all([last.close(), otter.close(), newt.goto(link), heron.goto("/ladder")]);
  await expect(newt.getByRole("heading", { name: "Final: against Heron" })).toBeVisible();
  await play(newt, heron);

  await expect(page.getByRole("list", { name: "Podium" }).getByRole("listitem")).toHaveText(["Newt", "Heron"]);
  await expect(page.getByRole("link", { name: "Replay of match 1" })).toHaveCount(3);
  await expectPresentable(page);
  await newt.getByRole("list", { name: "Podium" }).getByRole("link", { name: "Newt" }).click();
  await expect(newt.getByRole("region", { name: "Trophies" })).toContainText("Club <b>cup</b>");
  await expect(newt.getByRole("region", { name: "Trophies" })).toContainText("First place · 4 entrants");
});
