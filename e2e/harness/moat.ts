import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext, Page, TestInfo } from "@playwright/test";
import { skipRasterising } from "./gallery.ts";
import { call, expect, type Server } from "./index.ts";

export type Place = [x: number, y: number];

/** Enough for the whole HUD, and quick to draw in software. */
export const SMALL_SCREEN = { width: 900, height: 500 };

/** A piece as its owner's page knows it, with x and y in cells. */
export interface Seen {
  id: number;
  kind: string;
  side: number;
  x: number;
  y: number;
  hp: number;
  site?: boolean;
  doing?: string;
  queue?: string[];
  rally?: Place;
  tasks?: { do: string; to: Place; target?: number }[];
}

/** Makes every match page of a browser cheap to draw in software, and silent. Call it before opening one. */
export async function lowQuality(browser: Page | BrowserContext, settings = {}): Promise<void> {
  await browser.addInitScript(
    (settings) => {
      if (location.protocol === "about:" || localStorage.getItem("moat.settings")) return;
      localStorage.setItem("moat.settings", JSON.stringify(settings));
    },
    { version: 1, quality: "minimal", motion: "reduced", volume: 0, edgeScroll: "off", tips: "off", ...settings },
  );
}

/** Cheaper still, for a test that never looks at the map itself: frames are made, but not painted. */
export async function unpainted(page: Page, settings = {}): Promise<void> {
  await lowQuality(page, settings);
  await skipRasterising(page);
}

/** Has bots play one match, with flags of "rejeu arena", and gives the path of its replay. */
export function recordMatch(server: Server, info: TestInfo, ...flags: string[]): string {
  const folder = info.outputPath("replays");
  server.run("arena", "--games=1", `--replays=${folder}`, ...flags);
  return join(folder, readdirSync(folder)[0]);
}

/** Plays the match page. It reads the page's state to aim, and acts by mouse and keyboard alone. */
export class Moat {
  constructor(readonly page: Page) {}

  /** Starts a match against bots, by default one idle bot on a tiny map. */
  static async solo(page: Page, choices = {}): Promise<Moat> {
    await call(page, "POST", "/api/guests", {});
    const defaults = { race: "humans", size: 48, opponents: [{ bot: "idle" }] };
    const { id } = await call(page, "POST", "/api/moat/matches", { ...defaults, ...choices });
    await page.goto(`/matches/${id}`);
    return new Moat(page).running();
  }

  /** Starts a lesson, whose map is always the same. Unless it is `coached`, its panel is folded, and leaves the camera alone. */
  static async lesson(page: Page, name: string, { coached = false } = {}): Promise<Moat> {
    // A new lesson replaces the last, whose page would leave in the middle of the call.
    if (page.url().includes("/matches/")) await page.goto("/tutorial");
    await call(page, "POST", "/api/guests", {});
    const { id } = await call(page, "POST", `/api/tutorial/${name}`);
    await page.goto(`/matches/${id}`);
    if (!coached) await page.locator(".coach .fold").dispatchEvent("click");
    return new Moat(page).running();
  }

  /** Uploads a replay, which opens in the viewer. */
  static async replay(page: Page, file: string): Promise<Moat> {
    await page.goto("/replays");
    await page.locator("#file").setInputFiles(file);
    return new Moat(page).until(({ link }) => link.playback);
  }

  get id(): string {
    return new URL(this.page.url()).pathname.split("/")[2];
  }

  /** Runs a function in the page, on its Game. */
  read<T>(reader: (game, argument) => T, argument?: unknown): Promise<T> {
    return this.page.evaluate(`(${reader})(moat.game, ${JSON.stringify(argument)})`);
  }

  /** Waits until a function of the page's Game holds. */
  async until(condition: (game, argument) => unknown, argument?: unknown): Promise<this> {
    const expression = `globalThis.moat && (${condition})(moat.game, ${JSON.stringify(argument)})`;
    await expect
      .poll(() => this.page.evaluate(`Boolean(${expression})`).catch(String), {
        message: String(condition),
        intervals: [30, 60, 100],
      })
      .toBe(true);
    return this;
  }

