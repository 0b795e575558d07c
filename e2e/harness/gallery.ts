import { expect, type Page } from "@playwright/test";

/** A figure that the gallery keeps of its last frame, such as "frames" or "draw-calls". */
export async function figure(page: Page, name: string): Promise<number> {
  return Number(await page.locator("#cost").getAttribute(`data-${name}`));
}

export async function waitForFrames(page: Page, count: number): Promise<void> {
  const goal = (await figure(page, "frames")) + count;
  await expect.poll(() => figure(page, "frames"), { timeout: 170_000, intervals: [100] }).toBeGreaterThanOrEqual(goal);
}

/**
 * Leaves a graphics card's work undone: calls are still made, but for no instance. In software, a frame of 1,600 units
 * takes seconds and every core. The count of calls between two frames is kept on the page's root element.
 */
export async function skipRasterising(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const context = WebGL2RenderingContext.prototype;
    const { drawElementsInstanced, fenceSync } = context;
    let calls = 0;
    context.drawElementsInstanced = function (mode, count, type, offset) {
      calls++;
      drawElementsInstanced.call(this, mode, count, type, offset, 0);
    };
    context.fenceSync = function (condition, flags) {
      document.documentElement.dataset.calls = String(calls);
      calls = 0;
      return fenceSync.call(this, condition, flags);
    };
    context.clear = context.blitFramebuffer = () => {};
  });
}
