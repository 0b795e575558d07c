import type { Page } from "@playwright/test";
import { expect, register, submitAccount, test } from "./harness/index.ts";
import { lowQuality, Moat } from "./harness/moat.ts";

const MARKUP = "<img src=x onerror=1>";

test.use({ serverFlags: ["--countdown=0s", "--vote-after=1s", "--grace=0s", "--confirm-time=2m", "--style-after=0s"] });

async function smallBrowser(newBrowser): Promise<Page> {
  const page = await newBrowser({ viewport: { width: 640, height: 400 }, reducedMotion: "reduce" });
  await lowQuality(page);
  return page;
}

function everyone<T>(pages: Page[], act: (page: Page, index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(pages.map(act));
}

function press(page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

async function enterMatch(page: Page): Promise<Moat> {
  await page.waitForURL(/\/matches\/\w+$/);
  return new Moat(page).running();
}

test("four guests behind one address join by link, finish and rematch", async ({ newBrowser }) => {
  const pages = await Promise.all([0, 1, 2, 3].map(() => smallBrowser(newBrowser)));
  const [host, ...guests] = pages;
  const limited = [];
  for (const page of pages) page.on("response", (reply) => reply.status() === 429 && limited.push(reply.url()));

  await host.goto("/lobbies");
  expect(await host.evaluate(() => isSecureContext)).toBe(false);
  await host.getByLabel("Map size").selectOption("48");
  await press(host, "Open the lobby");
  const link = await host.getByLabel("Invitation link").inputValue();
  for (const [index, guest] of guests.entries()) {
    await guest.goto(link);
    await guest.getByLabel("Your name").fill(["North", "South", MARKUP][index]);
    await press(guest, "Join");
    await expect(host.locator(".seat:not(.vacant)")).toHaveCount(index + 2);
  }
  await guests[2].getByLabel("Your message").fill("<b>hello</b>");
  await press(guests[2], "Send");
  await expect(host.getByRole("log")).toHaveText(`${MARKUP} <b>hello</b>`);

  const start = async () => {
    await everyone(guests, (guest) => press(guest, "I am ready"));
    await press(host, "Start");
    return everyone(pages, enterMatch);
  };
  const first = await start();
  const firstID = first[0].id;
  await first[1].resign();
  await first[3].resign();
  await everyone(pages, async (_, seat) => {
    const screen = await first[seat].ended(seat % 2 ? "Defeat" : "Victory");
    await screen.getByRole("link", { name: "Back to the lobby" }).click();
  });
  await expect(host).toHaveURL(link);

  const second = await start();
  expect(new Set(second.map(({ id }) => id)).size).toBe(1);
  expect(second[0].id).not.toBe(firstID);
  expect(limited).toEqual([]);
});

test("two parties play a ranked 2v2 through a lost browser", async ({ newBrowser }) => {
  const names = ["Heron", "Otter", "Newt", "Wren"];
  const pages = await Promise.all(names.map(() => smallBrowser(newBrowser)));
  await everyone(pages, async (page, seat) => {
    await page.goto("/signup?next=/friends");
    await submitAccount(page, names[seat]);
    await page.waitForURL("/friends");
  });

  await everyone([pages[0], pages[2]], async (leader, party) => {
    const mate = pages[2 * party + 1];
    await leader.getByLabel("Name of their account").fill(names[2 * party + 1]);
    await press(leader, "Add as a friend");
    await press(mate.getByRole("region", { name: "Friend requests" }), "Accept");
    await expect(leader.getByRole("region", { name: "Your friends" })).toContainText("In the menus");
    await press(leader, "Invite to party");
    await press(mate.getByRole("complementary"), "Accept");
    await expect(mate.getByRole("region", { name: "Party", exact: true })).toContainText(names[2 * party]);
    await leader.goto("/ranked");
    await press(leader, "Search 2v2");
  });
  await everyone(pages, (page) => press(page.getByRole("dialog", { name: "2v2 match found" }), "Accept"));
  const matches = await everyone(pages, enterMatch);
  const id = matches[0].id;

  const [worker] = await matches[0].own("worker");
  const [hall] = await matches[0].own("town_hall");
  // Away from the town hall, on whichever side of it this map puts the workers.
  await matches[0].press("Shift+Period");
  await matches[0].rightClick([Math.floor(2.3 * worker.x - 1.3 * hall.x), Math.floor(2.3 * worker.y - 1.3 * hall.y)]);
  await matches[0].until(
    ({ world }, { id, x, y }) => Math.hypot(world.pieces.get(id).x - x, world.pieces.get(id).y - y) > 1,
    worker,
  );

  await pages[3].context().close();
  const pause = (page: Page) => page.getByRole("region", { name: "State of the match" });
  await everyone(pages.slice(0, 3), (page) => expect(pause(page)).toContainText("Waiting for Wren"));
  await press(pause(pages[0]), "Vote to remove");
  await press(pause(pages[0]), "Withdraw my vote");
  await expect(pause(pages[0]).getByRole("button", { name: "Vote to remove" })).toBeVisible();
  // Had the first vote stood, these two would make it unanimous.
  await everyone(pages.slice(1, 3), async (page) => {
    await press(pause(page), "Vote to remove");
    await expect(pause(page).getByRole("button", { name: "Withdraw my vote" })).toBeVisible();
  });

  pages[3] = await smallBrowser(newBrowser);
  await pages[3].goto("/signin");
  await submitAccount(pages[3], "Wren");
  await pages[3].getByRole("complementary").getByRole("link", { name: "Rejoin" }).click();
  matches[3] = await enterMatch(pages[3]);
  expect(matches[3].id).toBe(id);

  await matches[2].resign();
  await matches[3].resign();
  await (await matches[0].ended("Victory")).getByRole("link", { name: "Full result" }).click();
  const card = (page: Page, name: string) => page.getByRole("article", { name });
  for (const [seat, name] of names.entries()) {
    await expect(card(pages[0], name).locator(".rating-change")).toContainText(seat < 2 ? "+26" : "−26");
    await expect(card(pages[0], name).locator(".style")).toContainText(/Economist|Scout/);
  }
  await press(pages[0], "Praise Otter");
  await press(pages[0].getByRole("dialog"), "Good teammate");
  await expect(card(pages[0], "Otter")).toContainText("Good teammate");
  await pages[1].goto(pages[0].url());
  await expect(card(pages[1], "Otter")).toContainText("Good teammate");

  await pages[3].goto("/ladder?mode=2v2");
  for (const [seat, name] of names.entries()) {
    await expect(pages[3].getByRole("row", { name })).toContainText(seat < 2 ? /Silver\s*1226/ : /Bronze\s*1174/);
  }
});

test("a challenge reaches a player who is busy with bots, and its lobby outlives the server", async ({
  newBrowser,
  server,
  consoleErrors,
}) => {
  const [busy, challenger] = await Promise.all([0, 1].map(() => smallBrowser(newBrowser)));
  await register(busy, "Busy");
  await register(challenger, MARKUP);
  await Moat.solo(busy);
  await challenger.goto("/friends");
  await challenger.getByLabel("Name of their account").fill("busy");
  await press(challenger, "Challenge");

  const dock = busy.getByRole("complementary", { name: "Invitations and matches" });
  await expect(dock).toContainText(`${MARKUP} challenges you.`);
  await press(dock, "Accept");
  await everyone([busy, challenger], (page) => page.getByLabel("Play for 1v1 points").click());
  await expect(busy.getByText("Rated", { exact: true })).toBeVisible();

  consoleErrors.allow();
  await server.restart();
  await press(busy, "Good luck!");
  await expect(challenger.getByRole("log")).toHaveText("Busy Good luck!");
});
