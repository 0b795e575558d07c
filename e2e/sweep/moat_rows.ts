import type { Page } from "@playwright/test";
import { call, expect, listenToMatch, register } from "../harness/index.ts";
import { Moat, SMALL_SCREEN, unpainted } from "../harness/moat.ts";
import { button, type Row, type Scene } from "./row.ts";
import { becomeAdmin } from "./site_rows.ts";

const SMALL_MATCH = { size: 32, opponents: [{ bot: "idle" }] };

/** Runs in the page. */
function resign({ type, tick }, send): boolean {
  if (type === "view" && tick >= 2) send({ type: "resign" });
  return type === "end";
}

/** Ada beats Bob, and gives the match's ID. */
async function playDuel({ page, newBrowser }: Scene): Promise<string> {
  const rival: Page = await newBrowser();
  await register(page, "Ada");
  await register(rival, "Bob");
  const lobby = `/api/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 2, size: 32 })).id}`;
  await call(rival, "POST", `${lobby}/seat`);
  await call(rival, "PATCH", `${lobby}/seat`, { ready: true });
  // Any page of the site would follow its player into the match.
  await Promise.all([page, rival].map((each) => each.goto("/api/openapi.json")));
  const { id } = await call(page, "POST", `${lobby}/match`);
  await Promise.all([listenToMatch(page, id, ({ type }) => type === "end"), listenToMatch(rival, id, resign)]);
  return id;
}

export const moatRows: Record<string, Row> = {
  "moat/lessons/lessons.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      await page.goto("/tutorial");
      return page.locator("[data-lesson] button").first();
    },
    leaves: true,
  },
  "moat/world/world.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      await page.goto("/world/3");
      return page.locator("[data-solo]");
    },
    leaves: true,
  },
  "moat/match.page.ts": {
    async open({ page }) {
      await page.setViewportSize(SMALL_SCREEN);
      await unpainted(page);
      await register(page, "Ada");
      await Moat.solo(page, SMALL_MATCH);
      await button(page, "Report a bug").click();
      return page.getByRole("dialog").locator("button.primary");
    },
    typed: ["textarea", "The moat leaks."],
    lostNotice: ".match .banner:not(:empty)",
  },
  "moat/replays/list.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      const { id } = await call(page, "POST", "/api/moat/matches", SMALL_MATCH);
      await listenToMatch(page, id, resign);
      const uploadCopy = async (id: string) => {
        const file = await fetch(`/api/replays/${id}/file`);
        return file.ok && (await fetch("/api/replays", { method: "POST", body: await file.blob() })).ok;
      };
      await expect.poll(() => page.evaluate(uploadCopy, id)).toBe(true);
      await page.goto("/replays");
      return button(page, "Delete");
    },
    confirms: true,
  },
  "moat/honours/profile.page.ts": {
    async open({ page, newBrowser }) {
      await register(page, "Ada");
      await page.goto(`/players/${(await register(await newBrowser(), "Bob")).id}`);
      return button(page, "Add as a friend");
    },
  },
  "moat/honours/result.page.ts": {
    async open(scene) {
      await scene.page.goto(`/matches/${await playDuel(scene)}/result`);
      await button(scene.page, "Praise Bob").click();
      return button(scene.page, "Fair play");
    },
  },
  "moat/honours/reports.page.ts": {
    async open(scene) {
      const { page } = scene;
      await becomeAdmin(scene);
      const { id } = await call(page, "POST", "/api/moat/matches", SMALL_MATCH);
      // The second takes the place of the first, under the pointer.
      for (const text of ["One", "Two"]) await call(page, "POST", "/api/reports", { text, match: id, tick: 0 });
      await page.goto("/admin/reports");
      return button(page, "Close");
    },
  },
  "moat/tuning/tuning.page.ts": {
    async open(scene) {
      await becomeAdmin(scene);
      await scene.page.goto("/admin/tunings/1");
      return button(scene.page, "Save the copy");
    },
    typed: ["#editor [name=name]", "Longbows"],
    leaves: true,
  },
  "moat/tuning/tunings.page.ts": {
    async open(scene) {
      await becomeAdmin(scene);
      await scene.page.goto("/admin/tunings");
      const file = { name: "quick.toml", mimeType: "application/toml", buffer: Buffer.from("worker.speed = 3") };
      await scene.page.getByLabel("A TOML file").setInputFiles(file);
      return button(scene.page, "Import and compare");
    },
    leaves: true,
  },
};
