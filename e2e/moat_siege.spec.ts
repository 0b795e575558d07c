import type { Page, TestInfo } from "@playwright/test";
import { Fluid, Marks } from "../web/src/moat/view.ts";
import { call, expect, test } from "./harness/index.ts";
import { Moat, type Place, SMALL_SCREEN, unpainted } from "./harness/moat.ts";
import { type Land, play, SIZE } from "./harness/scenario.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

const DAM: Place = [11, 11];
const ENEMY_WALL: Place = [24, 12];
const ENEMY_TRENCH: Place = [9, 18];

/** A pond on a height in the north-west, behind a dam, and a stretch of the enemy's rampart in the east. */
const land: Land = (x, y) => {
  if (x >= 7 && x <= 10 && y >= 9 && y <= 11)
    return { altitude: 10, fluid: Fluid.water, marks: Marks.bed | (x + y === 16 ? Marks.source : 0) };
  if (x <= 11 && y <= 12) return { altitude: 11, raised: Number(x === DAM[0] && y === DAM[1]) };
  return { altitude: 9, raised: y === ENEMY_WALL[1] && x >= 22 && x <= 26 ? 2 : 0, builder: 1 };
};

interface Script {
  ticks: number;
  sides?: object[];
  entities: object[];
  orders: object[];
}

/** Takes over the first side of a scenario on that land, at its end. */
async function takeOver(page: Page, info: TestInfo, script: Script): Promise<Moat> {
  const file = info.outputPath("siege.rejeu");
  const halls = [
    { name: "home", side: 0, kind: "town_hall", at: [14, 24] },
    { name: "far", side: 1, kind: "town_hall", at: [27, 1] },
  ];
  play(land, { ...script, entities: [...halls, ...script.entities] }, "--replay", file);
  await unpainted(page);
  const moat = await Moat.replay(page, file);
  const { id } = await call(page, "POST", `/api/replays/${moat.id}/takeover`, {
    tick: script.ticks - 1,
    side: 0,
    bot: "idle",
  });
  await page.goto(`/matches/${id}`);
  await moat.until(({ link }) => link.role === "player");
  await moat.press("KeyP");
  await moat.running();
  await moat.clickMinimap([17, 17]);
  return moat;
}

const workers = [14, 15, 16, 17].map((x) => ({ name: `worker${x}`, side: 0, kind: "worker", at: [x, 18] }));
const catapult = { name: "catapult", side: 0, kind: "catapult", at: [18, 13] };
const digger = { name: "digger", side: 1, kind: "worker", at: [8, 18] };
const digging = [{ tick: 0, side: 1, do: "dig", units: ["digger"], cells: [17, 18, 19].map((y) => [9, y]) }];

