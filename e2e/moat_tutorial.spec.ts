import { LESSONS } from "../web/src/moat/tutorial/lessons.ts";
import { call, expect, expectPresentable, test } from "./harness/index.ts";
import { arrive, coachOf, Learner, press } from "./harness/learner.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

const NAMES = Object.keys(LESSONS);
const SEED = 7919 * (Number(process.env.REJEU_TEST_SEED) || 1);
const LONG_RUN = Boolean(process.env.REJEU_TEST_ALL_LESSONS);

/** Outside the long run, these play only the lesson with the farthest target and the one with the finest stroke. */
const OTHER_WINDOWS = [
  { width: 1366, height: 768 },
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
  SMALL_SCREEN,
];
const WINDOWS = [
  { width: 1280, height: 720, touch: false },
  { width: 390, height: 780, touch: true },
  ...(LONG_RUN
    ? [...OTHER_WINDOWS.map((size) => ({ ...size, touch: false })), { width: 780, height: 360, touch: true }]
    : []),
];

for (const { touch, ...viewport } of WINDOWS) {
  test.describe(`in a window of ${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, hasTouch: touch });

    test(`a clumsy ${touch ? "finger" : "mouse"} finishes the tutorial by its words`, async ({ page }) => {
      await unpainted(page);
      await page.goto("/tutorial");
      await page.getByRole("button", { name: "Start Gather" }).click();
      const learner = new Learner(page, SEED + viewport.width, touch);
      for (const lesson of NAMES) {
        await test.step(lesson, async () => {
          await arrive(page, lesson);
          await learner.finish(lesson);
          await press(page, lesson === NAMES.at(-1) ? "Play a match" : "Next lesson");
        });
      }
      await expect(page).toHaveURL("/");
      expect(await call(page, "GET", "/api/matches?status=live")).toEqual([]);
      await page.goto("/tutorial");
      await expect(page.getByText("Done", { exact: true }).filter({ visible: true })).toHaveCount(NAMES.length);
    });
  });
}

test("a clumsy mouse fights and digs in windows of other sizes", async ({ page }) => {
  await unpainted(page);
  for (const viewport of OTHER_WINDOWS) {
    await page.setViewportSize(viewport);
    for (const lesson of ["fight", "moat"]) {
      await page.goto("/tutorial");
      await Moat.lesson(page, lesson, { coached: true });
      await new Learner(page, SEED + viewport.width).finish(lesson);
    }
  }
});

test("a double click starts one lesson, which a second tab takes up, and Back after Skip is the list", async ({
  page,
}) => {
  await unpainted(page.context());
  const second = await page.context().newPage();
  await page.goto("/tutorial");
  await expectPresentable(page);
  await page.getByRole("button", { name: "Start Gather" }).dblclick();
  const { id } = await arrive(page, "gather");

  await second.goto("/tutorial");
  await second.getByRole("button", { name: "Resume Gather" }).click();
  await expect(second).toHaveURL(`/matches/${id}`);
  await coachOf(second).getByRole("button", { name: "Skip" }).dblclick();
  await arrive(second, "build");
  await page.getByRole("button", { name: "Play here" }).click();
  await expect(page).toHaveURL("/tutorial");

  await second.goBack();
  await expect(second).toHaveURL("/tutorial");
  await second.getByRole("button", { name: "Resume Build" }).click();
  await expect(coachOf(second)).toContainText("Lesson 2");
  await page.getByRole("button", { name: "Start Fight" }).click();
  await expect(second).toHaveURL("/tutorial");
});
