import { button, openTour, rideLive } from "./harness/echelon.ts";
import { call, expect, test } from "./harness/index.ts";
import { lowQuality, Moat, recordMatch } from "./harness/moat.ts";

test.use({ serverFlags: ["--countdown=0s"], deviceScaleFactor: 1.25 });

/** Only the frame that is kept is drawn in high quality, which takes seconds in software. */
async function photograph(moat: Moat, name: string): Promise<void> {
  const frames = await moat.read(() => {
    globalThis.moat.renderer.quality = "high";
    return globalThis.moat.renderer.statistics.frames;
  });
  await moat.until((_, frames) => globalThis.moat.renderer.statistics.frames > frames + 1, frames);
  await moat.page.screenshot({ path: `docs/images/${name}.jpg`, quality: 78 });
  await moat.read(() => Object.assign(globalThis.moat.renderer, { quality: "minimal" }) && null);
}

test("digging", async ({ page }) => {
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.lesson(page, "flood");
  await moat.press("Shift+Period", "PageUp", "PageUp");
  await moat.clickMinimap([18, 21]);
  await moat.press("KeyD", "KeyD");
  await moat.drag([11, 20], [14, 20]);
  await moat.speed(8);
  await moat.until(({ world: { ground } }) => ground.fluid[ground.index(24, 14)]);
  await moat.rightClick([18, 26]);
  await moat.until(({ selection }) => selection.pieces.every(({ y, state }) => y > 24 && !state.tasks));
  await moat.speed(1);
  await moat.press("KeyD");
  await moat.trace([23, 23], [23, 26]);
  await photograph(moat, "moat-digging");
});

test("a Monument, in the viewer", async ({ page, server }, info) => {
  const match = ["--bots=racer,easy", "--races=elves,dwarves", "--seed=3", "--size=64"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  await moat.press("Space");
  await moat.until(({ link }) => link.paused);
  await page.getByRole("slider").fill(String((await moat.read(({ link }) => link.playback.length)) - 900));
  await moat.until(({ world, camera }) => {
    const monument = [...world.pieces.values()].find(({ kind }) => kind === "monument");
    if (monument) camera.centreOn(0.7 * monument.x + 0.15 * world.size, 0.85 * monument.y + 0.075 * world.size);
    return monument;
  });
  await page.getByRole("slider").blur();
  await photograph(moat, "moat-replay");
});

test("a siege between two bots, taken over", async ({ page, server }, info) => {
  const match = ["--bots=turtle,hard", "--races=humans,demons", "--seed=2", "--size=96", "--minutes=25"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  const { sides } = await call(page, "GET", `/api/replays/${moat.id}/report`);
  const defenders = sides[0].samples.map(({ soldiers }) => soldiers);
  const losses = defenders.slice(1, -1).map((left, at) => defenders[at] - left);
  const { tick } = sides[0].samples[losses.indexOf(Math.max(...losses))];

  await page.getByRole("slider").fill(String(tick));
  await moat.until(({ world, link }, tick) => {
    const fighting = [...world.pieces.values()].filter(({ side, state }) => side === 0 && state.doing === "fighting");
    return world.tick >= tick && fighting.length >= 12 && link.connection.request({ type: "pause" });
  }, tick);
  await moat.until(({ link }) => link.paused);
  await moat.read(({ world, camera }) => {
    const fighting = [...world.pieces.values()].filter(({ side, state }) => side === 0 && state.doing === "fighting");
    const median = (axis) => fighting.map((piece) => piece[axis]).sort((a, b) => a - b)[fighting.length >> 1];
    const hall = [...world.pieces.values()].find(({ kind, side }) => kind === "town_hall" && side === 0);
    camera.centreOn(0.9 * median("x") + 0.1 * hall.x, median("y") + 1);
  });

  await page.getByRole("button", { name: "Take over" }).click();
  await page.getByLabel("Your side").selectOption("0");
  await page.getByRole("button", { name: "Play from here" }).click();
  await moat.until(({ link }) => link.role === "player");
  await moat.speed(0.25);
  await moat.press("KeyP", "PageUp", "PageUp");
  await moat.running();
  await moat.read(({ selection, world }) =>
    selection.set([[...world.pieces.values()].find(({ kind, side }) => kind === "worker" && side === 0)]),
  );
  await page.mouse.move(640, 20);
  await expect(page.getByRole("region", { name: "Commands" })).toBeVisible();
  await photograph(moat, "moat-battle");
});

test("a mountain stage of Echelon", async ({ page }) => {
  await openTour(page, "mountain");
  await rideLive(page);
  const left = page.locator("#to-go b");
  while (Number.parseFloat(await left.innerText()) > 7) {
    const before = await left.innerText();
    await button(page, "Next decision").click();
    await expect(left).not.toHaveText(before);
  }
  await page.getByRole("checkbox").first().check();
  // The camera and the riders glide to their places.
  await page.waitForTimeout(2500);
  await page.screenshot({ path: "docs/images/echelon-race.jpg", quality: 78 });
});
