// The top of the room: whose pick it is, the clock, the moves and the teams to come.

import type { Connection } from "../../match/connection.ts";
import { fill, find, h, icon } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { formatClock, formatNumber, t } from "../../ui/i18n.ts";
import { jersey } from "../shared/art.ts";
import { at } from "../shared/model.ts";
import { type Commands, singleClick } from "./commands.ts";
import type { Draft, Order, Turn, View } from "./draft.ts";
import { type Preference, skipAhead, sound } from "./preference.ts";

const urgentSeconds = 10;
const clockRedrawMs = 250;

function button(id: string, onclick: (event: MouseEvent) => unknown, style = ""): HTMLButtonElement {
  return h("button", { id, class: style, onclick }, t(`echelon.${id}`));
}

export class Head {
  private readonly draft: Draft;
  private readonly connection: Connection<View, Order>;
  private readonly buttons;
  private said = "";

  constructor(draft: Draft, connection: Connection<View, Order>, commands: Commands) {
    this.draft = draft;
    this.connection = connection;
    this.buttons = {
      next: button("nextPick", () => commands.next()),
      advance: button("advance", () => commands.advance(), "primary"),
      staffPick: button(
        "staffPick",
        singleClick(() => commands.staffPick()),
      ),
      hurry: button(
        "hurry",
        singleClick(() => commands.hurry()),
      ),
      staffFinish: button("staffFinish", () => commands.staffFinish()),
      pause: button("pause", () => commands.togglePause()),
    };
    const label = t("echelon.help");
    const help = h(
      "button",
      { class: "quiet", "aria-label": label, title: label, onclick: () => showHelp(draft) },
      icon("sliders"),
    );
    fill(find("#actions"), Object.values(this.buttons), help);
    setInterval(() => this.drawClock(), clockRedrawMs);
  }

  draw(): void {
    this.drawTurn();
    this.drawButtons();
    this.drawClock();
    fill(
      find("#upcoming"),
      this.draft.view.upcoming.map((turn) => this.upcoming(turn)),
    );
  }

  private get paused(): boolean {
    return this.connection.table?.status === "paused";
  }

  private drawTurn(): void {
    const { draft } = this;
    const { turn } = draft;
    const team = turn ? at(draft.teams, turn.team) : draft.team;
    const name = team.person ? `${team.name} (${team.person})` : team.name;
    const title = !turn
      ? t("echelon.turn.over")
      : draft.isOurTurn
        ? t("echelon.turn.yours")
        : t("echelon.turn.theirs", { name });
    const details = turn && [
      this.paused && t("echelon.turn.paused"),
      t("echelon.round", { round: turn.round }),
      t("echelon.turn.number", { number: formatNumber(turn.number), total: formatNumber(draft.view.total) }),
      this.prospect(),
    ];
    const line = details?.filter(Boolean).join(" · ") ?? "";
    document.body.classList.toggle("our-turn", draft.isOurTurn);
    // A screen reader speaks every change of this part, so it changes only with its words.
    if (title + line === this.said) return;
    this.said = title + line;
    fill(
      find("#turn"),
      jersey(team),
      h("div", null, h("h1", { class: "clipped" }, title), h("p", { class: "muted" }, line)),
    );
  }

  private prospect(): string | false {
    const { own, wait } = this.draft;
    if (own.places === 0) return t("echelon.turn.full");
    if (own.delegated) return t("echelon.turn.delegated");
    return !!wait && t("echelon.turn.wait", { count: wait });
  }

  private drawButtons(): void {
    const { draft, connection, paused } = this;
    const { next, advance, staffPick, hurry, staffFinish, pause } = this.buttons;
    const { live } = draft.room;
    const over = !draft.turn;
    const done = over || draft.own.places === 0 || draft.own.delegated;
    const set = (element: HTMLButtonElement, offered: boolean, possible: boolean) => {
      element.hidden = !offered;
      element.disabled = !possible || paused;
    };
    set(next, !live && !over, !draft.isOurTurn);
    set(advance, !live && !over, !draft.isOurTurn);
    set(staffPick, !done, draft.isOurTurn);
    set(hurry, !over && !!draft.own.mayHurry, !draft.isOurTurn);
    set(staffFinish, !done, true);
    advance.textContent = t(draft.own.places > 0 ? "echelon.advance" : "echelon.finish");
    pause.hidden = !live || over || !connection.table?.canPause;
    pause.textContent = t(paused ? "echelon.resume" : "echelon.pause");
  }

  private drawClock(): void {
    const { table, tableAt } = this.connection;
    const clock = find("#clock");
    clock.hidden = !table?.turn || !this.draft.turn || this.draft.room.settings.clockSeconds === 0;
    if (!table?.turn) return;
    const elapsedMs = table.status === "running" ? performance.now() - tableAt : 0;
    const seconds = Math.ceil((table.turn.leftMs - elapsedMs) / 1000);
    clock.classList.toggle("bad", seconds <= urgentSeconds);
    if (clock.textContent !== formatClock(seconds)) clock.textContent = formatClock(seconds);
  }

  private upcoming(turn: Turn): HTMLElement {
    const team = at(this.draft.teams, turn.team);
    const own = turn.team === this.draft.own.team;
    const seat = team.account && this.connection.table?.seats.find((seat) => seat.account === team.account);
    const away = !own && seat && seat.presence !== "present";
    return h(
      "li",
      { class: own && "own", title: team.name },
      h("small", null, formatNumber(turn.number)),
      jersey(team),
      h("bdi", null, own ? t("echelon.you") : (team.person ?? team.code)),
      away && h("small", null, t("echelon.away")),
    );
  }
}

function option(key: string, preference: Preference): HTMLElement {
  const onchange = () => {
    preference.on = box.checked;
  };
  const box = h("input", { type: "checkbox", checked: preference.on, onchange });
  return h("label", null, box, " ", t(key));
}

export function showHelp(draft: Draft): void {
  const keys: [string, string][] = [
    ["↑ ↓", "echelon.help.walk"],
    [t("echelon.help.enter"), "echelon.pick"],
    ["Q", "echelon.queue.add"],
    ["C", "echelon.compare"],
    ["S", "echelon.staffPick"],
    ["/", "echelon.filter.search"],
  ];
  if (!draft.room.live) keys.push(["N", "echelon.nextPick"], ["G", "echelon.advance"]);
  openDialog(
    t("echelon.help"),
    draft.room.live ? option("echelon.help.sound", sound) : option("echelon.help.skipAhead", skipAhead),
    h("p", { class: "muted" }, t("echelon.help.keys")),
    h(
      "dl",
      { class: "keys" },
      keys.map(([key, meaning]) => [h("dt", null, h("kbd", null, key)), h("dd", null, t(meaning))]),
    ),
    h("p", { class: "muted" }, t("echelon.help.budget")),
    dialogActions(),
  );
}
