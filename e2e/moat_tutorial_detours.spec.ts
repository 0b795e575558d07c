import type { Page } from "@playwright/test";
import { expect, test } from "./harness/index.ts";
import { arrive, coachOf, Learner, press } from "./harness/learner.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });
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
  const learner = new Learner(page, 1);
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

test("workers who are still drawn where a building stands are not cut off", async ({ page }) => {
  const learner = await begin(page, "build");
  await learner.moat.read((game) => {
    const pieces = [...game.world.pieces.values()];
    const { x, y } = pieces.find(({ kind }) => kind === "town_hall");
    for (const piece of pieces) if (piece.isUnit) Object.assign(piece, { x, y });
    game.emit("refresh");
  });
  expect((await learner.look()).state).toBe("asking");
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
  const { key } = await learner.look();
  await learner.moat.press(key.toLowerCase(), key.toLowerCase());
  await expect(coachOf(page)).toContainText("Now drag across the marked cells");
  await learner.moat.press("Escape");
  await digTwice(drifting.slice(0, -1));
  await expect(coachOf(page)).toContainText("The pass is still open");
  await digTwice(drifting.slice(-1));
  await expect(coachOf(page)).toContainText("The pass is yours");
  await resume(page, "moat");
  await expect(coachOf(page)).toContainText("The pass is yours");
});

test("a channel that lies higher than the river's dug bed is to be dug again", async ({ page }) => {
  const learner = await begin(page, "flood");
  for (const columns of [[10], [11, 12, 13, 14]])
    await order(learner.moat, "worker", { do: "dig", cells: columns.map((x) => [x, 20]), queue: true });
  await learner.moat.until(({ world: { ground } }) => [11, 12, 13, 14].every((x) => ground.rise(ground.index(x, 20))));
  await learner.follow(/beside the lava/);
  expect(learner.tasks.join()).toContain("drag across the marked cells");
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

test("a gate is asked for beside a tower that stands in its way", async ({ page }) => {
  const learner = await begin(page, "rampart");
  await order(learner.moat, "worker", { do: "build", kind: "tower", to: [19, 19] });
  const wall = [17, 18, 19, 20, 21, 22, 23].map((x) => [x, 21]);
  for (const cells of [wall, wall]) await order(learner.moat, "worker", { do: "raise", cells, queue: true });
  await learner.follow(/build a gate/);
  const { target, cell } = await learner.look();
  const [towerX] = await learner.moat.pixel((await learner.moat.own("tower"))[0]);
  expect(Math.abs(target[0] - towerX)).toBeGreaterThan(2 * cell);
});

test("a gate in a rampart that is too thick for it is dug free", async ({ page }) => {
  const learner = await begin(page, "rampart");
  const wall = [17, 18, 19, 20, 21, 22, 23].flatMap((x) => [
    [x, 21],
    [x, 20],
  ]);
  for (const queue of [false, true]) await order(learner.moat, "worker", { do: "raise", cells: wall, queue });
  await learner.follow(/build a gate/);
  await order(learner.moat, "worker", { do: "build", kind: "gate", to: [19, 21] });
  await expect(coachOf(page)).toContainText("thicker than the gate");
  await learner.follow(/marked dam/);
});
