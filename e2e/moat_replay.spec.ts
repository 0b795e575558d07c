import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectPresentable, test } from "./harness/index.ts";
import { Moat, recordMatch, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

test("a replay is uploaded, explored, shared, downloaded and taken over", async ({ page, server }, info) => {
  const file = readFileSync(recordMatch(server, info, "--bots=racer,idle", "--size=64"));
  const moat = new Moat(page);
  const upload = (buffer: Buffer) =>
    page.locator("#file").setInputFiles({ name: "duel.rejeu", mimeType: "application/octet-stream", buffer });
  const at = (tick: number) => moat.until(({ world }, tick) => world.tick === tick, tick);
  const sidesSeen = async () => [...new Set((await moat.pieces()).map(({ side }) => side))].sort();
  const positions = () =>
    moat.read(({ world }) => [...world.pieces.values()].map(({ state }) => [state.kind, state.x, state.y]).sort());
  const slider = page.getByRole("slider");
  await unpainted(page);

  await page.goto("/replays");
  await upload(file.subarray(0, file.length / 2));
  await expect(page.getByRole("alert")).toContainText(/duel.rejeu.*(truncated|cut short)/);
  await upload(file);
  await moat.until(({ world }) => world.tick > 0);
  const replay = moat.id;

  await test.step("seeking both ways comes back to the same picture", async () => {
    await moat.press("Space");
    await moat.until(({ link }) => link.paused);
    await slider.fill("1500");
    await at(1500);
    const before = await positions();
    await moat.press("KeyJ", "KeyJ", "KeyL", "KeyJ", "KeyJ");
    await at(1200);
    await slider.fill("1400");
    await page.getByRole("button", { name: "Forward 10 s" }).click();
    await at(1500);
    expect(await positions()).toEqual(before);
    await expectAccessible(page);
  });

  await test.step("any side's fog, or none", async () => {
    await slider.fill("10");
    await at(10);
    await page.locator("[data-side='1']").click();
    await expect.poll(sidesSeen).toEqual([1]);
    await moat.until(({ world }) => world.ground.explored.includes(0));
    await page.getByRole("button", { name: "No fog" }).click();
    await expect.poll(sidesSeen).toEqual([0, 1]);
  });

  await test.step("graphs lead to a moment, and a link brings it back", async () => {
    await page.getByRole("button", { name: "Graphs" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Workers" }).click();
    await page.getByRole("img", { name: "Workers" }).click();
    await moat.until(({ world }) => world.tick > 1000);
    const tick = await moat.tick();
    await page.getByRole("button", { name: "Copy a link" }).click();
    await expect(page).toHaveURL(new RegExp(`t=${tick}&side=-1`));
    await page.reload();
    await moat.until(({ link }) => link.paused);
    await at(tick);
  });

  await test.step("the Monument counts down to the end, at ×32", async () => {
    await slider.fill(String((await moat.read(({ link }) => link.playback.length)) - 600));
    await expect(page.getByRole("button", { name: "Bot (Monument racer) wins in 1:00" })).toBeVisible();
    await moat.speed(32);
    await moat.press("Space");
    await expect(page.getByText("The Monument held.")).toBeVisible();
  });

  await test.step("a side is taken over", async () => {
    await slider.fill("900");
    await at(900);
    await page.getByRole("button", { name: "Take over" }).click();
    await page.getByLabel("Your side").selectOption("1");
    await page.getByRole("button", { name: "Play from here" }).click();
    await moat.until(({ link, world }) => link.role === "player" && world.side === 1 && world.tick === 900);
    await moat.press("KeyP");
    await moat.until(({ world }) => world.tick > 900);
  });

  await test.step("the list offers the file again, and deletes it", async () => {
    await page.goto("/replays");
    await expect(page.getByRole("link", { name: "Watch" })).toHaveAttribute("href", `/matches/${replay}/replay`);
    await expectPresentable(page);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    expect(JSON.parse(server.run("replay", "verify", "--json", await (await download).path())).ticks).toBeGreaterThan(
      1500,
    );
    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(page.getByText("No replay yet.")).toBeVisible();
  });
});
