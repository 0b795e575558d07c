import { send } from "../api/client.ts";
import { checkServer, forgetSessionEnd, isConnected, type SessionEnd, sessionBan, sessionEnd } from "../api/status.ts";
import { me } from "../api/user.ts";
import { withBanTerms } from "./ban.ts";
import { type Child, h } from "./dom.ts";
import { attempt, openForm, textOf } from "./feedback.ts";
import { field } from "./fields.ts";
import { t } from "./i18n.ts";
import { isLeaving, reload } from "./navigation.ts";
import { create, render } from "./render.ts";
import { remember } from "./storage.ts";

/** The key under which the browser remembers who last played in it. */
export const LAST_PLAYER = "rejeu.player";

const banner = create(h("div", { id: "status", role: "status" }));
let showsConnection = true;

/** For a page that reports its connection itself. An ended session is still shown. */
export function hideConnectionBanner(): void {
  showsConnection = false;
  showStatus();
}

export function showStatus(): void {
  if (isLeaving()) return;
  const ended = sessionEnd();
  const isLost = showsConnection && !isConnected();
  const content = ended ? endNotice(ended) : isLost && h("p", { class: "lost" }, t("status.lost"));
  render(banner, content);
  if (content && !banner.isConnected) document.body.prepend(banner);
  if (!content) banner.remove();
}

function endNotice(ended: SessionEnd): Child {
  const button = (label: string, onclick: () => unknown, style = "small") =>
    h("button", { type: "button", class: style, onclick }, label);
  const text = h("p", { class: "ended" }, withBanTerms(t(`status.ended.${ended}`), sessionBan()));
  if (ended === "switched") return [text, button(t("status.reload"), reload, "primary small")];
  const label = t(ended === "signedOut" && !me()?.guest ? "status.signInAgain" : "status.signInOther");
  const hasOwnForm = document.querySelector("#login");
  return [
    text,
    !hasOwnForm && button(label, openSignIn, "primary small"),
    button(t("status.goOn"), () => attempt(goOnAsVisitor)),
  ];
}

/** Ends the session on purpose, so that the next page has nothing to explain. */
export async function signOut(): Promise<void> {
  await send("DELETE /api/session");
  remember(LAST_PLAYER, "");
}

async function goOnAsVisitor(): Promise<void> {
  await signOut();
  if (me()) reload();
  else forgetSessionEnd();
}

/** Signs in without leaving the page, which so keeps all that was typed if the same player comes back. */
export function openSignIn(): void {
  const player = me();
  // A match says that its player is signed out before the page has checked.
  const canReturn = (sessionEnd() ?? "signedOut") === "signedOut";
  const known = canReturn && player && !player.guest ? player.name : undefined;
  const name = { name: "name", autocomplete: "username", autocapitalize: "none", spellcheck: "false" };
  const password = { name: "password", type: "password", autocomplete: "current-password", autofocus: !!known };
  const fields = [
    field(t("common.name"), h("input", { ...name, required: true, value: known })),
    field(t("account.password"), h("input", { ...password, required: true })),
  ];
  openForm(t("signin.title"), fields, h("button", { class: "primary" }, t("signin.submit")), async (data) => {
    const body = { name: textOf(data, "name"), password: textOf(data, "password") };
    const user = await send("POST /api/session", { body });
    if (user.id === player?.id) await checkServer();
    else reload();
  });
}
