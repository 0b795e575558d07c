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
 * Stands in for a graphics card: every call is made, but draws no instance, and frames are not held back as they are in
 * software, where one of 1,600 units takes seconds. The last frame's count of calls is kept on the root element.
 */
export async function skipRasterising(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const context = WebGL2RenderingContext.prototype;
    const { drawElementsInstanced, getParameter } = context;
    let calls = 0;
    const endFrame = () => {
      document.documentElement.dataset.calls = String(calls);
      calls = 0;
    };
    context.drawElementsInstanced = function (mode, count, type, offset) {
      if (calls === 0) queueMicrotask(endFrame);
      calls++;
      drawElementsInstanced.call(this, mode, count, type, offset, 0);
    };
    context.getParameter = function (name) {
      return name === this.RENDERER ? "a graphics card" : getParameter.call(this, name);
    };
    context.clear = context.blitFramebuffer = () => {};
  });
}
