// Typed text, among friends: the last lines over the map, and a box that Enter opens.

import { me } from "../../api/user.ts";
import { MAX_TEXT, type Text } from "../../match/protocol.ts";
import { type Child, h, icon, type Markup } from "../../ui/dom.ts";
import { t } from "../../ui/i18n.ts";
import { create, render } from "../../ui/render.ts";
import { recall, remember } from "../../ui/storage.ts";
import type { Game } from "../game.ts";
import { swatch } from "../hud/parts.ts";
import { iconButton } from "../hud/tooltip.ts";
import { openPhrases } from "./signals.ts";
import { keyOf, type Line } from "./talk.ts";

/** While the box is closed, a line shows for this long, among so many. */
const LINE_MS = 15_000;
const CLOSED_LINES = 5;

export class Chat {
  readonly element = create(h("section", { class: "chat", "aria-label": t("moat.chat") }));
  private readonly log = create(h("div", { class: "chat-lines", role: "log", "aria-label": t("moat.chat") }));
  private readonly input: HTMLInputElement;
  private readonly draftKey: string;
  private isOpen = false;
  private to: Text["to"];

  constructor(private readonly game: Game) {
    const { link } = game;
    this.draftKey = `moat.draft.${link.target.id}`;
    this.to = recall(`${this.draftKey}.to`, "sessionStorage") === "all" ? "all" : this.ownAudience;
    this.input = create(
      h("input", {
        maxlength: MAX_TEXT,
        autocomplete: "off",
        enterkeyhint: "send",
        "aria-label": t("moat.chat.message"),
        oninput: () => this.keepDraft(),
        onkeydown: (event) => this.press(event),
      }),
    );
    this.input.value = recall(this.draftKey, "sessionStorage") ?? "";
    link.on("said", ({ account }) => {
      if (account !== me()?.id && link.talk.hears(account)) game.speaker.play("ping");
      this.draw();
    });
    link.on("unsaid", ({ text, to }) => {
      if (this.input.value) return;
      this.input.value = text;
      this.to = to;
      this.keepDraft();
    });
    // A click on the map goes back to the game. What was typed stays.
    addEventListener("pointerdown", ({ target }) => target instanceof HTMLCanvasElement && this.close());
    game.on("refresh", () => this.draw());
  }

  /** With `toAll`, speaks to all. Otherwise to the viewer's own side, unless a text for others is half typed. */
  open(toAll = false): void {
    if (toAll && this.hasAllies) this.to = "all";
    else if (!this.input.value || !this.hasAllies) this.to = this.ownAudience;
    this.isOpen = true;
    this.draw();
    this.log.scrollTop = this.log.scrollHeight;
    this.input.focus();
  }

  toggle(): void {
    if (this.isOpen) this.close();
    else this.open();
  }

  private close(): void {
    this.isOpen = false;
    this.input.blur();
    this.draw();
  }

  private get hasAllies(): boolean {
    const { table, seat } = this.game.link;
    return table?.seats.some((other) => other !== seat && !other.bot && other.team === seat?.team) ?? false;
  }

  private get ownAudience(): Text["to"] {
    if (this.game.link.observes) return "observers";
    return this.hasAllies ? "allies" : "all";
  }

  private keepDraft(): void {
    remember(this.draftKey, this.input.value, "sessionStorage");
    remember(`${this.draftKey}.to`, this.to, "sessionStorage");
  }

  private switchAudience(): void {
    this.to = this.to === "all" ? "allies" : "all";
    this.keepDraft();
    this.draw();
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.repeat) this.send();
    else if (event.key === "Escape") this.close();
    else if (event.key === "Tab" && !event.shiftKey && this.hasAllies) this.switchAudience();
    else return;
    event.preventDefault();
  }

  private send(): void {
    const text = this.input.value.trim();
    if (text && !this.game.link.connection.say(this.to, text)) {
      this.game.refuse(t("moat.refusal.tooFast"));
      return;
    }
    this.input.value = "";
    this.keepDraft();
    this.close();
  }

  private draw(): void {
    const { link } = this.game;
    const { log, isOpen } = this;
    const recent = (line: Line) => performance.now() - line.at < LINE_MS;
    const lines = isOpen ? link.talk.shown : link.talk.shown.filter(recent).slice(-CLOSED_LINES);
    const atEnd = isOpen && log.scrollHeight - log.scrollTop - log.clientHeight < 24;
    render(
      log,
      lines.map((line) => this.line(line)),
      link.connection.unsentTexts.map((text) => this.unsent(text)),
    );
    this.element.classList.toggle("panel", isOpen);
    log.tabIndex = isOpen ? 0 : -1;
    render(this.element, log, isOpen && this.entry());
    if (atEnd) log.scrollTop = log.scrollHeight;
  }

  private line({ seat, name, to, text, ...names }: Line): Markup {
    const side = this.game.link.table?.seats[seat]?.side;
    return h(
      "p",
      { key: keyOf(names), class: `to-${to}` },
      side === undefined ? icon("eye") : swatch(side),
      " ",
      h("b", null, h("bdi", null, name)),
      to !== "all" && [" ", h("small", null, t(`moat.chat.${to}`))],
      " ",
      h("bdi", null, text),
    );
  }

  private unsent({ id, text }: Text): Markup {
    return h("p", { key: id, class: "unsent" }, icon("clock"), " ", h("bdi", null, text));
  }

  private entry(): Child {
    const audience = t(`moat.audience.${this.to}`);
    const onclick = () => this.switchAudience();
    return h(
      "div",
      { class: "chat-entry" },
      this.hasAllies
        ? h("button", { class: `to-${this.to}`, title: t("moat.chat.switch"), onclick }, audience)
        : h("b", { class: `to-${this.to}` }, audience),
      this.input,
      iconButton(t("moat.chat.send"), icon("arrow"), { onclick: () => this.send() }),
      iconButton(t("moat.chat.more"), icon("users"), { onclick: () => openPhrases(this.game) }),
    );
  }
}