test("a rampart with a gate, and a catapult that breaks a wall and a dam", async ({ page }, info) => {
  const moat = await takeOver(page, info, { ticks: 200, entities: [...workers, catapult, digger], orders: digging });
  const rise = (cell: Place) => moat.read(({ world }, index) => world.ground.rise(index), cell[1] * SIZE + cell[0]);
  const [hint, label] = [page.locator(".tool-hint"), page.locator(".pointer-label")];
  await moat.speed(16);

  await test.step("the enemy's trench takes no gate", async () => {
    await moat.press("Shift+Period", "KeyX");
    await moat.hover(ENEMY_TRENCH);
    await expect(label).toContainText("That moat or rampart is another team’s.");
    await expect(hint).toContainText("There is none in view.");
  });

  await test.step("a ring is drawn from corner to corner, with its cost", async () => {
    await moat.press("KeyV", "Tab", "Tab");
    await expect(page.getByRole("button", { name: "Ring" })).toHaveAttribute("aria-pressed", "true");
    await moat.trace([13, 16], [19, 20]);
    await expect(hint).toContainText(/20 cells, \d+ stone, about \d+ s/);
    await expect(label).toContainText("you will need a gate");
    await page.mouse.up();
    await moat.until(({ selection }) => selection.pieces[0].state.tasks);
    await moat.until(({ selection }) => selection.pieces.every(({ state }) => !state.tasks));
    expect([await rise([13, 16]), await rise([16, 20]), await rise([16, 18])]).toEqual([2, 2, 0]);
  });

  await test.step("a gate snaps to the wall, and lets its team through", async () => {
    await moat.press("KeyX");
    await expect(hint).toContainText("click a marked stretch");
    await moat.click([21, 18]);
    await expect(page.getByRole("log")).toContainText("Built: Gate");
    expect(await moat.own("gate")).toMatchObject([{ x: 19.5, y: 18.5 }]);
    for (const x of [15, 24]) {
      await moat.rightClick([x, 18]);
      await moat.until(({ selection }, x) => selection.pieces.every((piece) => Math.abs(piece.x - x) < 3), x);
    }
  });

  await test.step("a catapult shows both its ranges, and a right click aims it at the enemy's wall", async () => {
    await moat.press("Comma");
    await moat.until(() => globalThis.moat.overlay().ranges.filter(({ radius }) => radius > 0).length === 2);
    await page.getByRole("region", { name: "Selection" }).getByRole("button").hover();
    await expect(page.getByRole("tooltip")).toContainText("Loses to: warriors");
    await moat.rightClick(ENEMY_WALL);
    await expect.poll(() => rise(ENEMY_WALL)).toBe(0);
  });

  await test.step("a dam shows its flood, and lets it go", async () => {
    // At a higher speed, a stone can be thrown and land between two views.
    await moat.speed(2);
    await moat.hover(DAM);
    await expect(label).toContainText("A dam.");
    await moat.press("KeyV");
    await moat.until(() => globalThis.moat.overlay().wetted.length > 40);
    await moat.click(DAM);
    await expect(page.getByRole("log")).toContainText("has broken a dam");
    expect(await page.getByRole("log").innerText()).not.toContain("under fire");
  });
});

test("a fight nearby hides no other alarm, and a rampart that runs out of stone says so", async ({ page }, info) => {
  const entities = [
    ...workers,
    { name: "guard", side: 0, kind: "melee", at: [28, 20] },
    { name: "foe", side: 1, kind: "melee", at: [29, 20] },
    { name: "raider", side: 1, kind: "ranged", at: [1, 30] },
  ];
  const orders = [
    { tick: 0, side: 0, do: "raise", units: workers.map(({ name }) => name), cells: [14, 15, 16].map((x) => [x, 17]) },
    { tick: 0, side: 1, do: "attack_move", units: ["raider"], to: [13, 26] },
  ];
  const sides = [{ race: "humans", stock: { stone: 3 } }, { race: "elves" }];
  await takeOver(page, info, { ticks: 10, sides, entities, orders });
  const log = page.getByRole("log");
  await Promise.all(
    ["Your soldiers are fighting.", "Your base is under attack!", "Out of stone"].map((text) =>
      expect(log).toContainText(text),
    ),
  );
});

test("classic shows no rampart, gate, catapult or counter", async ({ page }) => {
  await unpainted(page);
  await page.goto("/manual");
  await expect(page.getByRole("heading", { name: "What beats what" })).toBeVisible();
  await page.getByRole("link", { name: "Classic" }).click();
  await expect(page.getByRole("link", { name: "Classic" })).toHaveAttribute("aria-current", "true");
  expect(await page.locator("main").innerText()).not.toMatch(/catapult|rampart|\bgate|\bdam\b/i);

  const tuning = Number(new URL(page.url()).searchParams.get("tuning"));
  const moat = await Moat.solo(page, { tuning });
  await moat.press("Shift+Period");
  const card = page.getByRole("region", { name: "Commands" });
  await expect(card.getByRole("button", { name: "Hold position" })).toBeVisible();
  await expect(card.getByRole("button", { name: /Raise|Gate/ })).toHaveCount(0);
  await moat.press("F10");
  await page.getByRole("button", { name: "Controls" }).click();
  await expect(page.getByRole("dialog", { name: "Controls" })).not.toContainText(/Raise|Gate|Bombard|Catapult/);
});
