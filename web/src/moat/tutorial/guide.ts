import { h } from "../../ui/dom.ts";
import { commandName } from "../controls/commands.ts";
import { legendOf } from "../controls/keymap.ts";
import type { Game } from "../game.ts";
import { rebuild } from "../hud/parts.ts";
import { instruction } from "../wording.ts";
import type { Step } from "./step.ts";

/** The arrow keeps this share of the screen clear on each side, where the HUD is. */
const ARROW_MARGIN = { x: 0.05, y: 0.18 };

/** Leads through steps: says what to do, points at where, and notices when it is done. */
export class Guide {
  readonly dots = h("div", { class: "dots" });
  readonly speech = h("div", { class: "speech", role: "status" });
  readonly arrow = h("div", { class: "coach-arrow", hidden: true }, h("i"));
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
    const { game, steps } = this;
    const before = this.reached;
    while (this.isPassed(this.reached)) this.reached++;
    const { step, reached } = this;
    if (reached > before) {
      history.replaceState({ step: reached }, "");
      game.speaker.play(step ? "trained" : "learnt");
    }
    game.marks.guide = step?.cells ?? [];
    rebuild(this.dots, reached, () => steps.map((_, place) => h("i", { class: place < reached && "done" })));
    rebuild(this.speech, [reached, step?.key && legendOf(step.key)], () => this.say(step));
    for (const button of document.querySelectorAll<HTMLElement>("[data-command]")) {
      button.classList.toggle("coached", button.dataset.command === step?.command && !game.tool);
    }
  }

  private isPassed(place: number): boolean {
    const step = this.steps[place];
    return step !== undefined && (step.done(this.game) || (step.preparatory === true && this.isPassed(place + 1)));
  }

  /** A text's first line is the task, and the rest is why. */
  private say(step: Step | undefined): HTMLElement[] {
    const withKey = (part: string) => (part === "{key}" && step?.key ? h("kbd", null, legendOf(step.key)) : part);
    const command = step?.command ? commandName(step.command, this.game) : "";
    const lines = instruction(`${this.topic}.${step?.name ?? "done"}`, { command }).split("\n");
    return lines.map((line) => h("p", null, line.split(/(\{key\})/).map(withKey)));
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
