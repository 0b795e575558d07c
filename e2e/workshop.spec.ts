import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { HOST } from "./harness/chromium.ts";
import { expect, expectAccessible, expectPresentable, test } from "./harness/index.ts";
import { Moat, recordMatch, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN });

const TALKER = `
import json, sys
for line in sys.stdin:
    tick = json.loads(line)["tick"]
    marks = [{"at": [24, 24], "to": [30, 20], "radius": 3, "text": "<b>ford</b>"}]
    print(json.dumps({"note": f"plan {tick // 100}", "marks": marks} if tick < 300 else {}), flush=True)
`;

test("replay view shows a bot's notes and marks, and leaves nothing behind", async ({ page, server }, info) => {
  const [talker, scratch] = [info.outputPath("talker.py"), info.outputPath("scratch")];
  writeFileSync(talker, TALKER);
  mkdirSync(scratch);
  const flags = ["--size=48", "--minutes=1", "--seed=2", "--turn-time=0"];
  const file = recordMatch(server, info, `--bots=exec:python3 ${talker},idle`, ...flags);
  // The variable of a real server, which the viewer must not read.
  const env = { ...process.env, TMPDIR: scratch, REJEU_DATABASE: "mysql://" };
  const viewer = spawn(process.env.REJEU_BINARY as string, ["replay", "view", "--no-open", file], { env });
  const exit = once(viewer, "exit");
  try {
    const [line] = await once(createInterface(viewer.stdout), "line");
    await unpainted(page);
    await page.goto(`${line.replace("viewing at ", "").replace("127.0.0.1", HOST)}?t=250`);
    const moat = new Moat(page);
    const notes = page.getByRole("region", { name: "Bots’ notes" });
    const marks = page.locator("canvas.bot-marks");
    const inked = () =>
      marks.evaluate((canvas: HTMLCanvasElement) =>
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      );

    await expect(notes.getByRole("listitem")).toHaveText([/0:20plan 2/, /0:10plan 1/, /0:00plan 0/]);
    await notes.getByRole("button", { name: "<b>ford</b>" }).click();
    await moat.until(({ camera }) => camera.x === 24.5);
    await expect.poll(inked).toBe(true);
    await expectAccessible(page);

    await page.getByRole("slider").fill("50");
    await expect(notes.getByRole("listitem")).toHaveText([/plan 0/]);
    await notes.getByRole("button", { name: "Marks" }).click();
    await expect(marks).toBeHidden();
    await notes.getByRole("button", { name: "Marks" }).click();
    await expect(marks).toBeVisible();

    await page.getByRole("slider").fill("400");
    await expect(marks).toBeHidden();
    await expect(notes.locator(".current")).toHaveCount(0);
    await page.locator("[data-side='1']").click();
    await expect(notes).toBeHidden();
    await page.goto("about:blank");
  } finally {
    viewer.kill("SIGINT");
  }
  expect(await exit).toEqual([0, null]);
  expect(readdirSync(scratch)).toEqual([]);
});

test("the ladder of bots shows the built-in levels before anyone has played", async ({ page }) => {
  await page.goto("/ladder");
  await page.getByRole("link", { name: "Bots", exact: true }).click();
  await expect(page.locator("tbody tr")).toHaveText([/Hard.*1600/s, /Normal.*1200/s, /Easy.*800/s]);
  await expectPresentable(page);
});
