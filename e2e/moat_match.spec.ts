import { expect, expectAccessible, test } from "./harness/index.ts";
import { Moat, type Place, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

/** The cell nearest to the town hall that has a cover, or that has open, level ground this far around it. */
function nearest(moat: Moat, wanted: { cover: number; clearance: number }): Promise<Place> {
  return moat.read(({ world: { ground, opening, pieces, size } }, { cover, clearance }) => {
    const buildings = [...pieces.values()].filter((piece) => !piece.isUnit);
    const span = Array.from({ length: 2 * clearance + 1 }, (_, step) => step - clearance);
    const fits = (x, y, centre) => {
      const index = ground.index(x, y);
      const free = buildings.every((building) => Math.max(Math.abs(building.x - x), Math.abs(building.y - y)) > 2.5);
      const level = ground.altitude[index] === ground.altitude[centre] && !ground.fluid[index];
      return ground.contains(x, y) && ground.explored[index] && ground.cover[index] === cover && free && level;
    };
    const away = ([x, y]) => Math.hypot(x - opening.home[0], y - opening.home[1]);
    // The town hall hides what is built just north of it, and would take the click.
    const hidden = ([x, y]) => clearance > 0 && y < opening.home[1] && Math.abs(x - opening.home[0]) < 7;
    return Array.from(ground.cover, (_, index) => [index % size, Math.floor(index / size), index])
      .filter((place) => !hidden(place))
      .filter(([x, y, centre]) => span.every((dx) => span.every((dy) => fits(x + dx, y + dy, centre))))
      .sort((a, b) => away(a) - away(b))[0]
      .slice(0, 2);
  }, wanted);
}

test("a whole match: harvest, build, train, attack and win", async ({ page }) => {
  await unpainted(page, { tips: "on" });
  const moat = await Moat.solo(page, { size: 64 });
  const tips = page.getByRole("region", { name: "Tips" });
  const wood = page.locator("[data-resource=wood]");
  await expect(tips).toContainText("Drag a box around your workers");
  await expect(wood).toContainText("300");

  await moat.press("Shift+Period");
  await moat.rightClick(await nearest(moat, { cover: 1, clearance: 0 }));
  await expect(tips).toContainText("train workers");
  await tips.getByRole("button", { name: "Hide tips" }).click();
  await expect(tips).toBeHidden();
  await page.getByRole("button", { name: "Barracks" }).hover();
  await expect(page.getByRole("tooltip")).toContainText("150 wood80 stone30 s");
  await expectAccessible(page);
  await moat.speed(32);
  await expect(wood).toContainText(/\+\d+\/min/);

  await moat.press("KeyE");
  await moat.holding("Shift", async () => moat.click(await nearest(moat, { cover: 0, clearance: 1 })));
  await expect(page.getByRole("log")).toContainText("Built: Barracks");
  await expect.poll(async () => (await moat.own("worker"))[0].tasks?.[0].do).toBe("harvest");
  const [hall] = await moat.own("town_hall");
  await moat.rightClick([hall.x - 4, hall.y + 7]);
  await expect(async () => {
    await moat.click((await moat.own("barracks"))[0]);
    expect(await moat.selected()).toEqual(["barracks"]);
  }).toPass({ timeout: 30_000 });
  await moat.press("Shift+KeyQ");
  await expect.poll(() => moat.own("melee")).toHaveLength(3);
  await moat.press("KeyQ");
  await expect(page.getByRole("alert")).toContainText("You are short of 40 food.");

  await moat.press("Comma", "KeyA");
  const quadrants: Place[] = [
    [12, 12],
    [51, 12],
    [51, 51],
    [12, 51],
  ];
  await moat.holding("Shift", async () => {
    for (const place of quadrants) await moat.clickMinimap(place);
  });
  const enemyHall = ({ world }) =>
    [...world.pieces.values()].find(({ side, kind }) => side === 1 && kind === "town_hall")?.state;
  await moat.until(
    ({ world }) => world.outcome || [...world.pieces.values()].some(({ side, isUnit }) => side === 1 && !isUnit),
  );
  const found = await moat.read(enemyHall);
  if (found) {
    await moat.press("KeyA");
    await moat.clickMinimap([found.x / 32, found.y / 32]);
  }
  const screen = await moat.ended("Victory");
  await expect(screen).toContainText("no opponent is left");
  await expect(screen.getByRole("img", { name: "Army" })).toBeVisible();
  await expect(screen.getByRole("link", { name: "Full result" })).toHaveAttribute("href", `/matches/${moat.id}/result`);
  await expectAccessible(page);

  const first = moat.id;
  await screen.getByRole("button", { name: "Play again" }).click();
  await moat.until(({ link, world }, first) => link.target.id !== first && world.size === 64, first);
  await moat.resign();
  await moat.ended("Defeat");
});

test("a reload, a killed server and a second tab all return to the match", async ({ page, server, consoleErrors }) => {
  consoleErrors.allow();
  await unpainted(page);
  const moat = await Moat.lesson(page, "build");
  await moat.press("Shift+Period", "Control+Digit1", "KeyQ");
  await moat.click([15, 23]);
  await expect.poll(() => moat.own("farm")).toHaveLength(1);
  await moat.clickMinimap([22, 21]);
  const [tick, camera] = [await moat.tick(), await moat.camera()];

  await page.reload();
  await moat.running();
  expect(await moat.tick()).toBeGreaterThanOrEqual(tick);
  expect(await moat.camera()).toEqual(camera);
  await moat.press("Digit1");
  expect(await moat.selected()).toHaveLength(5);

  await moat.press("KeyE");
  await moat.click([25, 23]);
  await moat.until(({ link }) => link.connection.unacknowledged === 0);
  await server.kill();
  await expect(page.getByText("Connection lost")).toBeVisible();
  await server.start();
  await page.getByRole("region", { name: "State of the match" }).getByRole("button", { name: "Resume" }).click();
  await moat.running();
  await expect(page.getByText("Connection lost")).toBeHidden();
  await expect.poll(() => moat.own("barracks")).toHaveLength(1);
  await expect(page.locator("[data-resource=wood] b")).toHaveText("350");

  const afterABlink = await moat.read(({ link }) => {
    for (const notice of ["recovering", "clear"]) link.emit("notice", notice);
    return document.querySelector(".banner").textContent;
  });
  expect(afterABlink).toContain("moving to another machine");
  await expect(page.getByText("moving to another machine")).toBeHidden();

  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(page.getByRole("alert").filter({ hasText: "another tab" })).toBeVisible();
  await page.getByRole("button", { name: "Play here" }).click();
  await expect(second.getByRole("button", { name: "Play here" })).toBeVisible();
});

test("a hidden tab and a lost context recover, and a browser without WebGL2 is told why", async ({ page }) => {
  await unpainted(page);
  await page.addInitScript(() => {
    // As on a busy machine, no two readings of the clock agree.
    const clock = performance.now.bind(performance);
    let readings = 0;
    performance.now = () => clock() + readings++ / 1e6;
    const nextFrame = requestAnimationFrame;
    globalThis.requestAnimationFrame = (draw) => {
      if (!document.hidden) return nextFrame(draw);
      document.addEventListener("visibilitychange", () => nextFrame(draw), { once: true });
      return 0;
    };
  });
  // Headless Chromium never hides a tab, so this does what hiding does: no frames, and an event.
  const hide = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const moat = await Moat.lesson(page, "fight");
  await moat.speed(4);
  await hide(true);
  await moat.press("Comma");
  await moat.clickMinimap([33, 15], { button: "right" });
  await expect(page).toHaveTitle(/Your soldiers are fighting/);
  await moat.press("KeyP");
  await hide(false);
  await expect(page).toHaveTitle("Moat · Rejeu");
  await moat.until(({ world }) =>
    [...world.pieces.values()].every(({ x, state }) => Math.abs(x - state.x / 32) < 0.01),
  );

  await moat.press("Space");
  expect((await moat.camera()).x).toBeGreaterThan(24);

  const loser = await page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((extension) => extension.loseContext());
  await expect(page.getByText("reset its graphics")).toBeVisible();
  const frames = await moat.read(() => globalThis.moat.renderer.statistics.frames);
  await loser.evaluate((extension) => extension.restoreContext());
  await expect(page.getByText("reset its graphics")).toBeHidden();
  await moat.until((_, frames) => globalThis.moat.renderer.statistics.frames > frames, frames);

  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("WebGL2");
});
