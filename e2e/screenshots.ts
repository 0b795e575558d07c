// Makes the still pictures in docs/images. Each scene is found by what happens in its match, so it outlasts a change of the bots.

import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { button, openLobby, openSeason, openTour, rideLive } from "./harness/echelon.ts";
import { call, expect, test } from "./harness/index.ts";
import { lowQuality, Moat, recordMatch } from "./harness/moat.ts";

test.use({ serverFlags: ["--countdown=0s"], deviceScaleFactor: 1.25, actionTimeout: 180_000 });

async function save(page: Page, name: string): Promise<void> {
  const path = test.info().outputPath(`${name}.png`);
  await page.screenshot({ path });
  execFileSync("cwebp", ["-quiet", "-q", "72", "-m", "6", "-sharp_yuv", path, "-o", `docs/images/${name}.webp`]);
}

/** Only the frame that is kept is drawn in high quality, which takes seconds in software. */
async function photograph(moat: Moat, name: string): Promise<void> {
  await moat.read(
    () =>
      new Promise((drawn) => {
        const { renderer } = globalThis.moat;
        const draw = renderer.draw.bind(renderer);
        Object.assign(renderer, { quality: "high", pacer: undefined });
        renderer.draw = (...scene) => {
          if (!draw(...scene)) return false;
          renderer.draw = () => false;
          drawn(null);
          return true;
        };
      }),
  );
  await save(moat.page, name);
}

/** Pauses a replay at a tick. */
async function seek(moat: Moat, tick: number): Promise<void> {
  await moat.read(({ link }, tick) => {
    link.request({ type: "pause" });
    link.request({ type: "seek", tick });
  }, tick);
  await moat.until(({ link, world }, tick) => link.paused && world.tick === tick, tick);
}

/** Plays the 20 seconds in which both sides lose the most soldiers, and gives the tick at which most of both are fighting. */
async function heightOfBattle(moat: Moat): Promise<number> {
  const { sides } = await call(moat.page, "GET", `/api/replays/${moat.id}/report`);
  const lost = ({ samples }, at: number) => samples[at].soldiers - (samples[at + 1] ?? samples[at]).soldiers;
  const losses = sides[0].samples.slice(0, -1).map((_, at) => Math.min(...sides.map((side) => lost(side, at))));
  const { tick } = sides[0].samples[losses.indexOf(Math.max(...losses))];
  await seek(moat, tick - 100);
  return moat.read(
    ({ world, link }, end) =>
      new Promise((found) => {
        let best = { tick: 0, fighters: -1 };
        link.on("view", () => {
          const fighting = [...world.pieces.values()].filter(({ state }) => state.doing === "fighting");
          const first = fighting.filter(({ side }) => side === 0).length;
          const fighters = Math.min(first, fighting.length - first);
          if (fighters > best.fighters) best = { tick: world.tick, fighters };
          if (world.tick >= end) found(best.tick);
        });
        link.request({ type: "resume" });
      }),
    tick + 200,
  );
}

test("Echelon: the draft room", async ({ page }) => {
  const { path, address } = await openLobby(page);
  await call(page, "POST", `${path}/launch`);
  await page.goto(address);
  for (let picks = 0; picks <= 5; picks++) {
    await expect(page.locator("#squad-count")).toHaveText(new RegExp(`^${picks} `));
    await page.locator("#advance:enabled, #staffPick:enabled").first().waitFor();
    if (await page.locator("#advance").isEnabled()) await page.locator("#advance").click();
    await expect(page.locator("h1")).toHaveText("Your pick");
    if (picks < 5) await page.locator("#staffPick").click();
  }
  for (const row of [6, 4]) {
    await page.locator(".riders tbody th").nth(row).click();
    await page.keyboard.press("KeyQ");
  }
  await page.locator(".riders tbody th").nth(2).click();
  await save(page, "echelon-draft");
});

