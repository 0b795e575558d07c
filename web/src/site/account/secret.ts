import { h, icon } from "../../ui/dom.ts";
import { copyText, dialogFoot, openDialog } from "../../ui/feedback.ts";
import { t } from "../../ui/i18n.ts";

/** Shows a secret that the server will not give again. */
export function showSecret(title: string, secret: string): HTMLDialogElement {
  return openDialog(
    title,
    h("p", { class: "muted" }, t("account.shownOnce")),
    h("p", { class: "notice" }, h("code", null, secret)),
    dialogFoot(
      h("button", { type: "button", onclick: () => copyText(secret) }, icon("copy"), t("common.copy")),
      h("button", { class: "primary" }, t("common.close")),
    ),
  );
}
