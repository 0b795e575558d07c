import { find } from "../ui/dom.ts";
import type { Schemas } from "./routes.ts";

export type User = Schemas["account.User"];

/** Gives the user that a page was drawn for. A stranger has no ID. */
export function userOf(page: Document): User {
  return JSON.parse(find("#user", HTMLElement, page).textContent);
}

/** Gives the player, or null for a visitor who is not yet even a guest. It stays the same once their session has ended. */
export function me(): User | null {
  const user = userOf(document);
  return user.id ? user : null;
}

/** Notes who the player now is, and fires "rejeu:guest" on the document if the page had none. */
export function setUser(user: User): void {
  const isFirst = !me();
  find("#user").textContent = JSON.stringify(user);
  if (isFirst && user.id) document.dispatchEvent(new Event("rejeu:guest"));
}
