import { api, me } from "../ui/api.ts";
import { find, h, onClick } from "../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, openDialog, toast } from "../ui/feedback.ts";
import { t } from "../ui/i18n.ts";
import { showSecret } from "./secret.ts";

const isGuest = me()?.guest;

onSubmit(find("#rename", HTMLFormElement), async (fields) => {
  await api("PUT", "/api/me/name", Object.fromEntries(fields));
  location.reload();
});

onClick("#delete", () => {
  const password = h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" });
  const form = h(
    "form",
    { class: "stack" },
    h("p", null, t("account.confirmDelete")),
    !isGuest && h("label", { class: "field" }, h("span", null, t("account.password")), password),
    h(
      "div",
      { class: "actions" },
      h("button", { type: "button", onclick: () => dialog.close() }, t("common.cancel")),
      h("button", { class: "danger" }, t("account.deleteForGood")),
    ),
  );
  const dialog: HTMLDialogElement = openDialog(t("account.delete"), form);
  onSubmit(form, async (fields) => {
    await api("DELETE", "/api/me", Object.fromEntries(fields));
    location.assign("/");
  });
});

if (!isGuest) {
  onClick("#sign-out", () => attempt(() => api("DELETE", "/api/session").then(() => location.assign("/"))));

  const passwordForm = find("#password", HTMLFormElement);
  onSubmit(passwordForm, async (fields) => {
    await api("PUT", "/api/me/password", Object.fromEntries(fields));
    passwordForm.reset();
    toast(t("account.passwordChanged"), "good");
  });

  onSubmit(find("#token", HTMLFormElement), async (fields) => {
    const { secret } = await api<{ secret: string }>("POST", "/api/me/tokens", Object.fromEntries(fields));
    showSecret(t("account.yourToken"), secret).addEventListener("close", () => location.reload());
  });

  onClick("[data-revoke]", async (button) => {
    if (!(await confirmDialog(t("account.confirmRevoke"), t("account.revoke")))) return;
    await attempt(() => api("DELETE", `/api/me/tokens/${button.dataset.revoke}`).then(() => location.reload()));
  });

  const mark = find("#bot", HTMLInputElement);
  mark.addEventListener("change", async () => {
    if (await attempt(() => api<object>("PUT", "/api/me/bot", { bot: mark.checked }))) location.reload();
    else mark.checked = !mark.checked;
  });
}
