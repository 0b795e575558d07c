/** What the page knows of its connection and its session. `ui/status.global.ts` shows it. */
import { reportAnnouncement } from "./announcement.ts";
import type { Schemas } from "./routes.ts";
import { me, setUser } from "./user.ts";

type Session = Schemas["accountweb.Session"];

/** "switched" means that the browser is now signed in as someone else. */
export type SessionEnd = NonNullable<Session["ended"]>;

const CHECK_TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 3000;
/** A connection that fails again sooner than this is retried no faster than before. */
const STABLE_MS = 10_000;
/** Signing up or changing a password closes the session a moment before the browser has the next. */
const REPLACEMENT_MS = 600;

const statusListeners: (() => unknown)[] = [];
const catchUpListeners: (() => unknown)[] = [];
let reachable = true;
let liveIsDown = false;
let ended: SessionEnd | undefined;
let ban: Session["ban"];
let retryMs = FIRST_RETRY_MS;
let failedAt = 0;
let retry = 0;
let checks = 0;
let lastAnswered = 0;

export function isConnected(): boolean {
  return reachable && !liveIsDown;
}

/** Says why the page's session has ended, if it has. */
export function sessionEnd(): SessionEnd | undefined {
  return ended;
}

/** Gives the terms of the ban that has ended it. */
export function sessionBan(): Session["ban"] {
  return ban;
}

/** Says whether what the page shows can be trusted to follow the server. */
export function isCurrent(): boolean {
  return canAsk() && !liveIsDown;
}

function canAsk(): boolean {
  return reachable && !(ended && me());
}

/** Calls back when the connection or the session is lost, and when it is back. */
export function onStatus(listener: () => unknown): void {
  statusListeners.push(listener);
}

/** Calls back when the page may have missed something: its connection or its session is back, or the Back button showed it. */
export function onCatchUp(listener: () => unknown): void {
  catchUpListeners.push(listener);
}

/** Runs those listeners. */
export function catchUp(): void {
  // A refusal needs no report here: if the connection is lost again, the listeners run again.
  for (const listener of catchUpListeners) {
    (async () => listener())().catch((error) => error?.name === "ApiError" || reportError(error));
  }
}

function change(apply: () => void): void {
  const describe = () => JSON.stringify([reachable, liveIsDown, ended, ban]);
  const [before, couldAsk] = [describe(), canAsk()];
  apply();
  if (describe() === before) return;
  for (const listener of statusListeners) listener();
  if (!couldAsk && canAsk()) catchUp();
}

/** For a request that got no answer. The server is then asked until it gives one. */
export function reportUnreachable(): void {
  if (Date.now() - failedAt > STABLE_MS + LAST_RETRY_MS) retryMs = FIRST_RETRY_MS;
  failedAt = Date.now();
  change(() => {
    reachable = false;
  });
  if (retry) return;
  retry = window.setTimeout(() => {
    retry = 0;
    retryMs = Math.min(LAST_RETRY_MS, retryMs * 2);
    if (!reachable) void checkServer();
  }, retryMs);
}

/** For the live channel, which may be down while requests still pass. */
export function reportLive(isUp: boolean): void {
  change(() => {
    liveIsDown = !isUp;
  });
}

/**
 * Asks the server whether the session is still that of `player`, and gives whether it answered.
 * Call it on any sign of trouble, such as a socket that closes. `isSettled` says that no sign-in is under way.
 */
export async function checkServer({ player = me()?.id, isSettled = false } = {}): Promise<boolean> {
  checks++;
  const [check, asker] = [checks, me()?.id];
  let session = await readSession(player);
  if (session?.ended === "signedOut" && !isSettled && !ended) {
    await new Promise((resolve) => setTimeout(resolve, REPLACEMENT_MS));
    session = await readSession(player);
  }
  if (check < lastAnswered || asker !== me()?.id) return session !== undefined;
  lastAnswered = check;
  if (!session) {
    reportUnreachable();
    return false;
  }
  // The tab where a visitor signs in says when it is done.
  accept(session.user && !asker && !isSettled && !ended ? {} : session);
  return true;
}

/** For a socket whose session has ended: waits until its player has another, which they may have already. */
export async function nextSession(): Promise<void> {
  await checkServer();
  if (!canAsk()) await new Promise<void>(onCatchUp);
}

function accept({ user, ended: reason, ban: terms }: Session): void {
  const [player, wasCurrent] = [me(), isCurrent()];
  // A visitor's page becomes that of whoever signed in elsewhere.
  const isWelcome = user !== undefined && (!player || !reason);
  if (isWelcome) setUser(user);
  change(() => {
    reachable = true;
    // A visitor is told once why they are one, and a later check knows no more than that.
    if (user || reason) [ended, ban] = [isWelcome ? undefined : reason, terms];
  });
  if (!isWelcome || !wasCurrent) return;
  if (!player) catchUp();
  else if (JSON.stringify(player) !== JSON.stringify(user)) document.dispatchEvent(new Event("rejeu:renamed"));
}

/** Drops what a visitor was told of their last session. */
export function forgetSessionEnd(): void {
  change(() => {
    ended = undefined;
  });
}

async function readSession(player = ""): Promise<Session | undefined> {
  const aborter = new AbortController();
  setTimeout(() => aborter.abort(), CHECK_TIMEOUT_MS);
  try {
    const reply = await fetch(`/api/session?was=${encodeURIComponent(player)}`, { signal: aborter.signal });
    // Too many requests is an answer, though it says nothing of the session.
    if (reply.status === 429) return {};
    if (!reply.ok) return undefined;
    const session: Session = await reply.json();
    reportAnnouncement(session.announcement);
    return session;
  } catch {
    return undefined;
  }
}
