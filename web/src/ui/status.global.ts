// Watches the connection and the session on every page.

import { catchUp, checkServer, forgetSessionEnd, onCatchUp, onStatus, sessionEnd } from "../api/status.ts";
import { me, userOf } from "../api/user.ts";
import { refresh } from "./refresh.ts";
import { LAST_PLAYER, showStatus } from "./status_banner.ts";
import { recall, remember } from "./storage.ts";

/** A player's live channel shows a silent cut. A visitor has none, and asks this often. */
const VISITOR_CHECK_MS = 15_000;

const tabs = new BroadcastChannel("rejeu.session");
const check = () => checkServer();

/** Tells the browser's other tabs who is playing, so that they notice a sign-in or a sign-out at once. */
function announce(): void {
  const player = me();
  if (!sessionEnd()) remember(LAST_PLAYER, player?.id ?? "");
  tabs.postMessage(JSON.stringify(player));
}

onStatus(showStatus);
onCatchUp(() => document.body.matches(".bare") || refresh());

const lastPlayer = recall(LAST_PLAYER);
if (!me() && (lastPlayer || userOf(document).banned)) void checkServer(lastPlayer);
announce();
document.addEventListener("rejeu:guest", () => {
  forgetSessionEnd();
  announce();
});
onCatchUp(announce);
tabs.onmessage = ({ data }) => (data !== JSON.stringify(me()) || sessionEnd()) && check();

addEventListener("online", check);
addEventListener("offline", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
addEventListener("pageshow", async ({ persisted }) => persisted && (await check()) && catchUp());
setInterval(() => document.hidden || me() || check(), VISITOR_CHECK_MS);
