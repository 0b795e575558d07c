import type { Page } from "@playwright/test";
import { call, expect, listenToMatch, register } from "./index.ts";

export const TOUCH_PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Opens a lobby in which Ada, then Bob, have each taken a team of the pack. It is live if there is a guest. */
export async function openLobby(host: Page, ...guests: Page[]) {
  const people = [host, ...guests];
  for (const [index, page] of people.entries()) await register(page, ["Ada", "Bob"][index] ?? "");
  const lobby = await call(host, "POST", "/api/echelon/drafts", { pack: "default", live: guests.length > 0 });
  const path = `/api/echelon/drafts/${lobby.id}`;
  for (const [index, page] of people.entries()) {
    await call(page, "POST", `${path}/members`);
    await call(page, "PUT", `${path}/team`, { team: lobby.teams[index].id });
  }
  return { lobby, path, address: `/echelon/${lobby.id}` };
}

/** Runs in the page. The draft room has its own tests, so this gives the order on the socket. */
function letTheStaffDraft({ type, full }, send): boolean {
  if (type === "view" && full) send({ type: "order", n: 1, order: { do: "staff_finish" } });
  return type === "ack";
}

/** Lets everyone's staff draft, opens the season, and gives its address in the API. */
export async function openSeason(host: Page, ...guests: Page[]): Promise<string> {
  const people = [host, ...guests];
  const { lobby, path, address } = await openLobby(host, ...guests);
  await call(host, "POST", `${path}/launch`);
  for (const page of people) await listenToMatch(page, lobby.id, letTheStaffDraft);
  await expect.poll(async () => (await call(host, "GET", `${path}/stage`)).stage).toBe("career");
  for (const page of people) await page.goto(`${address}/season`);
  return `${path}/season`;
}

/** Opens a season where the staff has raced it to: the team's first stage race, and in it the first stage of a terrain. */
export async function openTour(page: Page, terrain?: string): Promise<string> {
  const path = await openSeason(page);
  const address = page.url();
  let season = await call(page, "GET", path);
  while (season.races[season.next].stages.length === 1 || !season.invited.includes(season.team)) {
    season = await call(page, "POST", `${path}/pace`, { race: season.next, pace: "race" });
  }
  while (terrain && season.races[season.next].stages[season.stage] !== terrain) {
    season = await call(page, "POST", `${path}/pace`, { race: season.next, stage: season.stage, pace: "stage" });
  }
  // The page may have gone on to a result meanwhile.
  await page.goto(address);
  return path;
}

/** Goes from the season's page to the start line. */
export async function rideLive(page: Page): Promise<void> {
  await page.locator("button#go").click();
  await expect(page.locator(".own-riders")).toBeVisible();
}

/** Checks that no word in sight runs over two lines. A word may end a line at a hyphen or a dash. */
export async function expectWholeWords(page: Page): Promise<void> {
  const broken = await page.evaluate(() => {
    const found: string[] = [];
    const texts = document.createTreeWalker(document.querySelector("main") as Node, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const word of text.textContent?.matchAll(/\p{L}{2,}/gu) ?? []) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word[0]);
      }
    }
    return found;
  });
  expect(broken, `words broken on ${page.url()}`).toEqual([]);
}
