import type { Game } from "../game.ts";
import { commandsOf, SLOTS } from "./commands.ts";
import { type Action, actionOf, askForLayout, GROUPS, learnLegend } from "./keymap.ts";
import {
  changeSpeed,
  lookAtPieces,
  recall,
  selectArmy,
  selectIdleWorker,
  selectTownHall,
  togglePause,
} from "./shortcuts.ts";
import { pingTool } from "./tool.ts";

type Handler = (event: KeyboardEvent) => void;

const ZOOM_STEP = 1.15;
const DOUBLE_TAP_MS = 400;
/** A held key trains, zooms or seeks no faster than this, which keeps within the server's limit on orders. */
const REPEAT_MS = 120;
const REPEATING = /^(zoom|seek|slot[01]$)/;

/** Turns key presses into actions. Parts of the HUD add their own with `handle`. */
export class Keyboard {
  /** The actions whose key is down. */
  readonly held = new Set<Action>();
  private readonly handlers = new Map<Action, Handler>();
  private pressedAt = 0;
  private lastGroup = { number: 0, at: 0 };
  /** The tool that gave an order while Shift was down. */
  private shiftedTool: unknown;

  constructor(private readonly game: Game) {
    this.handle("idleWorker", (event) => selectIdleWorker(game, event.shiftKey));
    this.handle("army", () => selectArmy(game));
    this.handle("townHall", () => selectTownHall(game));
    this.handle("nextKind", () => this.next());
    this.handle("centre", () => lookAtPieces(game, game.selection.pieces));
    this.handle("zoomIn", () => game.camera.zoom(1 / ZOOM_STEP));
    this.handle("zoomOut", () => game.camera.zoom(ZOOM_STEP));
    this.handle("ping", () => game.playing && game.use(pingTool(game)));
    this.handle("pause", () => togglePause(game));
    this.handle("slower", () => changeSpeed(game, -1));
    this.handle("faster", () => changeSpeed(game, 1));
    for (const number of GROUPS) this.handle(`group${number}`, (event) => this.group(number, event));
    for (const slot of new Set(Object.values(SLOTS))) this.handle(`slot${slot}`, (event) => this.command(slot, event));

    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.release(event));
    for (const type of ["keydown", "keyup", "pointermove"] as const)
      addEventListener(type, (event) => {
        game.queuing = event.shiftKey;
      });
    addEventListener("blur", () => this.held.clear());
    addEventListener("pointerup", (event) => {
      this.shiftedTool = event.shiftKey && event.target instanceof HTMLCanvasElement ? game.tool : undefined;
    });
    void askForLayout();
  }

  handle(action: Action, handler: Handler): void {
    this.handlers.set(action, handler);
  }

  private press(event: KeyboardEvent): void {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!modified && !event.shiftKey) learnLegend(event.code, event.key);
    if (event.defaultPrevented || belongsToPage(event)) return;
    if (event.code === "Escape") {
      event.preventDefault();
      if (!event.repeat) this.escape(event);
      return;
    }
    const action = actionOf(event.code);
    if (!action || (modified && !action.startsWith("group"))) return;
    // With nothing to switch between, Tab leads into the HUD.
    if (action === "nextKind" && !this.game.tool?.nextShape && this.game.selection.subgroups.length < 2) return;
    event.preventDefault();
    this.held.add(action);
    if (event.repeat && (!REPEATING.test(action) || event.timeStamp - this.pressedAt < REPEAT_MS)) return;
    this.pressedAt = event.timeStamp;
    this.handlers.get(action)?.(event);
  }

  private release(event: KeyboardEvent): void {
    const action = actionOf(event.code);
    if (action) this.held.delete(action);
    // macOS sends no keyup for keys released under Command.
    if (event.key === "Meta") this.held.clear();
    if (event.key === "Shift" && this.game.tool && this.game.tool === this.shiftedTool) this.game.use(undefined);
  }

  private escape(event: KeyboardEvent): void {
    const { game } = this;
    if (game.tool) game.use(undefined);
    else if (game.selection.handles.size > 0) game.selection.set([]);
    else this.handlers.get("menu")?.(event);
  }

  private next(): void {
    const { game } = this;
    if (game.tool?.nextShape) game.tool.nextShape();
    else game.selection.nextSubgroup();
    game.emit("refresh");
  }

  private command(slot: number, event: KeyboardEvent): void {
    commandsOf(this.game)
      .find((command) => SLOTS[command.id] === slot)
      ?.run(event.shiftKey);
  }

  private group(number: number, event: KeyboardEvent): void {
    const { selection } = this.game;
    const members = selection.group(number);
    const doubled = this.lastGroup.number === number && event.timeStamp - this.lastGroup.at < DOUBLE_TAP_MS;
    if (event.ctrlKey || event.metaKey || event.altKey) selection.assignGroup(number, selection.pieces);
    else if (event.shiftKey) selection.assignGroup(number, [...members, ...selection.pieces]);
    else if (members.length > 0) {
      if (doubled) recall(this.game, members);
      else selection.set(members);
      this.lastGroup = { number, at: event.timeStamp };
    }
  }
}

/** Dialogs and fields keep their keys, and a focused button keeps those that press it. */
function belongsToPage({ target, code, shiftKey }: KeyboardEvent): boolean {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (code === "Tab") return shiftKey || target !== document.body;
  if (target.matches("input[type=range]")) return /^(Arrow|Page|Home|End)/.test(code);
  return target.matches("input, textarea, select") || (target.matches("button, a") && /^(Enter|Space)$/.test(code));
}
