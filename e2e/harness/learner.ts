import type { Page } from "@playwright/test";
import { expect } from "./index.ts";
import { type Sight, see } from "./lesson_sight.ts";
import { Moat, type Place } from "./moat.ts";

/** A lesson that takes more tries than this is stuck. */
const MOST_ACTIONS = 60;

export const coachOf = (page: Page) => page.getByRole("region", { name: "Tutorial" });
export const press = (page: Page, name: string) => coachOf(page).getByRole("button", { name }).click();

export async function arrive(page: Page, lesson: string): Promise<Moat> {
  const moat = await new Moat(page).until(({ link }, lesson) => link.labels.lesson === lesson, lesson);
  return moat.running();
}

/**
 * Does what the first line of the lesson's panel says, where the arrow and the marks say, and knows nothing else.
 * Its strokes and its clicks on the ground are off by up to a cell.
 */
export class Learner {
  readonly moat: Moat;
  /** Each task that it was given, in order. */
  readonly tasks: string[] = [];

  constructor(
    private readonly page: Page,
    private seed: number,
    private readonly byTouch = false,
  ) {
    this.moat = new Moat(page);
  }

  look(): Promise<Sight> {
    return this.page.evaluate(see);
  }

  /** Plays a lesson to its end. At this speed a slow machine can cost it a battle, so it may start again once. */
  async finish(lesson: string): Promise<void> {
    await this.follow(/lesson is lost/);
    if ((await this.look()).state !== "lost") return;
    const lostMatch = this.moat.id;
    await press(this.page, "Start again");
    await expect(this.page).not.toHaveURL(`/matches/${lostMatch}`);
    await arrive(this.page, lesson);
    await this.follow();
  }

  /** Plays until the lesson is done, or until it is given a task that matches `stop`. */
  async follow(stop?: RegExp): Promise<void> {
    await this.pace({ type: "speed", speed: 32 }, ({ link }) => link.speed === 32);
    for (let actions = 0; actions < MOST_ACTIONS; actions++) {
      await this.moat.until(() => document.querySelector<HTMLElement>(".coach").dataset.state !== "waiting");
      const sight = await this.look();
      if (sight.state === "done" || stop?.test(sight.task)) return;
      expect(sight.state, `after: ${this.tasks.join(" / ")}; ${sight.task}`).not.toBe("lost");
      // A finger that drags with no tool in hand moves the map.
      if (this.byTouch && sight.showMe) await this.touch(sight.showMe);
      else if (sight.state === "asking") await this.obey(sight);
    }
    throw new Error(`stuck, after: ${this.tasks.join("\n")}`);
  }

  private async obey(sight: Sight): Promise<void> {
    // At this speed nobody could click on a unit that walks, so a second try is made in a pause.
    const missed =
      sight.task === this.tasks.at(-1) && / (worker|archer|warrior|catapult)( twice)?( to |\.)/.test(sight.task);
    if (missed) await this.pace({ type: "pause" }, ({ link }) => link.paused);
    const fresh = missed ? await this.look() : sight;
    this.tasks.push(fresh.task);
    expect(fresh.covered, fresh.task).toEqual([]);
    if (/glowing button/.test(fresh.task)) expect(fresh.glowing, fresh.task).toBeDefined();
    if (fresh.task === sight.task) await this.act(fresh);
    if (missed) await this.pace({ type: "resume" }, ({ link }) => link.table.status === "running");
    await this.moat.until(({ link }) => link.connection.unacknowledged === 0);
    await this.moat.until(({ world }, tick) => world.tick > tick + 5, await this.moat.tick());
  }

  /** The server takes two requests a second, so one may need repeating. */
  private async pace(request: object, granted: (game) => boolean): Promise<void> {
    await expect(async () => {
      await this.moat.read(({ link }, request) => link.request(request), request);
      await expect.poll(() => this.moat.read(granted), { timeout: 600, intervals: [20] }).toBe(true);
    }).toPass({ intervals: [0] });
  }

  private async act(sight: Sight): Promise<void> {
    const { page } = this;
    const { task, key } = sight;
    if (/shield beside/.test(task)) return page.getByRole("button", { name: /army/i }).tap();
    if (/Hold Ctrl/.test(task)) return page.keyboard.press(`Control+${key}`);
    if (/Drag a box/.test(task)) return this.drag([this.beside(sight, -4, -3), this.beside(sight, 5, 4)], sight.cell);
    const presses = /(Press .|button) twice/.test(task) ? 2 : Number(Boolean(key) || /glowing button/.test(task));
    for (let count = 0; count < presses; count++) {
      if (this.byTouch) await this.touch(sight.glowing);
      else await page.keyboard.press(key.toLowerCase());
    }
    if (presses > 0 && !/, then/.test(task)) return;
    // The tool's bar has appeared, and may have made the camera move.
    const { marks, target, cell, covered, showMe, task: next } = presses > 0 ? await this.look() : sight;
    if ((presses > 0 && !/^Now /.test(next)) || (this.byTouch && showMe)) return;
    expect(covered, task).toEqual([]);
    if (/drag/.test(task))
      return marks.length > 0 && this.drag([marks[0], marks[marks.length >> 1], marks.at(-1)], cell);
    if (!target) return;
    const onPiece =
      /(worker|archer|warrior|catapult|town hall|barracks|building|tower)s?( twice| to |\.|,)/.test(task) &&
      presses === 0 &&
      !/trees/.test(task);
    const [x, y] = onPiece ? this.off([target[0], target[1] - cell / 2], cell / 8) : this.off(target, cell);
    const clickCount = /Double-click|Tap an? \w+ twice/.test(task) ? 2 : 1;
    if (this.byTouch) return this.touch([x, y], clickCount);
    return page.mouse.click(x, y, { button: /right-click/i.test(task) ? "right" : "left", clickCount });
  }

  private beside({ target: [x, y], cell }: Sight, right: number, down: number): Place {
    return [x + right * cell, y + down * cell * 0.72];
  }

  /** A row of cells is foreshortened to 0.72 of their width. */
  private off([x, y]: Place, pixels: number): Place {
    const draw = () => {
      this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
      return (this.seed / 2 ** 31 - 1) * pixels;
    };
    return [x + draw(), y + draw() * 0.72];
  }

  private async drag(meant: Place[], cell: number): Promise<void> {
    const [first, ...rest] = meant.map((place) => this.off(place, cell));
    if (this.byTouch)
      return this.fingers([["touchStart", first], ...rest.map((place) => ["touchMove", place]), ["touchEnd"]]);
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    for (const place of rest) await this.page.mouse.move(...place);
    await this.page.mouse.up();
  }

  private touch(place: Place, count = 1): Promise<void> {
    return this.fingers(
      Array(count)
        .fill([["touchStart", place], ["touchEnd"]])
        .flat(),
    );
  }

  /** The events carry their own times, so that two taps stay a double tap on a slow machine. */
  private async fingers(events): Promise<void> {
    const screen = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const [step, [type, place]] of events.entries()) {
      const touchPoints = place ? [{ x: place[0], y: place[1] }] : [];
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step / 100 });
    }
    await screen.detach();
  }
}
