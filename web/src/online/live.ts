/** The page's one channel to the online service. It reconnects by itself. */
import { type Announcement, reportAnnouncement } from "../api/announcement.ts";
import { me, socketURL } from "../api/client.ts";
import { checkServer, isCurrent, onCatchUp, onStatus, reportLive, sessionEnd } from "../api/status.ts";
import type { State } from "./state.ts";

/** The server speaks every 10 s. */
const SILENCE_MS = 25_000;
const OPENING_MS = 10_000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;

type Listener = (state: State, previous: State | undefined) => void;

const listeners: Listener[] = [];
let state: State | undefined;
let socket: WebSocket | undefined;
let timer = 0;
let retryMs = FIRST_RETRY_MS;
let clockLeadMs = 0;
let searchInDoubt = false;

export const onMatchPage = /^\/matches\/[^/]+$/.test(location.pathname);

/** Calls back with the player's state, now if it is known and at each change. */
export function follow(listener: Listener): void {
  listeners.push(listener);
  if (state) listener(state, undefined);
}

/** Draws the state again, which undoes a choice that the server refused. */
export function redraw(): void {
  if (state) publish(state);
}

/** Says whether the player was searching when the page lost touch with the server. */
export function isSearchInDoubt(): boolean {
  return searchInDoubt;
}

export function serverNow(): number {
  return Date.now() + clockLeadMs;
}

function publish(next: State): void {
  const previous = state;
  state = next;
  for (const listener of listeners) listener(next, previous);
}

function connect(): void {
  if (socket || !me() || sessionEnd()) return;
  socket = new WebSocket(socketURL(onMatchPage ? "/api/live?playing" : "/api/live"));
  later(onSilence, OPENING_MS);
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data) as { now: string; state?: State; announcement?: Announcement };
    later(onSilence, SILENCE_MS);
    retryMs = FIRST_RETRY_MS;
    clockLeadMs = Date.parse(update.now) - Date.now();
    reportLive(true);
    reportAnnouncement(update.announcement);
    if (!update.state) return;
    searchInDoubt = false;
    publish(update.state);
    if (JSON.stringify(update.state.me) !== JSON.stringify(me())) void checkServer();
  };
  socket.onclose = () => {
    // One closing is no loss yet: signing up in another tab, for one, replaces the session.
    if (retryMs > FIRST_RETRY_MS) reportLive(false);
    reconnect();
  };
}

function onSilence(): void {
  reportLive(false);
  reconnect();
}

function disconnect(): void {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function reconnect(): void {
  disconnect();
  later(connect, retryMs * (0.5 + Math.random() / 2));
  retryMs = Math.min(LAST_RETRY_MS, retryMs * 2);
  void checkServer();
}

function later(action: () => void, delayMs: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(action, delayMs);
}

connect();
document.addEventListener("rejeu:guest", connect);
onStatus(() => {
  if (sessionEnd()) {
    disconnect();
    reportLive(true);
  }
  if (!state || isCurrent()) return;
  // A search and an invitation do not wait for a player who is out of reach, so the page stops showing them.
  const { search, ...rest } = state;
  searchInDoubt ||= search !== undefined;
  publish({ ...rest, invitations: [] });
});
document.addEventListener("rejeu:refreshed", redraw);
// A socket that lived through a cut may be dead, or a long way behind.
onCatchUp(() => {
  disconnect();
  connect();
});
// A page kept for the Back button must not keep its player online.
addEventListener("pagehide", () => socket?.readyState === WebSocket.OPEN && disconnect());
addEventListener("pageshow", connect);
