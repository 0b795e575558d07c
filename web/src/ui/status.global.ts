// Watches the connection and the session on every page.

import { catchUp, checkServer, forgetSessionEnd, onCatchUp, onStatus, sessionEnd } from "../api/status.ts";
import { me, userOf } from "../api/user.ts";
import { onClick } from "./dom.ts";
import { refresh } from "./refresh.ts";
import { LAST_PLAYER, openSignIn, showStatus } from "./status_banner.ts";
import { recall, remember } from "./storage.ts";

/** A player's live channel shows a silent cut. A page that has none asks this often. */
const CHECK_MS = 15_000;

const tabs = new BroadcastChannel("rejeu.session");
const check = () => checkServer();
const redraw = () => document.body.matches(".bare") || refresh();

/** Tells the browser's other tabs who is playing, so that they notice a sign-in or a sign-out at once. */
function announce(): void {
  const player = me();
  if (!sessionEnd()) remember(LAST_PLAYER, player?.id ?? "");
  tabs.postMessage(JSON.stringify(player));
}

onStatus(showStatus);
onClick("[data-sign-in]", openSignIn);
onCatchUp(redraw);
document.addEventListener("rejeu:renamed", redraw);

const lastPlayer = recall(LAST_PLAYER);
if (!me() && (lastPlayer || userOf(document).banned)) void checkServer({ player: lastPlayer, isSettled: true });
announce();
document.addEventListener("rejeu:guest", () => {
  forgetSessionEnd();
  announce();
});
onCatchUp(announce);
tabs.onmessage = ({ data }) => (data !== JSON.stringify(me()) || sessionEnd()) && checkServer({ isSettled: true });

addEventListener("online", check);
addEventListener("offline", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
addEventListener(
  "pageshow",
  async ({ persisted }) => persisted && (await checkServer({ isSettled: true })) && catchUp(),
);
setInterval(() => document.hidden || (me() && !sessionEnd()) || check(), CHECK_MS);
