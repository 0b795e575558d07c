import { Changes } from "../api/changes.ts";
import { ApiError, api, me } from "../api/client.ts";
import type { Arguments, Reply, Route } from "../api/routes.ts";
import { attempt, confirmDialog } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { goTo } from "../ui/navigation.ts";
import { redraw } from "./live.ts";

/** By refusal, the call that leaves what stands in the way. */
const LEAVING = { inLobby: "DELETE /api/lobbies/current", inQueue: "DELETE /api/search" } as const;

const changes = new Changes();

/** Calls the API, offering to leave the player's own lobby or queue if it stands in the way. Null if they would rather stay. */
export async function callOrLeaveFirst<R extends Route>(route: R, ...input: Arguments<R>): Promise<Reply<R> | null> {
  try {
    return await changes.sendUnlessOneFails(() => api(route, ...input));
  } catch (error) {
    if (!(error instanceof ApiError) || error.params.id !== me()?.id) throw error;
    if (error.code !== "inLobby" && error.code !== "inQueue") throw error;
    if (!(await confirmDialog(t(`online.leaveFirst.${error.code}`), t("online.leaveAndGoOn")))) return null;
    await api(LEAVING[error.code]);
    return api(route, ...input);
  }
}

/** Makes a call whose effect comes back over the live channel, and shows why if it fails. */
export async function act<R extends Route>(route: R, ...input: Arguments<R>): Promise<boolean> {
  const done = await attempt(async () => (await callOrLeaveFirst(route, ...input)) !== null);
  if (!done) redraw();
  return done === true;
}

export async function challenge(rival: { id: string } | { name: string }): Promise<void> {
  const lobby = await callOrLeaveFirst("POST /api/challenges", { body: rival });
  if (lobby) goTo(`/lobbies/${lobby.id}`);
}
