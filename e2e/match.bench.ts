import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./harness/chromium.ts";
import { expect, test } from "./harness/index.ts";
import { heapMegabytes } from "./harness/measure.ts";
import { Moat, recordMatch, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

const STARTS = 7;
/** A browser that has just opened is still starting its own services. */
const SETTLE_MS = 2000;
const CROWD = 1600;
const TIMED_FRAMES = 100;
const REPLAY_MINUTES = 40;

/** A stranger's visit, in a new browser with empty caches. It ends once the server has journaled a worker's order. */
async function firstVisit(address: string): Promise<{ milliseconds: number; kilobytes: number }> {
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const session = await page.context().newCDPSession(page);
  let bytes = 0;
  session.on("Network.loadingFinished", ({ encodedDataLength }) => {
    bytes += encodedDataLength;
  });
  session.on("Network.webSocketFrameReceived", ({ response }) => {
    bytes += response.payloadData.length;
  });
  await session.send("Network.enable");
  await page.waitForTimeout(SETTLE_MS);

  const start = performance.now();
  await page.goto(address);
  const play = await page.evaluate(() => document.querySelector(".play").getBoundingClientRect().toJSON());
  await page.mouse.click(play.x + play.width / 2, play.y + play.height / 2);
  const moat = await new Moat(page).running();
  await moat.until(() => globalThis.moat.renderer.statistics.frames > 0);
  await moat.click((await moat.own("worker"))[0]);
  await moat.until(() => document.querySelector(".command-card").checkVisibility());
  await moat.press("KeyX");
  await moat.until(({ link }) => link.connection.unacknowledged === 0);
  const milliseconds = Math.round(performance.now() - start);
  await moat.until(({ selection }) => selection.pieces[0].state.tasks?.[0].do === "hold");
  await browser.close();
  return { milliseconds, kilobytes: Math.round(bytes / 1000) };
}

test("from the address to commanding a worker", async ({ server }) => {
  const visits = [];
  while (visits.length < STARTS) visits.push(await firstVisit(server.url));
  const times = visits.map(({ milliseconds }) => milliseconds);
  const median = times.toSorted((a, b) => a - b)[STARTS >> 1];
  const most = Math.max(...visits.map(({ kilobytes }) => kilobytes));
  console.log(`two clicks, a median of ${median} ms (${times.join(", ")}), at most ${most} kB`);
});

test("the whole page's script, with 1,600 units walking and 200 selected", async ({ page }) => {
  await page.setViewportSize(SMALL_SCREEN);
  await unpainted(page, { quality: "high", motion: "full" });
  await page.addInitScript(() => {
    Object.assign(globalThis, { frameTimes: [], viewTimes: [] });
    const nextFrame = requestAnimationFrame;
    const drawn = () => globalThis.moat?.renderer.statistics.frames;
    globalThis.requestAnimationFrame = (draw) =>
      nextFrame((now) => {
        const [start, before] = [performance.now(), drawn()];
        draw(now);
        if (drawn() > before) globalThis.frameTimes.push(performance.now() - start);
      });
  });
  const moat = await Moat.solo(page, { size: 288 });
  // No match starts with a crowd, so this one is paused and its page is fed views as a socket would.
  await moat.press("KeyP");
  await moat.until(({ link }) => link.paused);
  await moat.read(({ link, world }, count) => {
    const [x, y] = world.opening.home.map((cells) => Math.max(0, cells - 16) * 32);
    const entities = Array.from({ length: count }, (_, at) => ({
      ...{ id: 1000 + at, side: at < 200 ? 0 : 1, kind: at % 2 ? "melee" : "ranged", hp: 60, max_hp: 100 },
      ...{ x: x + (at % 40) * 25, y: y + Math.floor(at / 40) * 25, doing: "walking" },
      ...(at < 200 && { sight: 9, tasks: [{ do: "move", to: world.opening.home }] }),
    }));
    link.emit("view", { tick: world.tick + 1, entities });
    setInterval(() => {
      const moves = entities.flatMap(({ id }) => [id, world.tick % 20 < 10 ? 8 : -8, 0]);
      const start = performance.now();
      link.emit("view", { tick: world.tick + 1, moves });
      globalThis.viewTimes.push(performance.now() - start);
    }, 100);
  }, CROWD);
  await moat.press("Comma");
  await page.mouse.move(450, 200);

  const frames = () => page.evaluate(() => globalThis.frameTimes.length);
  await expect
    .poll(frames, { timeout: 200_000, intervals: [1000] })
    .toBeGreaterThan((await frames()) + 2 * TIMED_FRAMES);
  const median = (times: number[]) => {
    const latest = times.slice(-TIMED_FRAMES).sort((a, b) => a - b);
    return latest[latest.length >> 1].toFixed(1);
  };
  const [frameTimes, viewTimes] = await page.evaluate(() => [globalThis.frameTimes, globalThis.viewTimes]);
  console.log(`median script time: ${median(frameTimes)} ms a frame, ${median(viewTimes)} ms a view`);
});

test("memory over a replay of 40 minutes", async ({ page, context, server }, info) => {
  await page.setViewportSize(SMALL_SCREEN);
  await unpainted(page);
  // No building can be hurt and no Monument wins, so the bots fight to the last minute.
  const harmless = ["worker", "melee", "ranged", "tower"].map((kind) => `${kind}.against_buildings = 0`);
  const tuning = info.outputPath("endless.toml");
  writeFileSync(tuning, [...harmless, "monument.hold_time = 3600"].join("\n"));
  const match = ["--bots=normal,normal,normal,normal", `--tuning=${tuning}`, `--minutes=${REPLAY_MINUTES}`];
  const moat = await Moat.replay(page, recordMatch(server, info, ...match));
  const session = await context.newCDPSession(page);
  const length = await moat.read(({ link }) => link.playback.length);
  expect(length, "the bots' match must last to its limit").toBe(REPLAY_MINUTES * 600);
  await moat.speed(32);
  for (let eighth = 1; eighth <= 8; eighth++) {
    await moat.until(({ world }, tick) => world.tick >= tick, (length * eighth) / 8);
    await moat.read(({ world, camera }) => {
      const fighter = [...world.pieces.values()].find(({ state }) => state.doing === "fighting");
      if (fighter) camera.centreOn(fighter.x, fighter.y);
    });
    const { nodes } = await heapMegabytes(session).then(() => session.send("Memory.getDOMCounters"));
    const [minute, pieces] = await moat.read(({ world }) => [Math.round(world.tick / 600), world.pieces.size]);
    console.log(`minute ${minute}: ${await heapMegabytes(session)} MB, ${nodes} DOM nodes, ${pieces} pieces`);
  }
});
