import { type Child, h, type Markup } from "../../ui/dom.ts";
import { create } from "../../ui/render.ts";
import { commandName } from "../controls/commands.ts";
import { legendOf } from "../controls/keymap.ts";
import type { Game } from "../game.ts";
import { instruction } from "../wording.ts";
import type { Step } from "./step.ts";

/** The arrow keeps this share of the screen clear on each side, where the HUD is. */
const ARROW_MARGIN = { x: 0.05, y: 0.18 };

/** Leads through steps: says what to do, points at where, and notices when it is done. */
export class Guide {
  readonly arrow = create(h("div", { class: "coach-arrow", hidden: true }, h("i")));
  private reached: number;

  /** Each step's text is under `topic`, and so is the text "done". */
  constructor(
    private readonly game: Game,
    private readonly topic: string,
    private readonly steps: readonly Step[],
  ) {
    this.reached = Math.min(steps.length, Number(history.state?.step) || 0);
    game.on("refresh", () => this.refresh());
    game.on("frame", () => this.point());
  }

  /** Missing once all are done. */
  get step(): Step | undefined {
    return this.steps[this.reached];
  }

  dismiss(): void {
    this.reached = this.steps.length;
  }

  private refresh(): void {
    const { game } = this;
    const before = this.reached;
    while (this.isPassed(this.reached)) this.reached++;
    const { step, reached } = this;
    if (reached > before) {
      history.replaceState({ step: reached }, "");
      game.speaker.play(step ? "trained" : "learnt");
    }
    game.marks.guide = step?.cells ?? [];
    game.marks.guideCommand = game.tool ? undefined : step?.command;
  }

  /** The steps passed, and what to do now. */
  markup(): Child {
    const dots = this.steps.map((_, place) => h("i", { class: place < this.reached && "done" }));
    return [h("div", { class: "dots" }, dots), h("div", { class: "speech", role: "status" }, this.say(this.step))];
  }

  private isPassed(place: number): boolean {
    const step = this.steps[place];
    return step !== undefined && (step.done(this.game) || (step.preparatory === true && this.isPassed(place + 1)));
  }

  /** A text's first line is the task, and the rest is why. */
  private say(step: Step | undefined): Markup[] {
    const withKey = (part: string) => (part === "{key}" && step?.key ? h("kbd", null, legendOf(step.key)) : part);
    const command = step?.command ? commandName(step.command, this.game) : "";
    const lines = instruction(`${this.topic}.${step?.name ?? "done"}`, { command }).split("\n");
    return lines.map((line) => h("p", { key: line }, line.split(/(\{key\})/).map(withKey)));
  }

  /** The arrow hovers over the step's place. While that is off screen, it sits at the edge and points the way. */
  private point(): void {
    const { arrow, game } = this;
    const at = this.step?.at?.(game);
    arrow.hidden = !at;
    if (!at) return;
    const inside = (pixel: number, length: number, margin: number) =>
      Math.max(length * margin, Math.min(length * (1 - margin), pixel));
    const pixel = game.camera.project(at.x, at.y);
    const x = inside(pixel.x, game.camera.width, ARROW_MARGIN.x);
    const y = inside(pixel.y, game.camera.height, ARROW_MARGIN.y);
    arrow.style.translate = `${x}px ${y}px`;
    arrow.style.rotate = `${Math.atan2(x - pixel.x, pixel.y - y)}rad`;
  }
}
