import type { Page } from "@playwright/test";
import { call } from "./index.ts";

/** Goes to an address of the server that runs no script, and so follows no match by itself. */
export async function leaveSite(page: Page): Promise<void> {
  await page.route("/favicon.ico", (route) => route.fulfill({ status: 204 }));
  await page.goto("/api/session");
}

/** Starts a small match between the players of these pages. */
export async function startLobbyMatch([host, ...others]: Page[], options = {}): Promise<string> {
  const { id } = await call(host, "POST", "/api/lobbies", { sides: others.length + 1, size: 48, ...options });
  for (const page of others) await call(page, "POST", `/api/lobbies/${id}/seat`);
  for (const page of others) await call(page, "PATCH", `/api/lobbies/${id}/seat`, { ready: true });
  await Promise.all([host, ...others].map(leaveSite));
  return (await call(host, "POST", `/api/lobbies/${id}/match`)).id;
}