test("Echelon: a mountain stage", async ({ page }) => {
  await openTour(page, "mountain");
  await rideLive(page);
  const left = page.locator("#to-go b");
  while (Number.parseFloat(await left.innerText()) > 5) {
    const before = await left.innerText();
    await button(page, "Next decision").click();
    await expect(left).not.toHaveText(before);
  }
  await page.getByRole("checkbox").first().check();
  // The camera and the riders glide to their places.
  await page.waitForTimeout(2500);
  await save(page, "echelon-race");
});

test("Echelon: the market", async ({ page }) => {
  const path = await openSeason(page);
  const office = path.replace(/season$/, "office");
  // The drafted riders' contracts end with the second season.
  await call(page, "POST", `${path}/pace`, { race: 0, pace: "end" });
  await call(page, "POST", `${office}/pace`, { now: (await call(page, "GET", office)).office.now, pace: "winter" });
  await call(page, "POST", `${path}/pace`, { race: 0, pace: "end" });
  await page.reload();
  await button(page, "Open the market").click();
  await button(page, "Have the staff make offers").click();
  await expect(page.getByRole("button", { name: /^Change the offer/ }).first()).toBeVisible();
  await page.setViewportSize({ width: 1280, height: 960 });
  await page.reload();
  await expect(page.getByRole("group", { name: "Contracts that end" })).toBeVisible();
  await save(page, "echelon-market");
});

test("Moat: digging", async ({ page }) => {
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
  await moat.trace([23, 22], [23, 25]);
  await photograph(moat, "moat-digging");
});

test("Moat: a Monument, in the viewer", async ({ page, server }, info) => {
  const match = ["--bots=racer,easy", "--races=elves,dwarves", "--seed=3", "--size=96"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  await seek(moat, (await moat.read(({ link }) => link.playback.length)) - 900);
  await moat.until(({ world, camera }) => {
    const monument = [...world.pieces.values()].find(({ kind }) => kind === "monument");
    const inland = (at: number, margin: number) => Math.min(Math.max(at, margin), world.size - margin);
    if (monument) camera.centreOn(inland(monument.x, 16), inland(monument.y - 1, 7));
    return monument;
  });
  await photograph(moat, "moat-replay");
});

test("Moat: a battle between two bots, taken over", async ({ page, server }, info) => {
  const match = ["--bots=hard,hard", "--races=humans,demons", "--seed=2", "--size=96", "--minutes=20"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  await seek(moat, (await heightOfBattle(moat)) - 5);
  const defender = await moat.read(({ world, camera }) => {
    const pieces = [...world.pieces.values()];
    const fighting = pieces.filter(({ state }) => state.doing === "fighting");
    const median = (axis) => fighting.map((piece) => piece[axis]).sort((a, b) => a - b)[fighting.length >> 1];
    const [x, y] = [median("x"), median("y")];
    camera.centreOn(x, y + 1);
    const distance = (piece) => Math.hypot(piece.x - x, piece.y - y);
    return pieces.filter(({ kind }) => kind === "town_hall").sort((a, b) => distance(a) - distance(b))[0].side;
  });

  await button(page, "Take over").click();
  await page.getByLabel("Your side").selectOption(String(defender));
  await page.getByLabel("The bots").selectOption("hard");
  await button(page, "Play from here").click();
  await moat.until(({ link }) => link.role === "player");
  await moat.speed(0.25);
  await moat.read(({ selection, world }) => {
    const own = [...world.pieces.values()].filter(({ side }) => side === world.side);
    selection.set(own.filter(({ kind }) => kind === "worker").slice(0, 1));
  });
  await page.mouse.move(640, 20);
  await moat.press("PageUp", "PageUp", "KeyP");
  await moat.running();
  await expect(page.getByRole("region", { name: "Commands" })).toBeVisible();
  await photograph(moat, "moat-battle");
});

test("Moat: the notes of the example bot", async ({ page, server }, info) => {
  const match = ["--bots=exec:examples/python/bot.py,easy", "--races=demons,humans", "--size=96", "--turn-time=0"];
  await lowQuality(page, { motion: "full" });
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  await seek(moat, (await moat.read(({ link }) => link.playback.length)) - 200);
  await button(page, "goal").click();
  await moat.press("PageUp");
  await photograph(moat, "bot-notes");
});
