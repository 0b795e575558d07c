import { ApiError } from "../api/client.ts";
import { type Child, find, h, type Markup } from "./dom.ts";
import { holdForm } from "./hold.ts";
import { t } from "./i18n.ts";
import { isLeaving } from "./navigation.ts";
import { create, render } from "./render.ts";

const TOAST_MS = 6000;

export function toast(content: Child, kind: "info" | "good" | "bad" = "info", lastsMs = TOAST_MS): HTMLElement {
  const element = create(h("div", { class: `toast ${kind}` }, content));
  for (const shown of find("#toasts").children) if (shown.isEqualNode(element)) shown.remove();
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

type Submit = (data: FormData, form: HTMLFormElement) => Promise<unknown>;

/**
 * A form's `onsubmit`: one submission at a time, and a refusal shown inside it with all that was typed kept. The refusal
 * goes at its end, or in its part marked `data-refusal`.
 */
export function submitting(handle: Submit): (event: SubmitEvent) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.ariaBusy === "true" || isLeaving()) return;
    form.ariaBusy = "true";
    form.querySelector(".form-refusal")?.remove();
    try {
      await holdForm(form, () => handle(new FormData(form, event.submitter), form));
    } catch (error) {
      // A dialog covers the banner that offers this.
      const signIn = error instanceof ApiError &&
        error.code === "signInRequired" &&
        form.closest("dialog") !== null && [
          " ",
          h("button", { type: "button", class: "small", "data-sign-in": true }, t("status.signInAgain")),
        ];
      const refusal = create(h("p", { class: "notice bad form-refusal", role: "alert" }, explain(error), signIn));
      (form.querySelector("[data-refusal]") ?? form).appendChild(refusal).scrollIntoView({ block: "nearest" });
    } finally {
      form.ariaBusy = null;
    }
  };
}

/** Handles any form of the template that matches, now or after a refresh. */
export function onSubmit(selector: string, handle: Submit): void {
  const listener = submitting(handle);
  document.addEventListener("submit", (event) => (event.target as Element).matches(selector) && listener(event));
}

/** Gives the text of a form's field. */
export function textOf(data: FormData, name: string): string {
  return String(data.get(name) ?? "");
}

/** Opens a modal dialog, which leaves the page once closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const dialog = create(h("dialog", { "aria-label": title, onclose: ({ currentTarget }) => currentTarget.remove() }));
  renderDialog(dialog, ...children);
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function renderDialog(dialog: HTMLDialogElement, ...children: Child[]): void {
  render(dialog, h("div", { class: "stack" }, h("h2", null, dialog.ariaLabel), children));
}

/** Opens a dialog with a form, which closes once its submission has succeeded. */
export function openForm(title: string, fields: Child, button: Child, handle: Submit): void {
  const onsubmit = submitting((data, form) => handle(data, form).then(() => dialog.close()));
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("common.cancel"));
  const dialog = openDialog(
    title,
    h("form", { class: "stack", onsubmit }, fields, h("div", { class: "actions" }, cancel, button)),
  );
}

/** The foot of a dialog. Each button that submits closes it. */
export function dialogFoot(...buttons: Child[]): Markup {
  return h("form", { method: "dialog", class: "actions" }, buttons);
}

/** A foot with a Close button, then any others. */
export function dialogActions(...actions: Child[]): Markup {
  return dialogFoot(h("button", null, t("common.close")), actions);
}

/** Asks before an action that cannot be undone. Cancel has the focus, so that a stray Enter does no harm. */
export function confirmDialog(question: string, action: string): Promise<boolean> {
  const dialog = openDialog(
    action,
    h("p", null, question),
    dialogFoot(h("button", null, t("common.cancel")), h("button", { class: "primary", value: "yes" }, action)),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Copies a text. The clipboard API does not exist over plain HTTP, so this uses a selection. */
export function copyText(text: string): void {
  const focused = document.activeElement;
  const holder = create(h("textarea", { class: "visually-hidden", readonly: true }, text));
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  toast(copied ? t("common.copied") : text, copied ? "good" : "info");
}
