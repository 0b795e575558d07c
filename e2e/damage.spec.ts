import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, expectPresentable, type Server, test } from "./harness/index.ts";

/** Gives the journal file that holds a match's entries. */
function journalOf(server: Server, match: string) {
  const streams = join(server.data, "bus/jetstream/$G/streams");
  const files = readdirSync(streams, { recursive: true, encoding: "utf8" }).filter((name) =>
    /JOURNAL.*blk$/.test(name),
  );
  const path = files.map((name) => join(streams, name)).find((path) => readFileSync(path).includes(match)) as string;
  return { path, size: readFileSync(path).length };
}

test("a draft that loses its last moves says so once, and goes on", async ({ page, server, consoleErrors }) => {
  consoleErrors.allow();
  await page.goto("/echelon");
  await page.getByRole("button", { name: "Draft alone" }).click();
  await page.locator("#focus-gc").check();
  await page.locator("#next").click();
  await page.locator(".brands input").first().check();
  await page.locator("#next").click();
  await page.locator("#code").fill("mine");
  await page.locator("#next").click();
  await page.getByRole("button", { name: "Found the team" }).click();
  await page.getByRole("button", { name: "Start the draft" }).click();
  const available = page.locator("#available");
  await expect(available).toHaveText("612 available of 612");
  await page.keyboard.press("n");
  await expect(available).toHaveText("611 available of 612");
  const proved = journalOf(server, /echelon\/(\w+)/.exec(page.url())?.[1] as string);
  await page.keyboard.press("n");
  await expect(available).toHaveText("610 available of 612");

  await server.kill();
  truncateSync(proved.path, proved.size);
  await server.start();
  await expect(page.locator("#rewound")).toContainText("storage was damaged");
  await expect(available).toHaveText("611 available of 612");
  expect(server.log).toContain("goes back to its last move");
  await expectPresentable(page);
  await page.keyboard.press("n");
  await expect(available).toHaveText("610 available of 612");

  await page.getByRole("button", { name: "Got it" }).click();
  await page.reload();
  await expect(available).toHaveText("610 available of 612");
  await expect(page.locator("#rewound")).toBeHidden();
});
