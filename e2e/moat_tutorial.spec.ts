import { expect, expectPresentable, test } from "./harness/index.ts";
import { lowQuality, Moat, type Place, SMALL_SCREEN } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN });

test("a newcomer completes the tutorial by mouse and keyboard", async ({ page }) => {
  await lowQuality(page);
  await page.goto("/tutorial");
  await expectPresentable(page);
  await page.getByRole("button", { name: "Start Gather" }).click();

  const moat = new Moat(page);
  const coach = page.getByRole("region", { name: "Tutorial" });
  const asked = (step: string) => moat.until((_, step) => document.querySelector(".coach").dataset.step === step, step);
  const begin = async (lesson: string) => {
    await moat.until(({ link }, lesson) => link.labels.lesson === lesson, lesson);
    await moat.running();
    await moat.speed(16);
  };
  const finish = async (button = "Next lesson") => {
    await asked("done");
    await coach.getByRole("button", { name: button }).click();
  };

  await test.step("gather", async () => {
    await begin("gather");
    await expect(coach).toContainText("Drag a box around your workers");
    await moat.drag([16, 26], [24, 21]);
    await asked("wood");
    await moat.press("Escape");
    await moat.click((await moat.own("worker"))[0]);
    await moat.rightClick([14, 19]);
    await asked("stone");
    await moat.click((await moat.own("worker"))[3]);
    await moat.rightClick([26, 18]);
    await asked("hall");
    await moat.press("KeyH");
    await asked("train");
    await page.getByRole("button", { name: "Worker", exact: true }).click();
    await asked("rally");
    await moat.rightClick([14, 19]);
    await finish();
  });

  await test.step("build", async () => {
    await begin("build");
    await moat.click((await moat.own("worker"))[3], { clickCount: 2 });
    await asked("farm");
    await moat.press("KeyQ");
    await moat.click([15, 23]);
    await asked("barracks");
    await moat.press("KeyE");
    await moat.click([25, 23]);
    await asked("select");
    await moat.click([26, 23]);
    await asked("train");
    await moat.press("KeyQ");
    await asked("repair");
    await moat.press("Period");
    await moat.rightClick((await moat.own("town_hall"))[0]);
    await finish();
  });

  await test.step("fight", async () => {
    await begin("fight");
    await moat.press("Comma");
    await asked("group");
    await moat.press("Control+Digit1");
    await asked("march");
    await moat.press("KeyA");
    await moat.clickMinimap([37, 14]);
    await finish();
  });

  await test.step("dig a moat", async () => {
    await begin("moat");
    await moat.drag([21, 28], [27, 22]);
    await moat.rightClick([20, 21]);
    await asked("workers");
    await moat.drag([12, 28], [18, 23]);
    await asked("dig");
    await moat.press("KeyD", "KeyD");
    await moat.drag([18, 18], [22, 18]);
    await finish();
  });

  await test.step("dig a channel from the river, and see it fill", async () => {
    await begin("flood");
    await moat.drag([11, 27], [15, 22]);
    await asked("channel");
    const farSide: Place = [24, 18];
    expect(await moat.looksWet(farSide)).toBe(false);
    await moat.press("KeyD");
    await moat.drag([11, 20], [14, 20]);
    await asked("pour");
    await expect.poll(() => moat.looksWet(farSide)).toBe(true);
    await moat.press("KeyC");
    await moat.click([21, 27]);
    await asked("obsidian");
    const obsidian = await moat.read(({ world }) => world.ground.cover.indexOf(3));
    await moat.rightClick([obsidian % 40, Math.floor(obsidian / 40)]);
    await finish("Play a match");
  });

  await expect(page).toHaveURL("/");
  expect(await page.evaluate(async () => (await fetch("/api/matches?status=live")).json())).toEqual([]);
  await page.goto("/tutorial");
  await expect(page.getByText("Done", { exact: true }).filter({ visible: true })).toHaveCount(5);
});
