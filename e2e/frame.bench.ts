import { figure, skipRasterising, waitForFrames } from "./harness/gallery.ts";
import { test } from "./harness/index.ts";
import { heapMegabytes, scriptSeconds } from "./harness/measure.ts";

const WARM_UP_FRAMES = 120;
/** The gallery gives the median of this many. */
const TIMED_FRAMES = 120;
const LONG_RUN_FRAMES = 600;

// The picture keeps its shape at any size, so a small one has as much in it.
test.use({ viewport: { width: 480, height: 720 } });

test("script time, draw calls and memory with 1,600 units on screen", async ({ page, context }) => {
  const report = async (what: string) =>
    console.log(
      `${what}: ${await figure(page, "milliseconds")} ms of script a frame, ${await figure(page, "draw-calls")} draw calls, ${await figure(page, "triangles")} triangles`,
    );
  await skipRasterising(page);
  await page.goto("/gallery#crowd");
  await page.getByLabel("Graphics").selectOption("high");
  await waitForFrames(page, WARM_UP_FRAMES + TIMED_FRAMES);
  await report("still camera");

  const goal = (await figure(page, "frames")) + TIMED_FRAMES;
  for (let press = 0; (await figure(page, "frames")) < goal; press++) {
    await page.locator("#stage").press((press + 3) % 12 < 6 ? "ArrowRight" : "ArrowLeft");
  }
  await report("moving camera");

  const session = await context.newCDPSession(page);
  const before = await heapMegabytes(session);
  // Processor time holds good on a busy machine. It counts all of the page, down to making up the views and reading them.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const [firstFrame, firstSecond] = [await figure(page, "frames"), await scriptSeconds(session)];
  await waitForFrames(page, LONG_RUN_FRAMES);
  const spent = ((await scriptSeconds(session)) - firstSecond) / ((await figure(page, "frames")) - firstFrame);
  console.log(`all scripts of the page: ${(spent * 1000).toFixed(1)} ms of processor time a frame`);
  console.log(`memory: ${before} MB, then ${await heapMegabytes(session)} MB after ${LONG_RUN_FRAMES} more frames`);
});