  running(): Promise<this> {
    return this.until(({ link }) => link.connection.state === "open" && link.table?.status === "running");
  }

  tick(): Promise<number> {
    return this.read(({ world }) => world.tick);
  }

  pieces(): Promise<Seen[]> {
    return this.read(({ world }) => [...world.pieces.values()].map(({ state, x, y }) => ({ ...state, x, y })));
  }

  async own(kind: string): Promise<Seen[]> {
    const side = await this.read(({ world }) => world.side);
    return (await this.pieces()).filter((piece) => piece.side === side && piece.kind === kind);
  }

  selected(): Promise<string[]> {
    return this.read(({ selection }) => selection.pieces.map(({ kind }) => kind));
  }

  camera(): Promise<{ x: number; y: number; distance: number }> {
    return this.read(({ camera: { x, y, distance } }) => ({ x, y, distance }));
  }

  /** The pixel that shows a piece, or the middle of a cell. */
  pixel(target: Seen | Place): Promise<Place> {
    return this.read(({ world, camera }, target) => {
      // A trench is aimed at by its mouth.
      const mouth = () => world.ground.original[world.ground.index(target[0], target[1])] / 2;
      const { x, y } = Array.isArray(target)
        ? camera.project(target[0] + 0.5, target[1] + 0.5, mouth())
        : globalThis.moat.pixelOf(world, camera, world.pieces.get(target.id));
      return [x, y];
    }, target);
  }

  /** Whether the screen shows blue at a cell. */
  async looksWet(cell: Place): Promise<boolean> {
    const [x, y] = await this.pixel(cell);
    const picture = await this.page.screenshot({ clip: { x: x - 2, y: y - 2, width: 4, height: 4 } });
    return this.page.evaluate(
      async (bytes) => {
        const brush = new OffscreenCanvas(1, 1).getContext("2d");
        brush.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0, 1, 1);
        const [red, , blue] = brush.getImageData(0, 0, 1, 1).data;
        return blue > red + 30;
      },
      [...picture],
    );
  }

  async click(target: Seen | Place, options = {}): Promise<void> {
    await this.page.mouse.click(...(await this.pixel(target)), options);
  }

  rightClick(target: Seen | Place): Promise<void> {
    return this.click(target, { button: "right" });
  }

  async hover(target: Seen | Place): Promise<void> {
    await this.page.mouse.move(...(await this.pixel(target)));
  }

  /** Presses the button on the first cell and moves through the others, without letting go. */
  async trace(from: Place, ...through: Place[]): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down();
    for (const cell of through) await this.hover(cell);
  }

  async drag(from: Place, to: Place): Promise<void> {
    await this.trace(from, to);
    await this.page.mouse.up();
  }

  async clickMinimap([x, y]: Place, options = {}): Promise<void> {
    const box = await this.page.evaluate(() => document.querySelector(".minimap").getBoundingClientRect().toJSON());
    const scale = box.width / (await this.read(({ world }) => world.size));
    await this.page.mouse.click(box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale, options);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async holding(key: string, action: () => Promise<unknown>): Promise<void> {
    await this.page.keyboard.down(key);
    await action();
    await this.page.keyboard.up(key);
  }

  /** Steps the clock up or down to a speed, where the player may. */
  async speed(wanted: number): Promise<void> {
    for (let speed = await this.read(({ link }) => link.speed); speed !== wanted; ) {
      await this.press(speed < wanted ? "Equal" : "Minus");
      await this.until(({ link }, before) => link.speed !== before, speed);
      speed = await this.read(({ link }) => link.speed);
    }
  }

  async resign(): Promise<void> {
    await this.press("F10");
    await this.page.getByRole("dialog", { name: "Menu" }).getByRole("button", { name: "Resign" }).click();
    await this.page.getByRole("dialog", { name: "Resign" }).getByRole("button", { name: "Resign" }).click();
  }

  /** Waits for the end screen, or for the one of a player who is out. */
  async ended(title: "Victory" | "Defeat" | "Draw" | "You are out" | "The match is over") {
    const screen = this.page.getByRole("dialog", { name: title });
    await expect(screen).toBeVisible();
    return screen;
  }
}
