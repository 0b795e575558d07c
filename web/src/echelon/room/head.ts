// The top of the room: whose pick it is, the clock, the moves and the teams to come.

import type { Connection } from "../../match/connection.ts";
import { pausedBy } from "../../match/referee.ts";
import { type Child, find, h, icon, type Markup } from "../../ui/dom.ts";
import { dialogActions, openDialog } from "../../ui/feedback.ts";
import { labelledCheckbox } from "../../ui/fields.ts";
import { formatClock, formatNumber, t } from "../../ui/i18n.ts";
import { render } from "../../ui/render.ts";
import { jersey } from "../shared/art.ts";
import { at } from "../shared/model.ts";
import { type Commands, singleClick } from "./commands.ts";
import type { Draft, Order, View } from "./draft.ts";
import { type Preference, skipAhead, sound } from "./preference.ts";

const urgentSeconds = 10;

function isPaused({ table }: Connection<View, Order>): boolean {
  return table?.status === "paused";
}

export function turnHeading(draft: Draft, connection: Connection<View, Order>): Child {
  const { turn, own, wait } = draft;
  const team = turn ? at(draft.teams, turn.team) : draft.team;
  const name = team.person ? `${team.name} (${team.person})` : team.name;
  const whose = draft.isOurTurn ? t("echelon.turn.yours") : t("echelon.turn.theirs", { name });
  const next = own.delegated ? t("echelon.turn.delegated") : wait && t("echelon.turn.wait", { count: wait });
  const referee = connection.table?.referee;
  const details = turn && [
    isPaused(connection) && (referee ? pausedBy(referee) : t("echelon.turn.paused")),
    t("echelon.round", { round: turn.round }),
    t("echelon.turn.number", { number: formatNumber(turn.number), total: formatNumber(draft.view.total) }),
    own.places === 0 ? t("echelon.turn.full") : next,
  ];
  const title = h("h1", { class: "clipped" }, turn ? whose : t("echelon.turn.over"));
  return [jersey(team), h("div", null, title, h("p", { class: "muted" }, details?.filter(Boolean).join(" · ")))];
}

export function moveButtons(draft: Draft, connection: Connection<View, Order>, commands: Commands): Child {
  const { own, isOurTurn, room } = draft;
  const paused = isPaused(connection);
  const move = (id: string, possible: boolean, onclick: (event: MouseEvent) => unknown, text = id) =>
    h(
      "button",
      {
        id,
        class: id === "advance" && "primary",
        disabled: !possible || paused || !draft.turn || !commands.isSeated,
        onclick,
      },
      t(`echelon.${text}`),
    );
  const [staffPick, hurry] = [() => commands.staffPick(), () => commands.hurry()].map(singleClick);
  const picking = own.places > 0 && !own.delegated;
  const pause = {
    id: "pause",
    disabled: !connection.table?.canPause || !commands.isSeated,
    onclick: () => commands.togglePause(),
  };
  const help = t("echelon.help");
  // A draft has the same buttons from its first pick to its last, so that none ever takes the place of another.
  return [
    !room.live && move("nextPick", !isOurTurn, () => commands.next()),
    !room.live && move("advance", !isOurTurn, () => commands.advance(), own.places > 0 ? "advance" : "finish"),
    move("staffPick", picking && isOurTurn, staffPick),
    room.live && room.settings.clockSeconds === 0 && move("hurry", own.mayHurry === true && !isOurTurn, hurry),
    move("staffFinish", picking, () => commands.staffFinish()),
    room.live && h("button", pause, t(paused ? "echelon.resume" : "echelon.pause")),
    h("button", { class: "quiet", "aria-label": help, title: help, onclick: () => showHelp(draft) }, icon("sliders")),
  ];
}

/** Tells a player whose last pick was made without them. */
export function missedPick(draft: Draft, commands: Commands): string | false {
  const index = draft.picks.findLastIndex((pick) => pick.team === draft.own.team);
  const pick = draft.picks[index];
  if (!pick || !draft.room.live || draft.own.delegated) return false;
  const { name } = at(draft.riders, pick.rider);
  if (pick.by === "clock") return t("echelon.missed.clock", { name });
  const mayBeHurried = draft.room.settings.clockSeconds === 0 && commands.leftToStaff !== index + 1;
  return pick.by === "staff" && mayBeHurried && t("echelon.missed.staff", { name });
}

export function drawClock(draft: Draft, { table, tableAt }: Connection<View, Order>): void {
  const elapsedMs = table?.status === "running" ? performance.now() - tableAt : 0;
  const seconds = Math.ceil(((table?.turn?.leftMs ?? 0) - elapsedMs) / 1000);
  const clock = render(find("#clock"), formatClock(seconds));
  clock.hidden = !table?.turn || !draft.turn || draft.room.settings.clockSeconds === 0;
  clock.classList.toggle("bad", seconds <= urgentSeconds);
}

export function upcomingTurns(draft: Draft, { table }: Connection<View, Order>): Child {
  return draft.view.upcoming.map((turn) => {
    const team = at(draft.teams, turn.team);
    const own = turn.team === draft.own.team;
    const seat = team.account && table?.seats.find((seat) => seat.account === team.account);
    return h(
      "li",
      { key: turn.number, class: own && "own", title: team.name },
      h("small", null, formatNumber(turn.number)),
      jersey(team),
      h("bdi", null, own ? t("echelon.you") : (team.person ?? team.code)),
      !own && seat && seat.presence !== "present" && h("small", null, t("echelon.away")),
    );
  });
}

function option(key: string, preference: Preference): Markup {
  return labelledCheckbox(t(key), preference.on, (on) => preference.set(on));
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
