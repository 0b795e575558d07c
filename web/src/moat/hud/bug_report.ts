import { api } from "../../api/client.ts";
import { h } from "../../ui/dom.ts";
import { openForm, toast } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { formatTicks } from "./parts.ts";

const MOST_CHARACTERS = 2000;

/** What was typed and not yet sent: a battle may interrupt the writing. */
let draft = "";

export function openBugReport({ link, world }: Game): void {
  const { tick } = world;
  const oninput = (event: { currentTarget: HTMLTextAreaElement }) => {
    draft = event.currentTarget.value;
  };
  const text = h("textarea", { rows: 5, required: true, maxlength: MOST_CHARACTERS, oninput }, draft);
  const fields = [
    field(t("moat.report.question"), text),
    h("p", { class: "muted" }, t("moat.report.attached", { time: formatTicks(tick) })),
  ];
  openForm(t("moat.report.title"), fields, h("button", { class: "primary" }, t("moat.report.send")), async () => {
    await api("POST /api/reports", { body: { text: draft, match: link.target.id, tick } });
    draft = "";
    toast(t("moat.report.thanks"), "good");
  });
}
