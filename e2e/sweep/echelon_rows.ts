import { openLobby, openSeason, rideLive } from "../harness/echelon.ts";
import { call, register } from "../harness/index.ts";
import { button, type Row } from "./row.ts";
import { visit } from "./site_rows.ts";

const RIDERS = `name,country,born,height_cm,weight_kg,salary,flat,hills,medium_mountain,mountain,cobbles,time_trial,prologue,sprint,acceleration,stamina,resistance,recovery,descending,breakaway,positioning
Bo Larkmere,GB,2001-06-25,184,77,180000,${Array(15).fill(70)}`;

export const echelonRows: Record<string, Row> = {
  "echelon/home/home.page.ts": { open: visit("/echelon", "Draft alone"), leaves: true },
  "echelon/home/closed.page.ts": {
    async open({ page }) {
      await openSeason(page);
      const address = page.url();
      await call(page, "POST", "/api/echelon/drafts", { pack: "default" });
      await page.goto(address);
      return page.locator("#open");
    },
    leaves: true,
  },
  "echelon/packs/packs.page.ts": {
    async open({ page }) {
      await register(page, "Ada");
      await page.goto("/echelon/packs");
      await page
        .locator("#files")
        .setInputFiles({ name: "ours.csv", mimeType: "text/csv", buffer: Buffer.from(RIDERS) });
      return button(page, "Add to my packs");
    },
  },
  "echelon/setup/setup.page.ts": {
    async open({ page }) {
      await page.goto((await openLobby(page)).address);
      return button(page, "Draw again");
    },
  },
  "echelon/room/room.page.ts": {
    async open({ page }) {
      const { path, address } = await openLobby(page);
      await call(page, "POST", `${path}/launch`);
      await page.goto(address);
      return page.locator("#nextPick");
    },
    typed: ["input[type=search]", "lark"],
    bySocket: true,
    lostNotice: "text=The connection is lost",
  },
  "echelon/season/season.page.ts": {
    async open({ page }) {
      await openSeason(page);
      return button(page, "Race in one click");
    },
  },
  "echelon/office/office.page.ts": {
    async open({ page }) {
      await openSeason(page);
      await page.getByRole("link", { name: "Inbox" }).click();
      return button(page, "Keep it");
    },
  },
  "echelon/race/race.page.ts": {
    async open({ page }) {
      await openSeason(page);
      await rideLive(page);
      return button(page, "Next decision");
    },
    bySocket: true,
  },
};
