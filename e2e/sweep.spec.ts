import type { Locator, Page } from "@playwright/test";
import { call, expect, signInAgain, networkTest as test } from "./harness/index.ts";
import { actingPages } from "./sweep/acting_pages.ts";
import { echelonRows } from "./sweep/echelon_rows.ts";
import { moatRows } from "./sweep/moat_rows.ts";
import type { Row } from "./sweep/row.ts";
import { siteRows } from "./sweep/site_rows.ts";
import { tournamentRows } from "./sweep/tournament_rows.ts";

const rows = { ...siteRows, ...moatRows, ...echelonRows, ...tournamentRows };

test.use({ serverFlags: ["--countdown=0s", "--style-after=0s"], reducedMotion: "reduce" });

test("every page that acts on the server has a row", () => {
  expect(Object.keys(rows).sort()).toEqual(actingPages());
});

for (const [script, row] of Object.entries(rows)) {
  test(`${script} bears a cut connection, an ended session and a double click`, async ({
    page,
    server,
    network,
    newBrowser,
    consoleErrors,
  }) => {
    consoleErrors.allow(/favicon\.ico/);
    const sent = recordActions(page);
    const control = await row.open({ page, server, newBrowser: () => newBrowser({ baseURL: server.url }) });
    await expect(control).toBeEnabled();
    if (row.typed) await page.locator(row.typed[0]).fill(row.typed[1]);
    const address = page.url();
    const failure = page.locator(".toast.bad, .notice.bad");
    const expectFailure = async (text: string) => {
      if (row.bySocket || row.hidesControl) return;
      await press(control, row, "click");
      await expect(failure.filter({ hasText: text })).toBeVisible();
    };
    const expectAsItWas = async () => {
      await expect(page.locator("#status")).toHaveCount(0);
      if (row.typed) await expect(page.locator(row.typed[0])).toHaveValue(row.typed[1]);
      expect(page.url()).toBe(address);
    };

    await test.step("a cut is shown, and then what changed meanwhile", async () => {
      const lost = page.locator(row.lostNotice ?? "#status .lost");
      network.cut();
      await expectFailure("The server does not answer");
      await expect(lost).toBeVisible();
      const showsName = !row.forVisitors && (await page.locator(".site-header").count()) > 0;
      if (showsName) await network.callDirectly(page, "PUT", "/api/me/name", { name: "Ada Two" });
      network.restore();
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await expect(lost).toBeHidden();
      if (showsName) await expect(page.locator(".whoami")).toHaveText("Ada Two");
      await expectAsItWas();
    });

    await test.step("an ended session is shown, and signing in comes back to the same place", async () => {
      if (row.forVisitors) return;
      await call(page, "DELETE", "/api/session");
      // The tab that signs out says so to the others.
      await page.evaluate(() => new BroadcastChannel("rejeu.session").postMessage("null"));
      await expect(page.locator("#status .ended")).toHaveText("You have been signed out.");
      await expectFailure("You are signed out");
      await signInAgain(page);
      await expectAsItWas();
    });

    await test.step("a double click acts once, even if the next page is slow to come", async () => {
      // A browser that is answered "no content" stays on its page.
      let hasLeft = false;
      await page.route("**", async (route) => {
        if (!route.request().isNavigationRequest()) return route.fallback();
        await route.fulfill({ status: 204 });
        hasLeft = true;
      });
      sent.length = 0;
      const answered = row.bySocket || page.waitForResponse((reply) => reply.request().method() !== "GET");
      const { x, y } = await press(control, row, "dblclick");
      const answer = await answered;
      expect(answer === true || answer.ok(), "the action succeeds").toBe(true);
      if (row.leaves) {
        await expect.poll(() => hasLeft).toBe(true);
        await page.mouse.click(x, y);
      }
      // Whatever the clicks sent has left before this does.
      await call(page, "GET", "/api/session");
      await expect.poll(() => sent).toHaveLength(1);
    });
  });
}

/** Presses the control and any confirmation, and gives the last place pressed. */
async function press(control: Locator, row: Row, how: "click" | "dblclick"): Promise<{ x: number; y: number }> {
  if (row.confirms) await control[how]();
  const last = row.confirms ? control.page().locator("dialog[open] .primary") : control;
  await last.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await last.boundingBox();
  await last[how]();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Lists the changes that a page asks for, by request or by order. */
function recordActions(page: Page): string[] {
  const sent: string[] = [];
  page.on("request", (request) => request.method() === "GET" || sent.push(`${request.method()} ${request.url()}`));
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => String(payload).includes('"type":"order"') && sent.push(String(payload))),
  );
  return sent;
}
