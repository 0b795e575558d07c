import type { Seat, Table } from "../../match/protocol.ts";
import { pausedBy } from "../../match/referee.ts";
import { type Child, h } from "../../ui/dom.ts";
import { formatClock, t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import type { Link } from "../link.ts";
import { playerName } from "../player.ts";
import { type Panel, swatch } from "./parts.ts";

/** Why the match is not running, or whom it runs without. It leaves the map free to look at. */
export function pauseWindow(game: Game): Panel {
  const { link } = game;
  let counted = 0;
  return () => {
    const { table } = link;
    if (!table || link.role === "replay" || link.connection.state !== "open" || table.status === "over") return null;
    if (table.status === "running" && !table.seats.some((seat) => seat.absence)) return null;
    const count = table.status === "countdown" ? secondsToResume(link) : 0;
    if (count > 0 && count !== counted) game.speaker.play("count");
    counted = count;
    const attributes = {
      class: "pause-window panel",
      "aria-label": t("moat.pause.region"),
      "data-status": table.status,
    };
    return h("section", attributes, content(link, table));
  };
}

function secondsToResume(link: Link): number {
  return Math.max(1, Math.ceil(link.remaining(link.table?.resumeInMs ?? 0) / 1000));
}

function timeLeft(link: Link, { absence }: Seat, clock: "voteInMs" | "removalInMs"): number {
  const milliseconds = absence?.[clock] ?? 0;
  return absence?.running ? link.remaining(milliseconds) : milliseconds;
}

function isVoteOpen(link: Link, seat: Seat): boolean {
  return seat.absence?.voteInMs !== undefined && timeLeft(link, seat, "voteInMs") === 0;
}

function content(link: Link, table: Table): Child {
  const heading = table.status !== "running" && h("h2", { role: "status" }, t(`moat.pause.${table.status}`));
  const count = table.status === "running" ? 0 : link.connection.unacknowledged;
  const kept = count > 0 && h("p", null, t("moat.pause.kept", { count }));
  if (table.status === "countdown") return [heading, h("p", { class: "count-of-three" }, secondsToResume(link)), kept];
  const awaited = (seat: Seat) => seat.absence || (table.status === "waiting" && seat.presence === "absent");
  const resume = h("button", { class: "primary", onclick: () => link.request({ type: "resume" }) }, t("moat.resume"));
  return [
    heading,
    table.referee && h("p", null, pausedBy(table.referee)),
    table.seats.map((seat, number) => awaited(seat) && absentee(link, table, number)),
    kept,
    table.status === "paused" && table.canPause && resume,
  ];
}

function absentee(link: Link, table: Table, number: number): Child {
  const seat = table.seats[number];
  const clock = (key: string, name: "voteInMs" | "removalInMs") =>
    h("p", null, t(key, { time: formatClock(Math.ceil(timeLeft(link, seat, name) / 1000)) }));
  const { absence, side } = seat;
  const votes = absence?.votes ?? [];
  const voters = table.seats.filter((other) => !other.bot && other.playing && other.presence === "present");
  const voted = votes.includes(link.seatNumber);
  const vote = () => link.request({ type: "vote", seat: number, remove: !voted });
  const open = isVoteOpen(link, seat);
  return h(
    "div",
    { class: "absentee" },
    h("p", null, swatch(side), h("b", null, t("moat.pause.absent", { name: playerName(seat) }))),
    absence && !table.referee && clock("moat.pause.removalIn", "removalInMs"),
    absence?.voteInMs !== undefined && !open && clock("moat.pause.voteIn", "voteInMs"),
    open && h("p", null, t("moat.pause.votes", { votes: votes.length, voters: voters.length })),
    open &&
      link.seat?.playing &&
      h("button", { class: !voted && "danger", onclick: vote }, t(voted ? "moat.pause.withdraw" : "moat.pause.vote")),
  );
}
