import { type Child, h, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { commandName, SLOTS } from "../controls/commands.ts";
import { EarthworkTool } from "../controls/earthwork_tool.ts";
import { legendOf } from "../controls/keymap.ts";
import type { Game } from "../game.ts";
import { byTouch, instruction } from "../wording.ts";
import { Pointing } from "./pointing.ts";
import { type Advice, lost, type Progress, progressOf, type Step } from "./step.ts";

/** Leads through steps: says what to do, points at where, and notices when all is done. */
export class Guide {
  /** While set, nothing is marked or pointed at. */
  silent = false;
  private readonly pointing: Pointing;
  private progress: Progress;
  private farthest: number;
  /** Whether the tool that the advice asks for is in hand. */
  private armed = false;

  /** The last words are the text "done" under `topic`. A lesson `steers` the camera, and tips in a real match do not. */
  constructor(
    private readonly game: Game,
    private readonly topic: string,
    private readonly steps: readonly Step[],
    steers: boolean,
  ) {
    this.pointing = new Pointing(game, steers);
    this.progress = this.judge();
    this.farthest = this.progress.reached;
    game.on("refresh", () => this.refresh());
  }

  /** Missing once all steps are done. */
  get advice(): Advice | undefined {
    return this.progress.advice;
  }

  get arrow(): Element {
    return this.pointing.arrow;
  }

  /** The steps passed, and what to do now. */
  markup(): Child {
    const dots = this.steps.map((_, place) => h("i", { class: place < this.progress.reached && "done" }));
    return [h("div", { class: "dots" }, dots), h("div", { class: "speech", role: "status" }, this.say())];
  }

  /** A button that brings the place back into sight. */
  showButton(): Markup {
    const attributes = { class: "show", hidden: !this.pointing.hidden, onclick: () => this.pointing.show() };
    return h("button", attributes, t("tutorial.show"));
  }

  private judge(): Progress {
    const { world, selection, link } = this.game;
    const grouped = selection.group(1).length > 0;
    const progress = progressOf(this.steps, { world, selected: selection.commanded, grouped, byTouch: byTouch() });
    const over = world.outcome !== undefined || link.seat?.playing === false;
    return progress.advice && over ? { ...progress, advice: lost("over") } : progress;
  }

  private refresh(): void {
    const { game } = this;
    // Once all is done, the learner may play on without being called back.
    if (this.advice) this.progress = this.judge();
    if (this.progress.reached > this.farthest && !this.silent) game.speaker.play(this.advice ? "trained" : "learnt");
    this.farthest = Math.max(this.farthest, this.progress.reached);
    const shown = this.silent ? undefined : this.advice;
    const { tool } = game;
    const tooShallow = tool instanceof EarthworkTool && tool.levels < (shown?.levels ?? 0);
    this.armed = tool !== undefined && tool.id === shown?.command && !tooShallow;
    game.marks.guide = shown?.cells ?? [];
    game.marks.guideCommand = this.armed ? undefined : shown?.command;
    this.pointing.follow(shown);
  }

  private say(): Markup[] {
    const { text, command, key: named }: Advice = this.advice ?? { text: `${this.topic}.done` };
    const key = named ?? (command && (`slot${SLOTS[command]}` as const));
    const withKey = (part: string) => (part === "{key}" && key ? h("kbd", null, legendOf(key)) : part);
    const lines = instruction(`tutorial.${text}`, { command: command ? commandName(command, this.game) : "" }).split(
      "\n",
    );
    // Its button no longer glows, and another press would change an earthwork's depth.
    if (this.armed && this.advice?.at)
      lines[0] = instruction(this.game.tool instanceof EarthworkTool ? "tutorial.armed.drag" : "tutorial.armed.click");
    if (this.advice?.waits && lines.length === 1) lines.push(instruction("tutorial.faster"));
    return lines.map((line) => h("p", { key: line }, line.split(/(\{key\})/).map(withKey)));
  }
}
