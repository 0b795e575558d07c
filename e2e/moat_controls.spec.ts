import { expect, expectAccessible, test } from "./harness/index.ts";
import { Moat, type Place, SMALL_SCREEN, unpainted } from "./harness/moat.ts";

test.use({ viewport: SMALL_SCREEN, serverFlags: ["--countdown=0s"] });

const many = (count: number, kind: string) => Array(count).fill(kind);

test("selecting and commanding an army", async ({ page }) => {
  await unpainted(page);
  const moat = await Moat.lesson(page, "fight");
  const [melee, ranged] = [await moat.own("melee"), await moat.own("ranged")];
  const orders = async () => (await moat.own("ranged"))[0].tasks?.map((task) => task.do) ?? [];

  await test.step("click, Shift, double click, Ctrl, box and Escape", async () => {
    await moat.click(ranged[0]);
    await moat.holding("Shift", () => moat.click(melee[4]));
    expect(await moat.selected()).toEqual(["ranged", "melee"]);
    await moat.holding("Shift", () => moat.click(ranged[0]));
    expect(await moat.selected()).toEqual(["melee"]);
    await moat.click(ranged[3], { clickCount: 2 });
    expect(await moat.selected()).toEqual(many(4, "ranged"));
    await moat.holding("Control", () => moat.click(melee[4]));
    expect(await moat.selected()).toEqual(many(7, "melee"));
    await moat.press("Escape");
    expect(await moat.selected()).toEqual([]);
    await moat.drag([13, 31], [24, 22]);
    expect(await moat.selected()).toHaveLength(11);
  });

  await test.step("the selection's tiles, control groups and the army", async () => {
    const archer = page.getByRole("region", { name: "Selection" }).getByRole("button", { name: "Archer" }).first();
    await archer.click({ modifiers: ["Control"] });
    await moat.press("Control+Digit2");
    await moat.click(melee[4]);
    await moat.press("Control+Digit3", "Digit2", "Shift+Digit3", "Comma");
    expect(await moat.selected()).toHaveLength(11);
    await page.getByRole("button", { name: "Group 3" }).click();
    expect(await moat.selected()).toEqual(["melee", ...many(4, "ranged")]);
    await moat.clickMinimap([40, 40]);
    await expect(async () => {
      await moat.press("Digit2", "Digit2");
      expect((await moat.camera()).x).toBeLessThan(20);
    }).toPass();
  });

  await test.step("a click is answered before the server is", async () => {
    const markers = await moat.read(({ marks }) => {
      const click = new MouseEvent("mousedown", { button: 2, clientX: 400, clientY: 300 });
      document.querySelector(".battlefield").dispatchEvent(click);
      return marks.markers.map(({ tone }) => tone);
    });
    expect(markers).toEqual(["move"]);
  });

  await test.step("queued orders and their waypoints, hold and stop", async () => {
    await moat.speed(0.25);
    await moat.clickMinimap([2, 45], { button: "right" });
    await moat.holding("Shift", async () => {
      await moat.rightClick([10, 28]);
      await moat.press("KeyA");
      await moat.click([12, 24]);
    });
    expect(await moat.read(({ tool }) => tool)).toBeUndefined();
    await expect.poll(orders).toEqual(["move", "move", "attack_move"]);
    const legs = await moat.read(() => globalThis.moat.overlay().paths.map(({ tone }) => tone));
    expect(legs.slice(0, 3)).toEqual(["move", "move", "attack"]);
    await moat.press("KeyZ");
    await moat.clickMinimap([2, 45]);
    await expect.poll(orders).toEqual(["move"]);
    await moat.press("KeyX");
    await expect.poll(orders).toEqual(["hold"]);
    await moat.press("KeyS");
    await expect.poll(orders).toEqual([]);
  });

  await test.step("a pause refuses orders in words", async () => {
    await moat.press("KeyP");
    await expect(page.getByRole("region", { name: "State of the match" })).toContainText("Paused");
    await moat.rightClick([10, 28]);
    await expect(page.getByRole("alert")).toContainText("No order is taken during a pause.");
  });

  await test.step("keys, drag, wheel, trackpad and pinch move the camera", async () => {
    const moved = async (action: () => Promise<unknown>) => {
      const before = await moat.camera();
      await action();
      await moat.until(({ camera: { x, y } }, before) => x !== before.x || y !== before.y, before);
      const after = await moat.camera();
      return [after.x - before.x, after.distance - before.distance].map(Math.sign);
    };
    const { mouse } = page;
    const { x } = await moat.camera();
    await moat.holding("ArrowLeft", () => moat.until(({ camera }, x) => camera.x < x, x));
    await moat.press("Backspace");
    await mouse.move(300, 200);
    await mouse.down({ button: "middle" });
    expect(await moved(() => mouse.move(250, 200))).toEqual([1, 0]);
    await mouse.up({ button: "middle" });
    expect((await moved(() => mouse.wheel(0, 120)))[1]).toBe(1);
    expect(await moved(() => mouse.wheel(-14, 3))).toEqual([-1, 0]);
    expect((await moved(() => moat.holding("Control", () => mouse.wheel(0, -9))))[1]).toBe(-1);
    const { distance } = await moat.camera();
    await moat.press("PageDown", "PageDown", "PageUp");
    expect((await moat.camera()).distance / distance).toBeCloseTo(1.15, 1);
    await moat.press("Escape");
    await mouse.down({ button: "right" });
    expect(await moved(() => mouse.move(300, 200))).toEqual([-1, 0]);
    await mouse.up({ button: "right" });
  });

  await test.step("a right click on an enemy attacks it", async () => {
    await Moat.lesson(page, "moat");
    await moat.speed(4);
    await moat.press("Comma");
    await moat.rightClick([20, 21]);
    await moat.until(({ selection }) => selection.pieces.every(({ y, state }) => y < 23 && !state.tasks));
    await moat.clickMinimap([20, 13]);
    const raider = (await moat.pieces()).find(({ side, x }) => side === 1 && Math.floor(x) === 20);
    await moat.speed(0.25);
    await moat.hover(raider);
    await expect(page.locator(".battlefield")).toHaveAttribute("data-cursor", "attack");
    await moat.rightClick(raider);
    await moat.until(({ selection }, id) => selection.pieces[0].state.tasks?.[0].target === id, raider.id);
  });
});

