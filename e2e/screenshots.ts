import type { Page } from "@playwright/test";
import { call, expect, test } from "./harness/index.ts";
import { lowQuality, Moat, recordMatch } from "./harness/moat.ts";

test.use({ serverFlags: ["--countdown=0s"] });

function save(page: Page, name: string) {
  return page.screenshot({ path: `docs/images/${name}.jpg`, quality: 78 });
}

/** Only the frame that is kept is drawn in high quality, which takes seconds in software. */
async function photograph(moat: Moat, name: string): Promise<void> {
  const frames = await moat.read(() => {
    globalThis.moat.renderer.quality = "high";
    return globalThis.moat.renderer.statistics.frames;
  });
  await moat.until((_, frames) => globalThis.moat.renderer.statistics.frames > frames + 1, frames);
  await save(moat.page, name);
  await moat.read(() => Object.assign(globalThis.moat.renderer, { quality: "minimal" }) && null);
}

test("home", async ({ page }) => {
  await page.goto("/");
  await page.waitForLoadState("networkidle");
  await save(page, "home");
});

test("digging", async ({ page }) => {
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.lesson(page, "flood");
  await moat.press("Shift+Period", "PageUp", "PageUp");
  await moat.clickMinimap([18, 21]);
  await moat.press("KeyD", "KeyD");
  await page.mouse.move(...(await moat.pixel([11, 20])));
  await page.mouse.down();
  await page.mouse.move(...(await moat.pixel([14, 20])));
  await photograph(moat, "moat-digging");
});

test("a siege between two bots, in the viewer and taken over", async ({ page, server }, info) => {
  const match = ["--bots=turtle,hard", "--races=humans,demons", "--seed=2", "--size=96", "--minutes=25"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  const { sides } = await call(page, "GET", `/api/replays/${moat.id}/report`);
  const soldiers = (at: number) => sides.reduce((sum, { samples }) => sum + samples[at].soldiers, 0);
  const losses = sides[0].samples.slice(1, -1).map((_, at) => soldiers(at) - soldiers(at + 1));
  const { tick } = sides[0].samples[losses.indexOf(Math.max(...losses))];

  await page.getByRole("slider").fill(String(tick));
  await moat.until(({ world, link }, tick) => {
    const fighting = [...world.pieces.values()].filter(({ state }) => state.doing === "fighting");
    return world.tick >= tick && fighting.length >= 8 && link.connection.request({ type: "pause" });
  }, tick);
  await moat.until(({ link }) => link.paused);
  const lookAtBattle = () =>
    moat.read(({ world, camera }) => {
      const fighting = [...world.pieces.values()].filter(({ state }) => state.doing === "fighting");
      const median = (axis) => fighting.map((piece) => piece[axis]).sort((a, b) => a - b)[fighting.length >> 1];
      const hall = [...world.pieces.values()].find(({ kind, side }) => kind === "town_hall" && side === 0);
      camera.centreOn(0.55 * median("x") + 0.45 * hall.x, 0.8 * median("y") + 0.2 * hall.y);
    });
  await lookAtBattle();
  await page.getByRole("slider").blur();
  await photograph(moat, "moat-replay");

  await page.getByRole("button", { name: "Take over" }).click();
  await page.getByLabel("Your side").selectOption("0");
  await page.getByRole("button", { name: "Play from here" }).click();
  await moat.until(({ link }) => link.role === "player");
  await moat.speed(0.25);
  await moat.press("KeyP");
  await moat.running();
  await moat.read(({ selection, world }) =>
    selection.set([[...world.pieces.values()].find(({ kind, side }) => kind === "worker" && side === 0)]),
  );
  await page.mouse.move(640, 20);
  await expect(page.getByRole("region", { name: "Commands" })).toBeVisible();
  await photograph(moat, "moat-battle");
});
