import { ApiError } from "./api.ts";
import { type Child, find, h } from "./dom.ts";
import { t } from "./i18n.ts";

const TOAST_MS = 6000;

export function toast(content: Child, kind: "info" | "good" | "bad" = "info", lastsMs = TOAST_MS): HTMLElement {
  const element = h("div", { class: `toast ${kind}` }, content);
  find("#toasts").append(element);
  setTimeout(() => element.remove(), lastsMs);
  return element;
}

function explain(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  reportError(error);
  return t("error.internal");
}

/** Runs an action, and shows why if it fails. */
export async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    toast(explain(error), "bad");
    return undefined;
  }
}

/** Handles a form: one submission at a time, and a refusal shown inside it with all that was typed kept. */
export function onSubmit(form: HTMLFormElement, handle: (data: FormData) => Promise<unknown>): void {
  const refusal = h("p", { class: "notice bad form-refusal", role: "alert" });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    refusal.remove();
    try {
      await handle(new FormData(form, event.submitter));
    } catch (error) {
      refusal.textContent = explain(error);
      form.append(refusal);
      refusal.scrollIntoView({ block: "nearest" });
    } finally {
      form.ariaBusy = null;
    }
  });
}

/** Opens a modal dialog, which leaves the page once closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "stack" }, h("h2", null, title), children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The foot of a dialog: a button that closes it, then any others. */
export function dialogActions(...actions: Child[]): HTMLElement {
  return h("form", { method: "dialog", class: "actions" }, h("button", null, t("common.close")), actions);
}

/** Asks before an action that cannot be undone. */
export function confirmDialog(question: string, action: string): Promise<boolean> {
  const dialog = openDialog(
    action,
    h("p", null, question),
    h(
      "form",
      { method: "dialog", class: "actions" },
      h("button", null, t("common.cancel")),
      h("button", { class: "primary", value: "yes" }, action),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Copies a text. The clipboard API does not exist over plain HTTP, so this uses a selection. */
export function copyText(text: string): void {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "visually-hidden", readonly: true }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  toast(copied ? t("common.copied") : text, copied ? "good" : "info");
}
