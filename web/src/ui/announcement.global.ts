// Keeps the admins' announcement up to date on every page.

import { type Announcement, onAnnouncement } from "../api/announcement.ts";
import { find } from "./dom.ts";
import { toast } from "./feedback.ts";
import { t } from "./i18n.ts";
import { recall, remember } from "./storage.ts";

const LAST_TOASTED = "rejeu.announcement";
const TOAST_MS = 30_000;

const bar = find("#announcement");
const text = find("p", HTMLElement, bar);
let toasted = recall(LAST_TOASTED, "sessionStorage");

function show(announcement: Announcement | undefined): void {
  if (!document.body.matches(".bare")) {
    bar.hidden = !announcement;
    if (text.textContent !== (announcement?.text ?? "")) text.textContent = announcement?.text ?? "";
  } else if (announcement && announcement.id !== toasted) {
    // A match has no room for a bar that stays.
    toasted = announcement.id;
    remember(LAST_TOASTED, toasted, "sessionStorage");
    toast(t("announcement.toast", { text: announcement.text }), "info", TOAST_MS);
  }
}

onAnnouncement(show);
if (bar.dataset.id) show({ id: bar.dataset.id, text: text.textContent ?? "" });
