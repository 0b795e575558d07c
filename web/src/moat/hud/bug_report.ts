import { api } from "../../ui/api.ts";
import { h } from "../../ui/dom.ts";
import { onSubmit, openDialog, toast } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";
import type { Game } from "../game.ts";
import { formatTicks } from "./parts.ts";

const MOST_CHARACTERS = 2000;

/** What was typed and not yet sent: a battle may interrupt the writing. */
let draft = "";

export function openBugReport({ link, world }: Game): void {
  const { tick } = world;
  const text = h("textarea", { name: "text", rows: 5, required: true, maxlength: MOST_CHARACTERS }, draft);
  text.addEventListener("input", () => {
    draft = text.value;
  });
  const form = h(
    "form",
    { class: "stack" },
    h("label", { class: "field" }, h("span", null, t("moat.report.question")), text),
    h("p", { class: "muted" }, t("moat.report.attached", { time: formatTicks(tick) })),
    h(
      "div",
      { class: "actions" },
      h("button", { type: "button", onclick: () => dialog.close() }, t("common.cancel")),
      h("button", { class: "primary" }, t("moat.report.send")),
    ),
  );
  const dialog = openDialog(t("moat.report.title"), form);
  onSubmit(form, async () => {
    await api("POST", "/api/reports", { text: text.value, match: link.target.id, tick });
    draft = "";
    dialog.close();
    toast(t("moat.report.thanks"), "good");
  });
}
