/** The admins' announcement, which comes with each check of the session and each message of the live channel. */
import type { Schemas } from "./routes.ts";

export type Announcement = Schemas["account.Announcement"];

type Listener = (announcement: Announcement | undefined) => void;

const listeners: Listener[] = [];

export function onAnnouncement(listener: Listener): void {
  listeners.push(listener);
}

export function reportAnnouncement(announcement: Announcement | undefined): void {
  for (const listener of listeners) listener(announcement);
}
