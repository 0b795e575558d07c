import {
  call,
  expect,
  expectAccessible,
  expectPresentable,
  listenToMatch,
  networkTest as test,
} from "./harness/index.ts";
import { Moat, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({
  viewport: SMALL_SCREEN,
  serverFlags: ["--countdown=0s", "--grace=1h", "--offline-after=1h", "--absent-after=1h"],
});

const MARKUP = "<h1>";

test("a host chooses a map and observes, while friends type through a cut", async ({ page, newBrowser, network }) => {
  const [host, ann] = [new Moat(page), new Moat(await newBrowser({ viewport: SMALL_SCREEN }))];
  const ally = await newBrowser();
  for (const [index, each] of [page, ann.page, ally].entries()) {
    await unpainted(each);
    await each.goto("/signin");
    await call(each, "POST", "/api/guests", { name: ["Host", "Ann", "Ally"][index] });
  }
  const lobby = `/lobbies/${(await call(page, "POST", "/api/lobbies", { sides: 4, teams: 2, size: 48 })).id}`;
  await page.goto(lobby);
  const lines = ({ page }: Moat) => page.getByRole("log", { name: "Chat" }).locator("p");
  const say = async ({ page }: Moat, text: string, opening = "Enter") => {
    await page.keyboard.press(opening);
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };

  await test.step("a map is chosen from previews, or by its code", async () => {
    const map = page.getByRole("group", { name: "Map", exact: true });
    await map.getByRole("button", { name: "Choose a map" }).click();
    const code = await page.locator(".map-card").nth(1).innerText();
    await page.getByRole("button", { name: code }).press("Enter");
    await expect(map.getByRole("img", { name: code })).toHaveJSProperty("naturalWidth", 288);
    await map.getByRole("button", { name: "Change" }).press("Enter");
    await page.getByLabel("A map’s code").fill("48-AVTP-YK7S");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("not a map’s code");
    await expectPresentable(page);
    await page.getByLabel("A map’s code").fill("48 avtp yk7r");
    await page.keyboard.press("Enter");
    await expect(map).toContainText("48-AVTP-YK7R");
    await page.getByLabel("Tuning").selectOption({ index: 1 });
    await expect(map.getByRole("img", { name: "48-AVTP-YK7R" })).toHaveAttribute("src", /tuning=[1-9]/);
    await page.getByLabel("Tuning").selectOption({ index: 0 });
    await expect(map.getByRole("img", { name: "48-AVTP-YK7R" })).toHaveAttribute("src", /tuning=0/);
  });

  await test.step("the host gives up their seat, and is taken to the match", async () => {
    await page.getByRole("button", { name: "Observe" }).press("Enter");
    await expect(page.getByRole("region", { name: "Observers" })).toContainText("Host");
    for (const [index, player] of [ann.page, ally].entries()) {
      await call(player, "POST", `/api${lobby}/seat`);
      await call(player, "PATCH", `/api${lobby}/seat`, { side: 2 * index });
    }
    await call(page, "POST", `/api${lobby}/bots`, { bot: "idle" });
    for (const player of [ann.page, ally]) await call(player, "PATCH", `/api${lobby}/seat`, { ready: true });
    await page.getByRole("button", { name: "Start" }).click();
    await page.waitForURL("**/matches/*");
    // The match waits for the ally, which keeps it still and stops nobody from talking.
    await ann.page.goto(page.url());
    for (const each of [host, ann]) await each.until(({ link }) => link.connection.state === "open");
    await expect(ann.page.getByText("Observed by Host")).toBeVisible();
  });

  await test.step("the observer compares the sides, and takes the camera back", async () => {
    await expect(page.locator("[data-measure=armyWorth] b")).toHaveText(["0", "0"]);
    await host.press("KeyI");
    await expect(page.getByTitle("Workers (idle)")).toHaveText(Array(4).fill("5(5)"));
    const follow = page.getByRole("button", { name: "Follow the action" });
    await expect(follow).toHaveAttribute("aria-pressed", "true");
    // A move is told from where the last frame left the camera.
    await host.read((game) => new Promise((resolve) => game.on("frame", resolve)));
    await host.clickMinimap([24, 24]);
    await expect(follow).toHaveAttribute("aria-pressed", "false");
    await page.getByRole("button", { name: "Ann" }).click();
    await expect(page.getByText("Behind the fog")).toHaveCount(2);
  });

  await test.step("text stays text, presses no hotkey, and reaches only its audience", async () => {
    await say(host, "hm");
    await host.press("Enter");
    await expect(lines(host)).toHaveText(["Host to observers hm"]);
    await say(ann, MARKUP);
    await say(ann, "gl", "Shift+Enter");
    await ann.press("Enter");
    await expect(lines(ann)).toHaveText([`Ann to allies ${MARKUP}`, "Ann gl"]);
    await expect(lines(host)).toHaveText(["Host to observers hm", "Ann gl"]);
    expect(await ann.selected()).toEqual([]);
    await expectAccessible(page);
    await ann.press("Escape");
  });

  await test.step("what is sent or half typed during a cut comes through once", async () => {
    await page.keyboard.insertText("half");
    network.cut();
    await ann.until(({ link }) => link.connection.state === "reconnecting");
    for (const text of ["1", "2"]) await say(ann, text, "Shift+Enter");
    await expect(ann.page.locator(".unsent")).toHaveText(["1", "2"]);
    network.restore();
    await expect(lines(host)).toHaveText(["Host to observers hm", "Ann gl", "Ann 1", "Ann 2"]);
    await expect(ann.page.locator(".unsent")).toHaveCount(0);
    await expect(page.getByLabel("Message")).toHaveValue("half");
  });

  await test.step("mute hides one person", async () => {
    await page.getByRole("button", { name: "Set phrases and mute" }).click();
    await page.getByRole("checkbox", { name: "Ann" }).check();
    await expect(lines(host)).toHaveText(["Host to observers hm"]);
  });

  await test.step("what a player trains shows in the observer's balance", async () => {
    await page.getByRole("dialog").press("Escape");
    await page.getByRole("button", { name: "No fog" }).press("Enter");
    await listenToMatch(ally, host.id, ({ type, table }, send) =>
      type === "welcome" ? send({ type: "resign" }) : table?.seats.some(({ presence }) => presence === "left"),
    );
    await ann.running();
    // So slowly that the workers are still in training on any machine.
    await ann.speed(0.25);
    await ann.press("KeyH", "KeyQ", "KeyQ", "KeyQ");
    await expect(page.locator("[data-measure=underwayWorth] b")).toHaveText([/^[1-9]/, "0"]);
  });

  await ann.read(({ link }) => link.request({ type: "resign" }));
  await expect((await host.ended("The match is over")).getByRole("link", { name: "Back to the lobby" })).toBeVisible();
});
