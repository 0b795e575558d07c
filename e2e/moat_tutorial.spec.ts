import type { Page } from "@playwright/test";
import { LESSONS } from "../web/src/moat/tutorial/lessons.ts";
import { call, expect, expectPresentable, test } from "./harness/index.ts";
import { Learner } from "./harness/learner.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

const NAMES = Object.keys(LESSONS);
const SEED = Number(process.env.REJEU_TEST_SEED) || 1;

const coachOf = (page: Page) => page.getByRole("region", { name: "Tutorial" });
const press = (page: Page, name: string) => coachOf(page).getByRole("button", { name }).click();

async function arrive(page: Page, lesson: string): Promise<Moat> {
  const moat = await new Moat(page).until(({ link }, lesson) => link.labels.lesson === lesson, lesson);
  return moat.running();
}

const WINDOWS = [
  { width: 1280, height: 720 },
  { width: 1366, height: 768 },
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
  { width: 900, height: 500 },
  { width: 390, height: 780, touch: true },
  { width: 780, height: 360, touch: true },
];

for (const [place, { touch = false, ...viewport }] of WINDOWS.entries()) {
  test.describe(`in a window of ${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, hasTouch: touch });

    test(`a clumsy ${touch ? "finger" : "mouse"} finishes the tutorial by its words`, async ({ page }) => {
      await unpainted(page);
      await page.goto("/tutorial");
      await page.getByRole("button", { name: "Start Gather" }).click();
      const learner = new Learner(page, SEED * 1000 + place, touch);
      for (const lesson of NAMES) {
        await test.step(lesson, async () => {
          await arrive(page, lesson);
          await learner.follow();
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

test.describe("off the path", () => {
  test.beforeEach(({ page }) => unpainted(page));

  /** Gives an order to all the learner's pieces of a kind, as the page would. */
  const order = (moat: Moat, kind: string, order: object) =>
    moat.read(
      ({ world, orders }, { kind, order }) =>
        orders.give(
          order,
          [...world.pieces.values()].filter((piece) => piece.side === 0 && piece.kind === kind),
        ),
      { kind, order },
    );

  async function begin(page: Page, lesson: string): Promise<Learner> {
    await Moat.lesson(page, lesson, { coached: true });
    const learner = new Learner(page, SEED);
    await learner.follow(/./);
    return learner;
  }

  /** Leaves for the list and comes back, with nothing kept in the tab. */
  async function resume(page: Page, lesson: string): Promise<void> {
    await page.goto("/tutorial");
    await page.evaluate(() => sessionStorage.clear());
    await page.getByRole("button", { name: "Resume" }).click();
    const moat = await new Moat(page).until(({ link }, lesson) => link.labels.lesson === lesson && link.table, lesson);
    await expect(async () => {
      await moat.read(({ link }) => link.paused && link.request({ type: "resume" }));
      expect(await moat.read(({ link }) => link.table.status)).toBe("running");
    }).toPass({ intervals: [100, 500] });
  }

  test("a cancelled warrior is asked for again, and a resumed lesson goes on from its step", async ({ page }) => {
    const learner = await begin(page, "build");
    await learner.follow(/Train a warrior/);
    await learner.moat.speed(1);
    await order(learner.moat, "barracks", { do: "train", kind: "melee" });
    await expect(coachOf(page)).toContainText("Your town hall is damaged");
    await order(learner.moat, "barracks", { do: "cancel" });
    await expect(coachOf(page)).toContainText("Train a warrior");
    await resume(page, "build");
    await expect(coachOf(page)).toContainText("Click the barracks");
    await learner.follow();
  });

  test("a learner who wastes the wood and leaves a site is led back", async ({ page }) => {
    const learner = await begin(page, "build");
    for (const x of [1, 5, 9, 13, 27, 31])
      await order(learner.moat, "worker", { do: "build", kind: "farm", to: [x, 21], queue: true });
    await learner.follow(/trees/);
    await learner.follow(/build a barracks/);
    await learner.moat.speed(4);
    await order(learner.moat, "worker", { do: "build", kind: "barracks", to: [23, 21] });
    await learner.moat.until(({ world }) =>
      [...world.pieces.values()].some(({ kind, state }) => kind === "barracks" && !state.planned),
    );
    await order(learner.moat, "worker", { do: "stop" });
    await expect(coachOf(page)).toContainText("unfinished building");
    await learner.follow();
  });

  test("a moat that drifts by a row is a moat, and one with a gap is said to have one", async ({ page }) => {
    const learner = await begin(page, "moat");
    const drifting = [
      [18, 18],
      [19, 18],
      [20, 18],
      [20, 19],
      [21, 19],
      [22, 19],
    ];
    const digTwice = async (cells: number[][]) => {
      for (const queue of [false, true]) await order(learner.moat, "worker", { do: "dig", cells, queue });
    };
    await learner.follow(/twice, then drag/);
    await digTwice(drifting.slice(0, -1));
    await expect(coachOf(page)).toContainText("The pass is still open");
    await digTwice(drifting.slice(-1));
    await expect(coachOf(page)).toContainText("The pass is yours");
    await resume(page, "moat");
    await expect(coachOf(page)).toContainText("The pass is yours");
  });

  test("a lesson says that it is lost when its units die or it is resigned, and starts again", async ({ page }) => {
    const { moat } = await begin(page, "moat");
    const lostMatch = moat.id;
    await order(moat, "ranged", { do: "attack_move", to: [20, 8] });
    await expect(coachOf(page)).toContainText("This lesson is lost");
    await press(page, "Start again");
    await expect(page).not.toHaveURL(`/matches/${lostMatch}`);
    await arrive(page, "moat");
    await moat.resign();
    await (await moat.ended("Defeat")).getByRole("button", { name: "Look" }).click();
    await expect(coachOf(page)).toContainText("The match ended before the lesson did");
    await press(page, "Start again");
    await expect(coachOf(page)).toContainText("Double-click an archer");
  });

  test("the arrow stays in the open when the learner looks away, and Show me looks back", async ({ page }) => {
    const learner = await begin(page, "fight");
    await learner.follow(/under the arrow/);
    for (const corner of [
      [0, 0],
      [47, 0],
      [0, 47],
      [47, 47],
      [18, 22],
    ] as const) {
      await learner.moat.clickMinimap([...corner]);
      const { covered } = await learner.look();
      expect(covered.filter((fault) => /^the arrow is (under|off)/.test(fault))).toEqual([]);
    }
    await learner.moat.clickMinimap([0, 47]);
    await press(page, "Show me");
    expect((await learner.look()).covered).toEqual([]);
  });
});
