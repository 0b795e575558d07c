// What a player's page says and does when their connection, their session or their account ends in mid-match.
import type { Page } from "@playwright/test";
import { startLobbyMatch } from "./harness/duel.ts";
import { call, expect, expectAccessible, listenToMatch, PASSWORD, register, test } from "./harness/index.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=1s", "--rest-after=0s"] });

// A socket is refused once its session has ended, and Playwright's stand-in for one can pass a message on too late.
test.beforeEach(({ consoleErrors }) => consoleErrors.allow(/^WebSocket (connection|is already in CLOSING)/));

/** Passes the match's socket through a line that the test can cut and mend. */
async function cuttableLine(page: Page) {
  const line = { isCut: false, ends: [] };
  await page.routeWebSocket(/\/api\/matches\//, (socket) => {
    if (line.isCut) void socket.close();
    else line.ends.push(socket, socket.connectToServer());
  });
  return {
    cut() {
      line.isCut = true;
      return Promise.all(line.ends.splice(0).map((end) => end.close()));
    },
    mend() {
      line.isCut = false;
    },
  };
}

test("orders given without a connection take effect once and in order, though the match comes back paused", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow();
  consoleErrors.allow(/WebSocket is already in CLOSING/); // from the line, as it is cut
  await unpainted(page);
  const line = await cuttableLine(page);
  const moat = await Moat.solo(page);
  await moat.press("Period");
  await line.cut();
  await expect(page.getByText("Reconnecting; your orders are kept.")).toBeVisible();
  await moat.clickMinimap([24, 24], { button: "right" });
  await moat.holding("Control", () => moat.clickMinimap([30, 20], { button: "right" }));
  await moat.holding("Control", () => moat.clickMinimap([20, 30], { button: "right" }));
  await server.restart();
  line.mend();

  const state = page.getByRole("region", { name: "State of the match" });
  await expect(state).toContainText("3 orders are kept");
  await moat.clickMinimap([5, 5], { button: "right" });
  await expect(page.getByRole("alert")).toContainText("No order is taken during a pause.");
  // The longest plan is noted in the page, since the worker soon walks through it.
  await moat.read(
    (game) =>
      void game.on("view", () => {
        const tasks = game.selection.pieces[0]?.state.tasks;
        if (tasks?.length > (globalThis.plan?.length ?? 0)) globalThis.plan = tasks.map(({ to }) => String(to));
      }),
  );
  await state.getByRole("button", { name: "Resume" }).click();
  await expect.poll(() => page.evaluate("globalThis.plan")).toEqual(["24,24", "30,20", "20,30"]);

  await moat.resign();
  const screen = await moat.ended("Defeat");
  await expect(screen).toContainText("Left the match");
  await screen.getByRole("button", { name: "Play again" }).dblclick();
  await moat.until(({ link }, first) => link.target.id !== first, moat.id);
  expect(await call(page, "GET", "/api/matches?status=live")).toHaveLength(1);
});

test("a player who is signed out can return, and one who is banned is told and loses at once", async ({
  page,
  newBrowser,
  server,
}) => {
  const rival = await newBrowser();
  await unpainted(page);
  const line = await cuttableLine(page);
  await register(page, "Ann");
  await register(rival, "Bo");
  const id = await startLobbyMatch([page, rival], { tile: 7 });
  const ended = listenToMatch(rival, id, ({ outcome }) => outcome);
  await page.goto(`/matches/${id}`);
  const moat = await new Moat(page).running();

  await call(page, "DELETE", "/api/session");
  await line.cut();
  line.mend();
  await expect(page.getByText("You were signed out, and your seat is empty")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Sign in and return" }).click();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await moat.running();
  expect(await moat.read(({ link }) => link.role)).toBe("player");

  server.run("admin", "ban", "Ann");
  await expect(page.getByText("Your account was banned, so you are out")).toBeVisible();
  expect(await ended).toMatchObject({ winners: [1] });

  await rival.goto(`/matches/${id}`);
  await expect(rival.locator("#ending")).toHaveText(/^Won after .* by Bo\. Left the match: Ann\.$/);
  await expect(rival.getByText(/Greypass now belongs to the \w+/)).toBeVisible();
  await rival.goto("/world");
  await expect(rival.getByText("You won at Greypass!")).toBeVisible();
  await expect(rival.getByRole("heading", { name: "Greypass" })).toBeVisible();
});

test("a player comes back who signs in before the page has checked the session", async ({ page }) => {
  await unpainted(page);
  const line = await cuttableLine(page);
  await register(page, "Ann");
  const { id } = await call(page, "POST", "/api/moat/matches", { size: 48, opponents: [{ bot: "idle" }] });
  await page.goto(`/matches/${id}`);
  const moat = await new Moat(page).running();

  const signedIn = page.waitForResponse((reply) => reply.request().method() === "POST" && /session$/.test(reply.url()));
  await page.route("/api/session?was=*", (check) => signedIn.then(() => check.continue()));
  await call(page, "DELETE", "/api/session");
  await line.cut();
  line.mend();
  await page.getByRole("button", { name: "Sign in and return" }).click();
  await expect(page.getByLabel("Name")).toHaveValue("Ann");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await moat.until(({ link }) => link.connection.state === "open" && link.role === "player");
});

test.describe("on a private server, which refuses a stranger's socket", () => {
  test.use({ serverFlags: ["--countdown=0s", "--signup=closed"] });

  test("a player signs in again, and is told of a ban", async ({ page, server, consoleErrors }) => {
    consoleErrors.allow();
    consoleErrors.allow(/WebSocket is already in CLOSING/);
    await unpainted(page);
    const line = await cuttableLine(page);
    const { password } = JSON.parse(server.run("admin", "create", "Ann", "--json"));
    await call(page, "POST", "/api/session", { name: "Ann", password });
    const { id } = await call(page, "POST", "/api/moat/matches", { size: 48, opponents: [{ bot: "idle" }] });
    await page.goto(`/matches/${id}`);
    const moat = await new Moat(page).running();
    await call(page, "DELETE", "/api/session");
    await line.cut();
    line.mend();
    await page.getByRole("button", { name: "Sign in again" }).click();
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
    await moat.until(({ link }) => link.connection.state === "open" && link.role === "player");

    server.run("admin", "ban", "Ann");
    await line.cut();
    line.mend();
    await expect(page.getByText("Your account was banned, so you are out")).toBeVisible();
  });
});
