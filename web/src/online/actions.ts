import { ApiError, api, type Method, me } from "../ui/api.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { redraw } from "./live.ts";

const WAYS_OUT: Record<string, string> = { inLobby: "/api/lobbies/current", inQueue: "/api/search" };

/** Calls the API, offering to leave the player's own lobby or queue if it stands in the way. Null if they would rather stay. */
export async function engage<T = void>(method: Method, path: string, body?: unknown): Promise<T | null> {
  try {
    return await api<T>(method, path, body);
  } catch (error) {
    if (!(error instanceof ApiError) || error.params.id !== me()?.id) throw error;
    const wayOut = WAYS_OUT[error.code];
    if (!wayOut) throw error;
    if (!(await confirmDialog(t(`online.leaveFirst.${error.code}`), t("online.leaveAndGoOn")))) return null;
    await api("DELETE", wayOut);
    return api<T>(method, path, body);
  }
}

/** Makes a call whose effect comes back over the live channel, and shows why if it fails. */
export async function act(method: Method, path: string, body?: unknown): Promise<boolean> {
  const done = await attempt(async () => (await engage(method, path, body)) !== null);
  if (!done) redraw();
  return done === true;
}

export async function challenge(rival: { id: string } | { name: string }): Promise<void> {
  const lobby = await engage<{ id: string }>("POST", "/api/challenges", rival);
  if (lobby) location.assign(`/lobbies/${lobby.id}`);
}

/** Runs a task now and then, while the page is in view. A failure waits for the next turn. */
export function poll(periodMs: number, task: () => Promise<unknown>): void {
  const turn = async () => {
    if (!document.hidden) await task().catch((error) => error instanceof ApiError || reportError(error));
    setTimeout(turn, periodMs);
  };
  setTimeout(turn, periodMs);
}
