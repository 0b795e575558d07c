import { api, me } from "../../api/client.ts";
import { find, h, onClick } from "../../ui/dom.ts";
import { attempt, confirmDialog, onSubmit, openForm, textOf, toast } from "../../ui/feedback.ts";
import { field } from "../../ui/fields.ts";
import { t } from "../../ui/i18n.ts";
import { goTo } from "../../ui/navigation.ts";
import { actAndRefresh, refresh } from "../../ui/refresh.ts";
import { signOut } from "../../ui/status_banner.ts";
import { showSecret } from "./secret.ts";

onSubmit("#rename", async (data, form) => {
  await api("PUT /api/me/name", { body: { name: textOf(data, "name") } });
  await refresh();
  form.reset();
});

onClick("#delete", () => {
  const password = h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" });
  const fields = [h("p", null, t("account.confirmDelete")), !me()?.guest && field(t("account.password"), password)];
  openForm(t("account.delete"), fields, h("button", { class: "danger" }, t("account.deleteForGood")), async (data) => {
    await api("DELETE /api/me", { body: { password: textOf(data, "password") } });
    goTo("/");
  });
});

onClick("#sign-out", () => attempt(() => signOut().then(() => goTo("/"))));

onSubmit("#password", async (data, form) => {
  await api("PUT /api/me/password", { body: { current: textOf(data, "current"), new: textOf(data, "new") } });
  form.reset();
  toast(t("account.passwordChanged"), "good");
});

onSubmit("#token", async (data, form) => {
  const { secret } = await api("POST /api/me/tokens", { body: { label: textOf(data, "label") } });
  form.reset();
  showSecret(t("account.yourToken"), secret).addEventListener("close", () => refresh());
});

onClick("[data-revoke]", async ({ dataset: { revoke: id = "" } }) => {
  if (!(await confirmDialog(t("account.confirmRevoke"), t("account.revoke")))) return;
  await actAndRefresh("DELETE /api/me/tokens/{id}", { id });
});

onClick("#bot", async () => {
  const mark = find("#bot", HTMLInputElement);
  await actAndRefresh("PUT /api/me/bot", { body: { bot: mark.checked } });
  mark.checked = mark.defaultChecked;
});
