import type { Page } from "@playwright/test";
import { figure, skipRasterising, waitForFrames } from "./harness/gallery.ts";
import { expect, expectPresentable, test } from "./harness/index.ts";

test.use({ viewport: { width: 640, height: 720 } });

/** The next frame's pixels, which can be read only until the browser shows them. */
function nextPicture(page: Page): Promise<{ colours: number; sum: number }> {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          const gl = document.querySelector("canvas")?.getContext("webgl2") as WebGL2RenderingContext;
          const bytes = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
          gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
          const pixels = new Uint32Array(bytes.buffer);
          resolve({ colours: new Set(pixels).size, sum: pixels.reduce((sum, pixel) => (sum * 31 + pixel) % 1e12, 0) });
        });
        observer.observe(document.querySelector("#cost") as Element, { attributes: true });
      }),
  );
}

test("the gallery shows every piece, animated, in low quality under software rendering", async ({ page }) => {
  await page.goto("/gallery#demons");
  await expect(page.locator(".roster li")).toHaveCount(44);
  await expect(page.locator("#captions")).toContainText("Portal");
  await expect(page.locator("#cost")).toHaveAttribute("data-level", "low");
  const first = await nextPicture(page);
  expect(first.colours).toBeGreaterThan(1000);
  expect((await nextPicture(page)).sum).not.toBe(first.sum);
  await expectPresentable(page);
});

test("with reduced motion nothing moves, and a lost context brings the same picture back", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/gallery#ground");
  await expect(page.locator(".roster li")).toHaveCount(44);
  const before = await nextPicture(page);
  expect(before.colours).toBeGreaterThan(1000);
  await waitForFrames(page, 3);
  expect(await nextPicture(page)).toEqual(before);

  const loser = await page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((extension) => extension?.loseContext());
  await expect(page.getByRole("alert")).toContainText("graphics card was reset");
  await loser.evaluate((extension) => extension?.restoreContext());
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await nextPicture(page)).toEqual(before);
});

test("each level of quality draws its own picture, with no complaint from WebGL", async ({ page }) => {
  const complaints: string[] = [];
  page.on("console", (message) => /GL_INVALID|INVALID_/.test(message.text()) && complaints.push(message.text()));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/gallery#ground");
  const sums = new Set<number>();
  for (const level of ["high", "medium", "low"]) {
    await page.getByLabel("Graphics").selectOption(level);
    const { colours, sum } = await nextPicture(page);
    expect(colours).toBeGreaterThan(1000);
    sums.add(sum);
  }
  expect(sums.size).toBe(3);
  expect(complaints).toEqual([]);
});

test("1,600 units and every building of every race take under 100 draw calls", async ({ page }) => {
  await skipRasterising(page);
  await page.goto("/gallery#crowd");
  await page.getByLabel("Graphics").selectOption("high");
  await waitForFrames(page, 2);
  const calls = Number(await page.locator("html").getAttribute("data-calls"));
  expect(calls).toBeGreaterThan(2 * 38);
  expect(calls).toBeLessThan(100);
  expect(await figure(page, "triangles")).toBeGreaterThan(1600 * 2 * 200);
});

test("a browser without WebGL2 is told so, and still gets the portraits", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  });
  await page.goto("/gallery");
  await expect(page.getByRole("alert")).toContainText("no WebGL2");
  await expect(page.locator(".roster canvas")).toHaveCount(44);
});