test("working the land and running a base", async ({ page }) => {
  await unpainted(page);
  const moat = await Moat.lesson(page, "build");
  const complaint = page.getByRole("alert");
  const depth = (x: number, y: number) =>
    moat.read(({ world: { ground } }, index) => ground.original[index] - ground.altitude[index], y * 40 + x);

  await test.step("queue, cancel and rally", async () => {
    await moat.speed(0.5);
    await moat.press("KeyH", "KeyQ", "KeyQ");
    const items = page.getByRole("button", { name: "Cancel: Worker" });
    await expect(items).toHaveCount(2);
    await expect(page.getByRole("button", { name: "Under way: Worker" })).toContainText("2");
    await items.last().click();
    await moat.press("KeyX");
    await expect(items).toHaveCount(0);
    await expect(page.locator("[data-resource=food] b")).toHaveText("240");
    await moat.press("KeyG");
    await moat.click([24, 21]);
    await expect.poll(async () => (await moat.own("town_hall"))[0].rally).toEqual([24, 21]);
  });

  await test.step("idle workers, one by one and all at once", async () => {
    const visited = new Set();
    for (let visit = 0; visit < 5; visit++) {
      await moat.press("Period");
      visited.add(await moat.read(({ selection }) => [...selection.handles].join()));
    }
    expect(visited.size).toBe(5);
    await page.getByRole("button", { name: "Idle worker" }).click({ modifiers: ["Shift"] });
    expect(await moat.selected()).toEqual(many(5, "worker"));
  });

  await test.step("a bad site is explained before and after the click", async () => {
    await moat.speed(16);
    await moat.press("KeyW");
    await moat.click([14, 26]);
    await expect(page.locator(".pointer-label")).toHaveText("Something is in the way.");
    await expect(complaint).toContainText("Something is in the way.");
    await moat.click([25, 23]);
    await expect(page.getByRole("log")).toContainText("Built: Power plant");
  });

  await test.step("repair, and a refusal once it is done", async () => {
    await moat.press("KeyG");
    await moat.click([19, 17]);
    await expect.poll(async () => (await moat.own("town_hall"))[0].hp).toBe(1200);
    await moat.press("KeyG");
    await moat.click([19, 17]);
    await expect(complaint).toContainText("makes no sense on this target");
  });

  await test.step("dig two levels, with a preview, and fill them", async () => {
    await moat.press("KeyD");
    await page.getByRole("button", { name: "2 levels: a moat" }).click();
    await moat.trace([13, 22], [15, 22]);
    await expect(page.locator(".tool-hint")).toContainText("3 cells");
    await moat.until(() =>
      globalThis.moat
        .overlay()
        .earthworks.some(({ cells, levels }) => cells.length === 3 && String(levels) === "2,2,2"),
    );
    await page.mouse.up();
    await expect.poll(() => Promise.all([13, 14, 15, 16].map((x) => depth(x, 22)))).toEqual([2, 2, 2, 0]);
    await moat.press("KeyF", "KeyF");
    await moat.drag([13, 22], [15, 22]);
    await expect.poll(() => Promise.all([13, 14, 15].map((x) => depth(x, 22)))).toEqual([0, 0, 0]);
    await moat.press("KeyC", "KeyC");
    await moat.click([14, 22]);
    await expect(complaint).toContainText("nowhere to fill the bucket");
  });

  await test.step("a trench that would shut ground in says so", async () => {
    await moat.press("KeyD", "KeyD");
    await moat.trace([13, 21], [15, 21], [15, 23], [13, 23]);
    await expect(page.locator(".tool-hint")).toContainText("7 cells");
    await expect(page.locator(".pointer-label")).toContainText("a way round it");
    await moat.hover([13, 22]);
    await expect(page.locator(".pointer-label")).toContainText("closes a ring");
    await moat.press("Escape");
    await page.mouse.up();
  });

  await test.step("Tab and the tabs switch between the cards of a mixed selection", async () => {
    const card = page.getByRole("region", { name: "Commands" });
    await moat.press("KeyH");
    await moat.holding("Shift", async () => moat.click((await moat.own("energy"))[0]));
    await expect(card.getByRole("button", { name: "Worker" })).toBeVisible();
    await moat.press("Tab");
    await expect(card.getByRole("button", { name: "Spades" })).toBeVisible();
    await page.getByRole("button", { name: "Command: Town hall" }).click();
    await moat.rightClick([22, 21]);
    await expect.poll(async () => (await moat.own("town_hall"))[0].rally).toEqual([22, 21]);
    expect(await moat.selected()).toEqual(["town_hall", "energy"]);
    await moat.press("KeyH", "Tab");
    await expect(page.locator(".hud :focus")).toHaveCount(1);
  });

  await test.step("research", async () => {
    await moat.click((await moat.own("energy"))[0]);
    await expect(page.getByRole("button", { name: "Spades" })).not.toHaveClass(/blocked/);
    await moat.press("KeyQ");
    await expect(page.getByRole("log")).toContainText("Researched: Spades");
    await moat.press("KeyQ");
    await expect(complaint).toContainText("already researched");
  });
});

