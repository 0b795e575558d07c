// Makes the README's animation. The engine plays flood.toml, and the match page draws its views on a clock of our own.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Server, test } from "./harness/index.ts";
import { lowQuality, Moat } from "./harness/moat.ts";

const SCENARIO = "e2e/flood.toml";
const CAMERA = { x: 29, y: 27.5, distance: 29 };
const FRAME_MS = 80;
const FIRST_MS = 600;
const LAST_FRAME_MS = 900;

/** Milliseconds of the match in one frame. It plays at ×2 until the flood has spread, and then at ×4. */
const strideAt = (now: number) => FRAME_MS * (now < 7000 ? 2 : 4);

test.use({ viewport: { width: 896, height: 480 } });

/** The sides that have soldiers left, a minute into a scenario. */
function survivors(server: Server, file: string, scenario: string): number[] {
  writeFileSync(file, scenario.replace(/^ticks = \d+/m, "ticks = 600"));
  const { entities } = JSON.parse(server.run("scenario", file, "--json"));
  const soldiers = Object.values<{ kind: string; side: number }>(entities).filter(({ kind }) =>
    /melee|ranged/.test(kind),
  );
  return [...new Set(soldiers.map(({ side }) => side))];
}

/** Plays the replay through once, undrawn, and keeps its views in the page. */
async function collectViews(moat: Moat): Promise<number> {
  await moat.read(({ link }) => {
    globalThis.moat.renderer.draw = () => false;
    globalThis.views = [];
    link.on("view", (view) => {
      if (view.opening) globalThis.views = [];
      globalThis.views.push(structuredClone(view));
    });
    link.request({ type: "pause" });
    link.request({ type: "speed", speed: 0.5 });
    link.request({ type: "seek", tick: 0 });
  });
  await moat.until(({ world }) => world.tick === 0 && globalThis.views[0]?.opening);
  await moat.read(({ link }) => link.request({ type: "resume" }));
  await moat.until(({ world, link }) => world.tick >= link.playback.length / 2);
  await moat.until(({ world, link }) => world.tick === link.playback.length);
  const ticks = await moat.read(({ link }) => {
    link.leaving = true;
    link.connection.close();
    return globalThis.views.map(({ tick }) => tick);
  });
  expect(ticks, "a view for each tick").toEqual(ticks.map((_, tick) => tick));
  return ticks.length - 1;
}

/** Draws the match as it stood at some milliseconds, and gives a PNG. */
async function frameAt(moat: Moat, now: number): Promise<Buffer> {
  const url = await moat.read(
    ({ world, camera }, { now, x, y, distance }) => {
      const { views, moat } = globalThis;
      const { renderer } = moat;
      for (let view = views[0]; view && view.tick * 100 <= now; view = views[0]) {
        world.update(views.shift(), view.tick * 100);
        world.advance(view.tick * 100);
      }
      world.playhead.speed = 1;
      world.advance(now);
      camera.centreOn(x, y);
      camera.distance = distance;
      Object.assign(renderer, { quality: "high", reducedMotion: false, pacer: undefined });
      Object.getPrototypeOf(renderer).draw.call(renderer, world, camera, { healthBars: "selected" }, now);
      return renderer.canvas.toDataURL();
    },
    { now, ...CAMERA },
  );
  return Buffer.from(url.split(",")[1], "base64");
}

test("a flood turns a battle", async ({ page, server }, info) => {
  // Each frame is drawn in high quality, which takes seconds in software.
  test.slow();
  const scenario = readFileSync(SCENARIO, "utf8");
  const trial = info.outputPath("trial.toml");
  expect(survivors(server, trial, scenario), "with the flood").toEqual([0]);
  expect(survivors(server, trial, scenario.replace(/^.*"dig".*$/m, "")), "without it").toEqual([1]);

  const replay = info.outputPath("flood.rejeu");
  server.run("scenario", SCENARIO, "--replay", replay);
  await lowQuality(page);
  const moat = await Moat.replay(page, replay);
  const lastMs = 100 * (await collectViews(moat));
  const frames: string[] = [];
  for (let now = FIRST_MS; now <= lastMs; now += strideAt(now)) {
    frames.push(info.outputPath(`${now}.png`));
    writeFileSync(frames.at(-1), await frameAt(moat, now));
  }
  const timed = ["-d", String(FRAME_MS), ...frames.slice(0, -1), "-d", String(LAST_FRAME_MS), frames.at(-1)];
  // With no key frame but the first, the file is smaller.
  execFileSync("img2webp", [
    "-kmax",
    "0",
    "-lossy",
    "-q",
    "35",
    "-m",
    "6",
    ...timed,
    "-o",
    "docs/images/moat-flood.webp",
  ]);
});
