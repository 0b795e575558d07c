import { leaveSite } from "./harness/duel.ts";
import { expectText, press, test } from "./harness/firefox.ts";
import { call, expect, listenToMatch, register } from "./harness/index.ts";
import { Moat } from "./harness/moat.ts";

test.use({ serverFlags: ["--countdown=0s"] });

test("Firefox plays a lobby, a match with queued orders, and a draft", async ({ firefox, page: friend, server }) => {
  const match = await test.step("a lobby", async () => {
    await firefox.goto(`${server.url}/lobbies`);
    const cheap = { version: 1, quality: "minimal", motion: "reduced", edgeScroll: "off", tips: "off" };
    await firefox.evaluate((settings) => localStorage.setItem("moat.settings", settings), JSON.stringify(cheap));
    await firefox.select("[name=size]", "48");
    await press(firefox, "Open the lobby");
    await expect.poll(() => firefox.url()).toMatch(/lobbies\/\w+$/);
    const lobby = `/api${new URL(firefox.url()).pathname}`;
    await register(friend, "Friend");
    await call(friend, "POST", `${lobby}/seat`);
    await call(friend, "PATCH", `${lobby}/seat`, { ready: true });
    await leaveSite(friend);
    await firefox.locator("[aria-label='Your message']").fill("Good luck");
    await firefox.keyboard.press("Enter");
    await expectText(firefox, "[role=log]", "Good luck");
    await expectText(firefox, "main", "Friend");
    await press(firefox, "Start");
    await expect.poll(() => firefox.url()).toMatch(/matches\/\w+$/);
    return new Moat(firefox);
  });

  await test.step("a match", async () => {
    const ended = listenToMatch(friend, match.id, ({ outcome }) => outcome);
    await match.running();
    await match.read((game) => new Promise((resolve) => game.on("painted", resolve)));
    await match.speed(0.25);
    await match.press("Period");
    await match.clickMinimap([24, 24], { button: "right" });
    const [worker] = await match.own("worker");
    const near = [Math.floor(worker.x), Math.floor(worker.y)];
    await match.holding("Control", () => match.clickMinimap([30, 20], { button: "right" }));
    await match.holding("Control", () => match.rightClick(near));
    await match.until(({ selection }) => selection.pieces[0].state.tasks?.length === 3);

    await match.press("F10");
    await press(firefox, "Resign", "dialog[aria-label=Menu]");
    await press(firefox, "Resign", "dialog[aria-label=Resign]");
    await ended;
    await expectText(firefox, ".end-screen", "Defeat");
  });

  await test.step("a draft", async () => {
    await firefox.goto(`${server.url}/echelon`);
    const lobby = await call(firefox, "POST", "/api/echelon/drafts", { pack: "default" });
    await call(firefox, "PUT", `/api/echelon/drafts/${lobby.id}/team`, { team: lobby.teams[0].id });
    await firefox.goto(`${server.url}/echelon/${lobby.id}/setup`);
    await press(firefox, "Start the draft");
    await expectText(firefox, "#available", "available of");
    await firefox.keyboard.press("g");
    await expectText(firefox, "h1", "Your pick");
    await firefox.locator(".riders tbody tr:nth-child(60)").click();
    await firefox.keyboard.press("Enter");
    await expectText(firefox, "#squad-count", "1 /");
    await firefox.locator("#staffFinish:not([aria-disabled=true])").click();
    await firefox.locator("dialog .primary:not([aria-disabled=true])").click();
    await expect.poll(() => firefox.url()).toMatch(/career$/);
    await firefox.locator("#career-tabs a[href$='#squad']").click();
    await firefox.waitForSelector(".riders tbody tr");
  });
});