test.describe("on a French keyboard", () => {
  test.use({ locale: "fr-FR" });

  test("keys go by position and can be rebound, and settings last", async ({ page }) => {
    await unpainted(page, { motion: "full" });
    await page.addInitScript(() => {
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (when) {
        globalThis.notes = (globalThis.notes ?? 0) + 1;
        start.call(this, when);
      };
    });
    const moat = await Moat.lesson(page, "build");
    const farm = page.getByRole("button", { name: "Ferme", exact: true });
    const armed = () => moat.read(({ tool }) => tool?.id);
    await moat.press("Shift+Period");
    await expect(farm).toHaveText("A");
    const keys = await page.context().newCDPSession(page);
    await keys.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyQ", key: "a" });
    expect(await armed()).toBe("farm");
    expect(await page.evaluate("globalThis.notes")).toBeUndefined();

    await moat.press("Escape", "F10");
    await moat.until(({ link }) => link.paused);
    await page.getByRole("button", { name: "Commandes et touches" }).click();
    await expectAccessible(page);
    await page.locator("[data-action=slot0]").click();
    await moat.press("KeyD", "Escape");
    await page.getByRole("button", { name: "Réglages" }).click();
    await expectAccessible(page);
    const width = (await farm.boundingBox()).width;
    await page.getByLabel("Taille de l’interface").fill("120");
    expect((await farm.boundingBox()).width).toBeCloseTo(width * 1.2, 0);
    await page.getByLabel("Volume").fill("50");
    await page.getByLabel("Défiler aux bords").selectOption("on");
    await page.getByLabel("Animations").selectOption("reduced");
    await moat.press("Escape", "Escape");
    await moat.running();

    await page.reload();
    await moat.running();
    await moat.press("Shift+Period", "KeyD");
    expect(await armed()).toBe("farm");
    await moat.press("KeyQ");
    expect(await armed()).toBe("dig");
    expect(await page.evaluate("globalThis.notes")).toBeGreaterThan(0);
    expect(await moat.read(() => globalThis.moat.renderer.reducedMotion)).toBe(true);
    const { x } = await moat.camera();
    await page.mouse.move(2, 150);
    await moat.until(({ camera }, x) => camera.x < x - 1, x);
  });
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("taps select and order, a finger scrolls or digs, and two zoom", async ({ page }) => {
    await unpainted(page);
    const moat = await Moat.lesson(page, "gather");
    const screen = await page.context().newCDPSession(page);
    const swipe = async (from: Place[], to: Place[]) => {
      for (const [type, places] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
        await screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
      }
    };
    await expect(page.locator(".speech")).toContainText("Tap a worker twice.");
    await page.touchscreen.tap(...(await moat.pixel((await moat.own("worker"))[3])));
    await page.getByRole("button", { name: "Farm" }).tap();
    await expect(page.locator(".tool-hint")).toContainText("tap to place");
    await page.getByRole("button", { name: "Put the tool down" }).tap();
    await page.touchscreen.tap(...(await moat.pixel([14, 19])));
    await moat.until(({ selection }) => selection.pieces[0].state.tasks?.[0].do === "harvest");
    await page.getByRole("button", { name: "Dig" }).tap();
    await swipe([await moat.pixel([22, 23])], [await moat.pixel([26, 23])]);
    await moat.until(({ selection }) => selection.pieces[0].state.tasks?.[0].cells?.length === 5);

    const before = await moat.camera();
    await swipe([[400, 200]], [[300, 200]]);
    await moat.until(({ camera }, { x }) => camera.x > x, before);
    await swipe(
      [
        [400, 200],
        [450, 200],
      ],
      [
        [350, 200],
        [500, 200],
      ],
    );
    await moat.until(({ camera }, { distance }) => camera.distance < distance, before);
  });
});
